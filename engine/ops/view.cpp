#include "ops/view.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "ops/program.hpp"

namespace opscope {
namespace {

View following(const Ints& follows) {
  return {follows, Ints::filled(follows.size(), 0), Ints::filled(follows.size(), 1)};
}

View identity(Ref x) { return following(Ints::range(0, x.rank())); }

void expect_axes(const Ints& axes, int rank) {
  for (const int64_t axis : axes)
    expect(axis >= 0 && axis < rank && axes.count(axis) == 1, "each axis exists and is named once");
}

/// The view without these axes, each read at its start.
View dropping(Ref x, const Ints& axes) {
  expect_axes(axes, x.rank());
  View op = identity(x);
  int64_t next = 0;
  for (int axis = 0; axis < x.rank(); ++axis) op.follows[axis] = axes.contains(axis) ? -1 : next++;
  return op;
}

}  // namespace

Ref view(Ref x, const View& op, const Ints& shape) {
  Layout layout = Layout::contiguous(x.dtype(), shape);
  layout.weak = x.layout().weak;
  layout.read_only = x.layout().read_only;
  layout.strides = Ints::filled(shape.size(), 0);
  const bool empty = shape.contains(0);
  layout.offset = empty ? 0 : x.layout().offset_of(op.start);
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t followed = op.follows[axis];
    const int64_t length = followed < 0 ? 1 : shape[followed];
    // A step that is never taken may be huge. A modest one shows in the strides, as in the frameworks.
    const bool is_modest = std::abs(double(op.step[axis]) * double(x.layout().strides[axis])) < 1 << 20;
    const int64_t step = length > 1 || is_modest ? op.step[axis] : 1;
    const int64_t last = op.start[axis] + step * (length - 1);
    expect(empty || (std::min(op.start[axis], last) >= 0 && std::max(op.start[axis], last) < x.dim(axis)),
           "a view stays inside its tensor");
    if (followed >= 0) layout.strides[followed] += step * x.layout().strides[axis];
  }
  // A new axis of size 1 gets the stride that a contiguous tensor would show.
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    if (shape[axis] != 1 || op.follows.contains(axis)) continue;
    layout.strides[axis] = axis + 1 < shape.size() ? layout.strides[axis + 1] * shape[axis + 1] : 1;
  }
  if (op.slides >= 0) layout.strides[-1] = x.layout().strides[op.slides];
  return x.program().add_alias(op, {x}, layout);
}

Ints inverse_permutation(const Ints& order) {
  expect_axes(order, order.size());
  Ints inverse = order;
  for (int axis = 0; axis < order.size(); ++axis) inverse[order[axis]] = axis;
  return inverse;
}

Ref permute(Ref x, const Ints& order) {
  expect(order.size() == x.rank(), "a permutation names every axis");
  const View op = following(inverse_permutation(order));
  return view(x, op, x.shape().pick(order));
}

Ref swap_axes(Ref x, int64_t a, int64_t b) {
  const Ints order = Ints::range(0, x.rank());
  return permute(x, order.with(a, order[b]).with(b, order[a]));
}

Ref move_axis(Ref x, int64_t from, int64_t to) {
  Ints order = Ints::range(0, x.rank()).without({from});
  order.insert(to, from);
  return permute(x, order);
}

Ref squeeze(Ref x, const Ints& axes) {
  const View op = dropping(x, axes);
  expect(x.shape().pick(axes).all_equal(1), "a squeezed axis has size 1");
  return view(x, op, x.shape().without(axes));
}

Ref unsqueeze(Ref x, const Ints& axes) {
  const int rank = x.rank() + axes.size();
  expect_axes(axes, rank);
  const Ints follows = Ints::range(0, rank).without(axes);
  Ints shape = Ints::filled(rank, 1);
  for (int axis = 0; axis < x.rank(); ++axis) shape[follows[axis]] = x.dim(axis);
  return view(x, following(follows), shape);
}

