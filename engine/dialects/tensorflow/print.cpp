#include "print/array.hpp"
#include "print/python_side.hpp"
#include "print/text.hpp"

namespace opscope {

namespace {

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  std::string values;
  if (!options.repr)
    values = array_str(tensor, options);
  else if (tensor.rank() > 0)
    values = array_repr(tensor, options);
  else
    values = scalar_text(tensor.at({}), is_float(tensor.dtype) ? DType::Float64 : tensor.dtype, options);
  if (values.find('\n') != std::string::npos) values.insert(0, "\n");

  const std::string facts = "shape=" + tuple_text(tensor.shape) + ", dtype=" + name_of(tensor.dtype);
  return options.repr ? "<tf.Tensor: " + facts + ", numpy=" + values + ">"
                      : "tf.Tensor(" + values + ", " + facts + ")";
}

}  // namespace

const PythonSide tensorflow_python{.print = tensor_text};

}  // namespace opscope
