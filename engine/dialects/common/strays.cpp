#include "dialects/common/strays.hpp"

#include <span>

#include "dialects/common/indices.hpp"
#include "dialects/common/subscript.hpp"
#include "kernels/copy.hpp"
#include "ops/elementwise.hpp"
#include "ops/view.hpp"

namespace opscope {

bool has_stray_index(Ref x, const Refs& indices, const Addressing& addressing) {
  if (addressing.walk_shape(x.shape(), indices[0].shape(), int(indices.size())).contains(0)) return false;
  const IndexRules& rules = addressing.rules;
  bool found = false;
  int64_t axis = addressing.axis;
  for (const Ref index : indices) {
    Tensor values;
    try {
      values = kernels::contiguous(index.peek(), DType::Int64);
    } catch (const Failure&) {
      return false;
    }
    const int64_t length = x.dim(axis);
    const int64_t lowest = rules.negative == NegativeIndex::Wrap ? -length : 0;
    for (const int64_t value : std::span(values.as<int64_t>(), size_t(values.size()))) {
      if (value < lowest && rules.out_of_range == OutOfRange::Error) refuse_index(rules, value, axis, length);
      found |= value < lowest || value >= length;
    }
    ++axis;
  }
  return found;
}

Ref unchecked_offsets(const Layout& x, const Refs& indices, const Addressing& addressing) {
  const Ints& shape = indices[0].shape();
  const Ints walk = addressing.walk_shape(x.shape, shape, int(indices.size()));
  const Ints follows = addressing.x_follows(x.rank(), shape.size(), int(indices.size()));
  Ints strides = Ints::filled(walk.size(), 0);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (follows[axis] >= 0) strides[follows[axis]] = x.strides[axis];
  }
  Ref offsets = cell_offsets(indices[0].program(), walk, strides, x.offset);
  const View spread{addressing.index_follows(shape.size()), Ints::filled(shape.size(), 0),
                    Ints::filled(shape.size(), 1)};
  int64_t axis = addressing.axis;
  for (Ref index : indices) {
    index = cast(view(index, spread, walk), DType::Int64);
    if (addressing.rules.negative == NegativeIndex::Wrap)
      index = where(binary(Function::Less, index, 0), binary(Function::Add, index, x.shape[axis]), index);
    offsets = binary(Function::Add, offsets, binary(Function::Multiply, index, x.strides[axis++]));
  }
  return offsets;
}

Ref scatter_flat(Ref x, Ref updates, Ref offsets, const IndexRules& rules, Scatter op) {
  op.addressing = slices_along(0, rules);
  return reshape(scatter(reshape(x, {x.size()}), updates, {offsets}, op), x.shape());
}

}  // namespace opscope
