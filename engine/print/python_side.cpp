#include "print/python_side.hpp"

#include <array>
#include <span>

namespace opscope {

const PythonSide& python_side_of(std::string_view framework) {
  if (framework == "torch") return torch_python;
  if (framework == "paddle") return paddle_python;
  if (framework == "tensorflow") return tensorflow_python;
  if (framework == "jax") return jax_python;
  return framework.starts_with("mindspore") ? mindspore_python : numpy_python;
}

void check_question(std::string_view framework, const Value& question, const Ints& shape) {
  const PythonSide& side = python_side_of(framework);
  if (question == "length") {
    if (shape.empty()) reject(side.length_error, "python/no-axes");
    return;
  }
  const char* error = question == "truth"  ? side.truth_error
                      : question == "item" ? side.item_error
                                           : side.scalar_error;
  if (shape.product() == 1) {
    if (question != "scalar" || shape.empty() || side.any_shape_is_scalar) return;
    error = type_error;
  }
  reject(error, "python/not-scalar", {{"shape", shape}});
}

Tensor range_of(std::string_view framework, DType dtype, bool floating) {
  if (!(floating ? is_float(dtype) : is_integer(dtype)))
    reject(python_side_of(framework).range_error, "python/no-range", {{"dtype", dtype}});
  const Scalar highest = Scalar::highest(dtype);
  double epsilon = 1;
  while (floating && Scalar(1 + epsilon / 2).as(dtype).real != 1) epsilon /= 2;
  // The highest value is (2 - epsilon) * 2^e, and the smallest normal one 2^(1 - e).
  const std::array<Scalar, 4> range{Scalar::lowest(dtype), highest, epsilon,
                                    2 * (2 - epsilon) / highest.real};
  const int count = floating ? 4 : 2;
  return Tensor::from(dtype, {count}, std::span(range).first(size_t(count)));
}

}  // namespace opscope
