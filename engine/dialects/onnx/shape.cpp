#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/view.hpp"

namespace opscope::onnx {
namespace {

Value squeeze_node(Args& args) {
  const Ref x = data_input(args);
  if (args.is_none("axes")) return squeeze(x, unit_axes(x));
  const Ints axes = axes_input(args, x.rank());
  if (axes.empty() && x.shape().contains(1)) args.quirk("onnx/runtime-squeezes-all-for-no-axes");
  return squeeze_axes(x, axes, invalid);
}

Value unsqueeze_node(Args& args) {
  const Ref x = data_input(args);
  const Ints axes = vector_input(args, "axes");
  return unsqueeze(x, normalize_axes(axes, x.rank() + axes.size(), invalid, invalid));
}

Value reshape_node(Args& args) {
  const Ref x = data_input(args);
  Ints shape = vector_input(args, "shape");
  for (int axis = 0; axis < shape.size() && !args.flag("allowzero"); ++axis) {
    if (shape[axis] != 0) continue;
    args.quirk("onnx/zero-keeps-size");
    shape[axis] = x.dim(normalize_axis(axis, x.rank(), invalid));
  }
  return reshape(x, infer_shape(x, shape, invalid));
}

Value flatten_node(Args& args) {
  const Ref x = data_input(args);
  const int64_t axis = args.integer("axis") == x.rank() ? x.rank() : axis_attribute(args, x.rank());
  note_if_empty(args, x);
  return reshape(x, {x.shape().slice(0, axis).product(), x.shape().slice(axis).product()});
}

Value transpose_node(Args& args) {
  const Ref x = data_input(args);
  if (args.is_none("perm")) return transposed(x);
  const Ints order = list_attribute(args, "perm");
  if (order.any_below(0)) args.refuse_value("perm", ">= 0", invalid);
  return permute(x, normalize_permutation(order, x.rank(), invalid, invalid));
}

Value expand_node(Args& args) {
  const Ref x = data_input(args);
  const Ints shape = vector_input(args, "shape");
  require_shape(shape, invalid);
  return broadcast_to(x, require_broadcast(x.shape(), shape, invalid));
}

constexpr Entry entries[]{
    {"Squeeze", "data:Tensor, axes:Index|None=None, /, *, " OUTPUTS, squeeze_node},
    {"Unsqueeze", "data:Tensor, axes:Index, /, *, " OUTPUTS, unsqueeze_node},
    {"Reshape", "data:Tensor, shape:Index, /, *, allowzero:int=0, " OUTPUTS, reshape_node},
    {"Flatten", "input:Tensor, /, *, axis:int=1, " OUTPUTS, flatten_node},
    {"Transpose", "data:Tensor, /, *, perm:Ints|None=None, " OUTPUTS, transpose_node},
    {"Expand", "input:Tensor, shape:Index, /, *, " OUTPUTS, expand_node},
};

}  // namespace

extern const Table shape_table{Family::Shape, packed<entries>};

}  // namespace opscope::onnx
