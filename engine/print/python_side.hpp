#pragma once

#include <string>
#include <string_view>

#include "print/print.hpp"
#include "tensor/failure.hpp"

namespace opscope {

/// What a framework does when Python itself, and no call, asks something of its tensors and layers.
/// The defaults are NumPy's.
struct PythonSide {
  std::string (*print)(const Tensor&, const PrintOptions&);
  /// Raised by `bool(x)`, `x.item()` and `float(x)` unless there is one element.
  const char* truth_error = value_error;
  const char* item_error = value_error;
  const char* scalar_error = type_error;
  /// `float(x)` takes one element in any shape, not just a tensor with no axes.
  bool any_shape_is_scalar = false;
  /// Raised by `len(x)` for no axes.
  const char* length_error = type_error;
  /// Raised by `finfo` and `iinfo` for the other kind of dtype.
  const char* range_error = value_error;
  /// Raised by a call for another framework's tensor. Null if it takes those.
  const char* foreign_error = nullptr;
  /// `x.numpy()` is a view, and no copy.
  bool shares_with_numpy = false;
  /// The settings that a layer prints, from its bound arguments. None if they are not known.
  Value (*layer_settings)(std::string_view name, const Value& arguments) = nullptr;
};

// Each is defined in its dialect's print.cpp.
extern const PythonSide jax_python, mindspore_python, numpy_python, paddle_python, tensorflow_python,
    torch_python;

const PythonSide& python_side_of(std::string_view framework);

/// Refuses, as the framework does, to answer "truth", "item", "scalar" or "length" for a tensor of this
/// shape.
void check_question(std::string_view framework, const Value& question, const Ints& shape);

/// What `finfo` gives (min, max, eps and tiny) or `iinfo` does (min and max), in that dtype.
Tensor range_of(std::string_view framework, DType dtype, bool floating);

/// The relative and absolute tolerance of `torch.testing.assert_close`.
Value torch_tolerances(DType dtype);

}  // namespace opscope
