#pragma once

#include "kernels/nest.hpp"
#include "tensor/tensor.hpp"

namespace opscope::kernels {

/// One element of any dtype, with room for a vector load.
struct Element {
  alignas(8) std::array<std::byte, 16> bytes;
  Element(DType dtype, const Scalar& value) { value.store(dtype, bytes.data()); }
};

/// Copies between tensors of one shape, with any strides and dtypes. They must not overlap.
/// With `saturates`, floats are clamped to the range of an integer `to`, and NaN becomes 0.
void copy(const Tensor& to, const Tensor& from, bool saturates = false);
/// The same on pointers. Operand 0 of the nest is `to`; no loop is empty. The nest is used up.
void copy(DType to_dtype, std::byte* to, DType from_dtype, const std::byte* from, Nest<2>& nest,
          bool saturates = false);
void fill(const Tensor& to, const Scalar& value);
/// Copies `from` into the larger `to`, with its first cell at `corner`, and fills the rest of `to`.
void embed(const Tensor& to, const Tensor& from, const Ints& corner, const Scalar& value);
/// The tensor itself if it is contiguous and of that dtype already, else a copy that is.
Tensor contiguous(const Tensor& tensor, DType dtype);

/// A tensor's stride in bytes. An axis of one cell may have any stride, and gets 0.
ptrdiff_t byte_step(const Layout& layout, int axis);

}  // namespace opscope::kernels
