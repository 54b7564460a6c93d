#include <algorithm>
#include <cmath>

#include "print/excerpt.hpp"
#include "print/python_side.hpp"
#include "print/text.hpp"

namespace opscope {

namespace {

Texts cell_texts(const Excerpt& excerpt, DType dtype, const PrintOptions& options) {
  const int precision = options.precision.value_or(8);
  Texts texts;
  for (const Scalar& value : excerpt.values) {
    if (!is_float(dtype))
      texts.push_back(integer_text(value, dtype));
    else if (options.scientific.value_or(false))
      texts.push_back(float_text(value.real, precision, 'e'));
    else if (value.real == std::ceil(value.real))
      texts.push_back(float_text(value.real, 0, 'f') + ".");
    else
      texts.push_back(float_text(value.real, precision, 'f'));
  }
  return texts;
}

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  const std::string prefix = "Tensor(";
  EvenRows rows;
  rows.indent = width_of(prefix);
  rows.line_width = options.line_width.value_or(rows.line_width);

  // The width comes from the edges alone, even where every cell is printed.
  const Excerpt edges(tensor, true, options.edge_items);
  rows.item_width = widest(cell_texts(edges, tensor.dtype, options));
  const bool signs = std::ranges::any_of(edges.values, [](const Scalar& value) { return value.real < 0; });

  const Excerpt shown(tensor, tensor.size() > options.threshold, options.edge_items);
  Texts texts = cell_texts(shown, tensor.dtype, options);
  for (size_t i = 0; i < texts.size(); ++i) {
    const bool negative = shown.values[i].real < 0;
    if (signs && !negative && width_of(texts[i]) < rows.item_width) texts[i].insert(0, " ");
    texts[i] = align_left(texts[i], rows.item_width);
  }
  return prefix + "shape=" + list_text(tensor.shape) + ", dtype=" + name_of(tensor.dtype) +
         ", place=Place(cpu), stop_gradient=" + (options.needs_gradient ? "False" : "True") + ",\n" +
         spaces(rows.indent) + shown.nest(texts, rows) + ")";
}

}  // namespace

const PythonSide paddle_python{
    .print = tensor_text,
    .truth_error = assertion_error,
    .scalar_error = assertion_error,
    .length_error = assertion_error,
    .foreign_error = value_error,
};

}  // namespace opscope
