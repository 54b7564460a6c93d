#include "print/array.hpp"
#include "print/excerpt.hpp"
#include "print/python_side.hpp"
#include "print/text.hpp"

namespace opscope {

namespace {

/// "UInt8", "BFloat16"
std::string type_text(DType dtype) {
  std::string name = name_of(dtype);
  const size_t capitals = is_unsigned(dtype) || dtype == DType::BFloat16 ? 2 : 1;
  for (size_t i = 0; i < capitals; ++i) name[i] = char(name[i] - 'a' + 'A');
  return name;
}

struct Rows : Brackets {
  /// Only a tensor of one axis breaks its row.
  size_t per_line = 0;

  std::string row(const Texts& items, int depth) const override {
    std::string text;
    for (size_t i = 0; i < items.size(); ++i) {
      text += items[i];
      if (i + 1 < items.size()) text += items[i] == "..." || items[i + 1] == "..." ? " " : ", ";
      if (depth == 0 && (i + 1) % per_line == 0) text += "\n ";
    }
    return text;
  }
};

std::string cell_text(const Scalar& value, const Tensor& tensor) {
  if (!is_float(tensor.dtype)) return integer_text(value, tensor.dtype);
  if (tensor.rank() == 0 || tensor.dtype == DType::BFloat16) return float_text(value.real, 6, 'g');
  const int places = tensor.dtype == DType::Float16 ? 4 : 8;
  return align_right(float_text(value.real, places, 'e'), places + width_of("-0.e+00"));
}

std::string values_text(const Tensor& tensor) {
  if (tensor.size() == 0) return "";
  const Excerpt excerpt(tensor, tensor.rank() > 1 || tensor.size() > 1000, 3);
  Texts texts;
  for (const Scalar& value : excerpt.values) texts.push_back(cell_text(value, tensor));
  const bool flags = tensor.dtype == DType::Bool;
  const bool fixed_width = is_float(tensor.dtype) && tensor.dtype != DType::BFloat16;
  const int width = fixed_width || tensor.rank() == 0 ? 0 : flags ? width_of("False") : widest(texts);
  for (std::string& text : texts) text = align_right(text, width);

  Rows rows;
  rows.empty_lines = false;
  rows.comma_after_gap = false;
  rows.per_line = fixed_width || flags ? 12 : 24;
  return excerpt.nest(texts, rows);
}

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  if (!options.repr) return array_str(tensor, options);
  const std::string values = options.crossed ? array_text(tensor, options, ",") : values_text(tensor);
  return "Tensor(shape=" + list_text(tensor.shape) + ", dtype=" + type_text(tensor.dtype) +
         ", value=" + (tensor.rank() > 1 ? "\n" : " ") + values + ")";
}

}  // namespace

const PythonSide mindspore_python{
    .print = tensor_text,
    .scalar_error = value_error,
    .any_shape_is_scalar = true,
    .foreign_error = type_error,
    .shares_with_numpy = true,
};

}  // namespace opscope