Ref slice(Ref x, int64_t axis, int64_t start, int64_t count, int64_t step) {
  expect_axes({axis}, x.rank());
  View op = identity(x);
  op.start[axis] = start;
  op.step[axis] = step;
  return view(x, op, x.shape().with(axis, count));
}

Ref crop(Ref x, const Ints& shape) {
  expect(shape.size() == x.rank(), "a crop keeps the rank");
  return shape == x.shape() ? x : view(x, identity(x), shape);
}

Ref select(Ref x, int64_t axis, int64_t index) {
  View op = dropping(x, {axis});
  op.start[axis] = index;
  return view(x, op, x.shape().without({axis}));
}

Ref flip(Ref x, const Ints& axes) {
  expect_axes(axes, x.rank());
  View op = identity(x);
  for (const int64_t axis : axes) {
    op.start[axis] = x.dim(axis) - 1;
    op.step[axis] = -1;
  }
  return view(x, op, x.shape());
}

Ref windows_along(Ref x, int64_t axis, int64_t size) {
  expect_axes({axis}, x.rank());
  expect(size <= x.dim(axis), "a window fits its axis");
  View op = identity(x);
  op.slides = axis;
  return view(x, op, x.shape().with(axis, x.dim(axis) - size + 1) + Ints{size});
}

Ref broadcast_to(Ref x, const Ints& shape) {
  if (shape == x.shape()) return x;
  expect(broadcast_shapes(x.shape(), shape) == shape, "the shapes broadcast");
  View op = following(Ints::range(shape.size() - x.rank(), shape.size()));
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) != shape[op.follows[axis]]) op.follows[axis] = -1;
  }
  return view(x, op, shape);
}

Ref reshape(Ref x, const Ints& shape) {
  expect(shape.product() == x.size(), "a reshape keeps the number of elements");
  Layout layout = x.layout();
  const std::optional<Ints> strides = layout.strides_for(shape);
  if (!strides) return with_weak_dtype(x.program().add(Reshape{}, {x}, x.dtype(), shape), layout.weak);
  layout.shape = shape;
  layout.strides = *strides;
  return x.program().add_alias(Reshape{}, {x}, layout);
}

Ref with_weak_dtype(Ref x, bool weak) {
  if (x.layout().weak == weak) return x;
  Layout layout = x.layout();
  layout.weak = weak;
  return x.program().add_alias(identity(x), {x}, layout);
}

Ref read_only(Ref x) {
  Layout layout = x.layout();
  layout.read_only = true;
  return x.program().add_alias(identity(x), {x}, layout);
}

Ref assign(Ref target, Ref values) {
  values = cast_if_ruled(values, target.dtype());
  return target.program().add_alias(Assign{}, {target, broadcast_to(values, target.shape())},
                                    target.layout());
}

void trace(const View& op, const Cell& cell, Trace& out) {
  Ints position = op.start;
  for (int axis = 0; axis < position.size(); ++axis) {
    if (op.follows[axis] >= 0) position[axis] += op.step[axis] * cell.position[op.follows[axis]];
  }
  if (op.slides >= 0) position[op.slides] += cell.position[-1];
  out.add({0, position});
}

void trace(const Reshape& /*op*/, const Cell& cell, Trace& out) {
  out.add({0, position_of(cell_of(cell.position, cell.output.shape), cell.inputs[0].shape)});
}

void trace(const Assign& /*op*/, const Cell& cell, Trace& out) { out.add({1, cell.position}); }

void compute(const Reshape& /*op*/, const Work& work) {
  const Tensor& input = work.inputs[0];
  kernels::copy(Tensor(Layout::contiguous(input.dtype, input.shape), work.output.storage), input);
}

void compute(const Assign& /*op*/, const Work& work) {
  const Tensor& values = work.inputs[1];
  if (values.storage != work.output.storage) return kernels::copy(work.output, values);
  if (values.offset == work.output.offset && values.is_contiguous() && work.output.is_contiguous()) return;
  const Tensor before = Tensor::empty(values.dtype, values.shape);
  kernels::copy(before, values);
  kernels::copy(work.output, before);
}

}  // namespace opscope
