#pragma once

#include "port/script.hpp"

// Making and comparing the values that two programs are tried on.
namespace opscope::port {

/// The first cell in which two tensors of one shape differ by more than rounding, or -1. NaN equals NaN.
/// `least_precise` is the coarsest dtype that went into them, and `scale` the size of the values that did.
int64_t first_different_cell(const Tensor& a, const Tensor& b, DType least_precise = DType::Float64,
                             double scale = 1);

/// The largest size of a float in the tensor, or the first found that is over `enough`.
double largest_float(const Tensor& tensor, double enough);

/// A contiguous tensor whose cell `i` is `value_at(i)`.
template <class ValueAt>
Tensor generated(DType dtype, const Ints& shape, ValueAt value_at) {
  const Tensor tensor = Tensor::empty(dtype, shape);
  const int64_t count = tensor.size();
  for (int64_t cell = 0; cell < count; ++cell)
    Scalar(value_at(cell)).store(dtype, tensor.data() + cell * byte_width(dtype));
  return tensor;
}

/// Scattered bits, the same for the same arguments.
uint64_t scramble(uint64_t number, uint64_t salt);
/// 0 to `count - 1`, in an order that `salt` picks.
std::vector<int64_t> shuffled(int64_t count, uint64_t salt);
/// The same values in another dtype; shape-only stays shape-only.
Tensor converted(const Tensor& tensor, DType dtype);
/// Nested lists, as a constructor takes them.
Value nested_values(DType dtype, const Ints& shape, std::span<const Scalar> values);
/// A Python number that becomes this value in this dtype: 0.1, not 0.10000000149011612.
Value python_number(const Scalar& value, DType dtype);

}  // namespace opscope::port
