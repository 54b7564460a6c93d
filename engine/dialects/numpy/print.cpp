#include "print/array.hpp"
#include "print/python_side.hpp"

namespace opscope {

namespace {

std::string tensor_text(const Tensor& tensor, const PrintOptions& options) {
  if (!options.repr) return array_str(tensor, options);
  // This dialect marks a NumPy scalar as weak.
  if (tensor.rank() > 0 || !tensor.weak) return array_repr(tensor, options);
  std::string text = array_str(tensor, options);
  if (options.numpy_1 || tensor.dtype == DType::BFloat16) return text;
  return tensor.dtype == DType::Bool ? "np." + text + "_"
                                     : std::string("np.") + name_of(tensor.dtype) + "(" + text + ")";
}

}  // namespace

const PythonSide numpy_python{.print = tensor_text};

}  // namespace opscope
