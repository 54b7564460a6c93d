#include "ops/collate.hpp"

#include <algorithm>

#include "dialects/common/batches.hpp"
#include "dialects/common/checks.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/pad.hpp"
#include "ops/view.hpp"

namespace opscope::onnx {
namespace {

Value concat_node(Args& args) {
  const Refs parts = all_inputs(args, dtypes::all);
  const int64_t axis = axis_attribute(args, parts[0].rank());
  require_joinable(parts, axis, invalid);
  return concat(parts, parts[0].dtype(), axis);
}

Pad read_widths(Args& args, int rank) {
  const Ints axes = args.is_none("axes")
                        ? Ints::range(0, rank)
                        : normalize_axes(vector_input(args, "axes", dtypes::indices), rank, invalid, invalid);
  const Ints pads = vector_input(args, "pads");
  if (pads.size() != 2 * axes.size())
    reject(invalid, "onnx/list-length", {{"argument", "pads"}, {"count", 2 * axes.size()}, {"value", pads}});
  Pad op{Ints::filled(rank, 0), Ints::filled(rank, 0)};
  for (int i = 0; i < axes.size(); ++i) {
    op.before[axes[i]] = pads[i];
    op.after[axes[i]] = pads[axes.size() + i];
  }
  return op;
}

Value pad_node(Args& args) {
  static constexpr PadMode modes[]{PadMode::Constant, PadMode::Reflect, PadMode::Edge, PadMode::Wrap};
  Ref x = data_input(args);
  Pad op = read_widths(args, x.rank());
  op.mode = modes[args.choice("mode", invalid)];
  if (!args.is_none("constant_value")) {
    input_like(args, "constant_value", x);
    op.fill = args.number("constant_value");
  }
  for (int axis = 0; axis < x.rank(); ++axis) {
    // Cells are removed first, so that they are not mirrored or wrapped.
    const int64_t front = -std::clamp<int64_t>(op.before[axis], -limits::shape_elements, 0);
    const int64_t kept =
        x.dim(axis) - front + std::clamp<int64_t>(op.after[axis], -limits::shape_elements, 0);
    const int64_t widest = std::max(op.before[axis], op.after[axis]);
    if (kept < 0 || (kept == 0 && widest > 0 && op.mode != PadMode::Constant))
      reject(invalid, "onnx/nothing-left-to-pad",
             {{"axis", axis}, {"size", x.dim(axis)}, {"before", op.before[axis]}, {"after", op.after[axis]}});
    if (kept < x.dim(axis)) args.quirk("onnx/reference-refuses-negative-pads");
    const bool repeats =
        op.mode == PadMode::Reflect ? widest >= kept : op.mode == PadMode::Wrap && widest > kept;
    if (x.size() == 0 && op.mode == PadMode::Wrap) args.quirk("onnx/runtime-mishandles-empty-input");
    if (repeats && widest > 0) args.quirk("onnx/runtime-pads-once-around");
    if (kept == x.dim(axis) || op.mode == PadMode::Constant) continue;
    x = slice(x, axis, front, kept);
    op.before[axis] += front;
    op.after[axis] = std::max<int64_t>(op.after[axis], 0);
  }
  return pad(x, op);
}

constexpr Entry entries[]{
    {"Concat", "*inputs:Tensor, axis:int, " OUTPUTS, concat_node},
    {"Pad",
     "data:Tensor, pads:Index, constant_value:Tensor|float|None=None, axes:Index|None=None, /, *, "
     "mode:'constant'|'reflect'|'edge'|'wrap'='constant', " OUTPUTS,
     pad_node},
};

}  // namespace

extern const Table collate_table{Family::Collate, packed<entries>};

}  // namespace opscope::onnx
