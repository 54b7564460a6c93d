#include "print/array.hpp"
#include "print/python_side.hpp"
#include "print/text.hpp"

namespace opscope {

namespace {

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  if (!options.repr) return array_str(tensor, options);
  const std::string prefix = "Array(";
  const std::string values = tensor.size() == 0 ? "[], shape=" + tuple_text(tensor.shape)
                                                : array_text(tensor, options, ",", width_of(prefix), 1);
  const std::string dtype =
      std::string("dtype=") + name_of(tensor.dtype) + (tensor.weak ? ", weak_type=True" : "");
  // Where the dtype does not fit, JAX indents it but starts no new line.
  const bool fits =
      last_line_width(values) + width_of(dtype) + 4 <= options.line_width.value_or(array_line_width);
  return prefix + values + "," + spaces(fits ? 1 : width_of(prefix)) + dtype + ")";
}

}  // namespace

const PythonSide jax_python{.print = tensor_text};

}  // namespace opscope
