#include <algorithm>
#include <cmath>

#include "print/excerpt.hpp"
#include "print/python_side.hpp"
#include "print/text.hpp"

namespace opscope {

namespace {

/// Zeros, infinities and NaN have no say in the notation or the width.
bool counts(const Scalar& value) { return value.real != 0 && std::isfinite(value.real); }

Texts float_texts(std::span<const Scalar> values, const PrintOptions& options) {
  const Magnitudes sizes(values);
  const bool spread = sizes.most > 1000 * sizes.least || sizes.most > 1e8 || sizes.least < 1e-4;
  const bool scientific = sizes.most > 0 && options.scientific.value_or(spread);
  const bool whole = std::ranges::all_of(
      values, [](const Scalar& value) { return !counts(value) || value.real == std::ceil(value.real); });
  Texts texts;
  for (const Scalar& value : values) {
    if (scientific || !whole)
      texts.push_back(float_text(value.real, options.precision.value_or(4), scientific ? 'e' : 'f'));
    else
      texts.push_back(float_text(value.real, 0, 'f') + (std::isfinite(value.real) ? "." : ""));
  }
  return texts;
}

std::string values_text(const Tensor& tensor, const PrintOptions& options, EvenRows rows) {
  const Excerpt excerpt(tensor, tensor.size() > options.threshold, options.edge_items);
  const bool floating = is_float(tensor.dtype);
  Texts texts = floating ? float_texts(excerpt.values, options) : Texts();
  for (size_t i = 0; i < excerpt.values.size(); ++i) {
    if (!floating) texts.push_back(integer_text(excerpt.values[i], tensor.dtype));
    if (!floating || counts(excerpt.values[i]))
      rows.item_width = std::max(rows.item_width, width_of(texts[i]));
  }
  for (std::string& text : texts) text = align_right(text, rows.item_width);
  return excerpt.nest(texts, rows);
}

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  std::string text = "tensor(";
  EvenRows rows;
  rows.indent = width_of(text);
  rows.line_width = options.line_width.value_or(rows.line_width);
  rows.gap = " ...";
  const bool empty = tensor.size() == 0;
  text += empty ? "[]" : values_text(tensor, options, rows);

  Texts suffixes;
  if (empty && tensor.rank() != 1) suffixes.push_back("size=" + tuple_text(tensor.shape));
  const bool implied =
      tensor.dtype == DType::Float32 || (!empty && contains(DType::Int64 | DType::Bool, tensor.dtype));
  if (!implied) suffixes.push_back(std::string("dtype=torch.") + name_of(tensor.dtype));
  if (options.needs_gradient) suffixes.emplace_back("requires_grad=True");

  int column = last_line_width(text) + 2;
  for (const std::string& suffix : suffixes) {
    const bool fits = column + width_of(suffix) + 2 <= rows.line_width;
    text += (fits ? ", " : ",\n" + spaces(rows.indent)) + suffix;
    column = (fits ? column + 2 : rows.indent) + width_of(suffix);
  }
  return text + ")";
}

/// A pooling layer's text is how people quote it.
Value pool_settings(std::string_view name, const Value& arguments) {
  if (name.find("Pool") == std::string_view::npos) return {};
  Value settings = Value::dict();
  for (const char* key : {"output_size", "kernel_size", "stride", "padding", "dilation", "ceil_mode"}) {
    const Value* given = arguments.find(key);
    if (given == nullptr || (settings.size() == 3 && name.starts_with("nn.Avg"))) continue;
    // The stride defaults to the kernel size.
    const Value& value = given->is_none() && settings.size() == 1 ? settings[0] : *given;
    settings.add(key, value.is_int() && name == "nn.AvgPool1d" ? Value::tuple({value}) : value);
  }
  return settings;
}

}  // namespace

const PythonSide torch_python{
    .print = tensor_text,
    .truth_error = runtime_error,
    .item_error = runtime_error,
    .scalar_error = value_error,
    .any_shape_is_scalar = true,
    .range_error = type_error,
    .foreign_error = type_error,
    .shares_with_numpy = true,
    .layer_settings = pool_settings,
};

Value torch_tolerances(DType dtype) {
  if (!is_float(dtype)) return Value::tuple({0.0, 0.0});
  if (dtype == DType::Float64) return Value::tuple({1e-7, 1e-7});
  return Value::tuple({dtype == DType::Float32 ? 1.3e-6 : dtype == DType::Float16 ? 1e-3 : 1.6e-2, 1e-5});
}

}  // namespace opscope
