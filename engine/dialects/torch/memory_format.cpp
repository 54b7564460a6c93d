#include "dialects/torch/memory_format.hpp"

#include <utility>

#include "dialects/common/checks.hpp"

namespace opscope::torch {
namespace {

/// Positive if axis `a` lies outside axis `b`, negative if inside. The first operand that can tell decides.
int64_t compare_axes(const Refs& operands, const Ints& shape, int64_t a, int64_t b) {
  for (const Ref operand : operands) {
    const auto stride = [&](int64_t axis) {
      const int64_t own = axis - shape.size();
      return -own <= operand.rank() && operand.dim(own) == shape[axis] ? operand.layout().strides[own] : 0;
    };
    if (stride(a) == 0 || stride(b) == 0) continue;
    if (stride(a) != stride(b)) return stride(a) - stride(b);
    if (shape[a] > shape[b]) return 1;
  }
  return 0;
}

/// The result's axes, outermost first. An insertion sort, since axes that no operand can compare must stay as
/// they are.
Ints memory_order(const Refs& operands, const Ints& shape) {
  Ints order = Ints::range(0, shape.size());
  for (int next = shape.size() - 2; next >= 0; --next) {
    for (int moving = next, inner = next + 1; inner < shape.size(); ++inner) {
      const int64_t comparison = compare_axes(operands, shape, order[inner], order[moving]);
      if (comparison < 0) break;
      if (comparison > 0) std::swap(order[inner], order[std::exchange(moving, inner)]);
    }
  }
  return order;
}

bool is_row_major(const Ints& order, const Ints& shape) {
  Ints long_axes;
  for (const int64_t axis : order) {
    if (shape[axis] > 1) long_axes.push_back(axis);
  }
  return long_axes == long_axes.sorted();
}

}  // namespace

Ref copy_like(Ref x, DType dtype, Ref model) {
  const Ints order = memory_order({model}, model.shape());
  // Even the stride of an axis of size 1 has a say in the layout of the next result.
  if (order == order.sorted() || model.layout().strides == row_major_strides(model.shape()))
    return copy(x, dtype);
  return permute(copy(permute(x, order), dtype), inverse_permutation(order));
}

Ref cast_keeping_layout(Ref x, DType dtype) { return x.dtype() == dtype ? x : copy_like(x, dtype, x); }

Ref elementwise_keeping_layout(const Elementwise& op, Refs operands) {
  Ints shape;
  for (const Ref operand : operands) shape = require_broadcast(shape, operand.shape(), runtime_error);
  const Ints order = memory_order(operands, shape);
  if (is_row_major(order, shape)) return elementwise(op, operands);
  for (Ref& operand : operands) operand = permute(broadcast_to(operand, shape), order);
  return permute(elementwise(op, operands), inverse_permutation(order));
}

bool looks_channels_last(const Layout& layout) {
  if (layout.rank() != 4 || layout.size() == 0 || layout.strides[1] == 0) return false;
  int64_t least = 0;
  for (const int axis : {1, 3, 2, 0}) {
    if (layout.strides[axis] < least || (axis == 0 && least == layout.strides[1])) return false;
    least = layout.strides[axis] * layout.shape[axis];
  }
  return true;
}

}  // namespace opscope::torch
