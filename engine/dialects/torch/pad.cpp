#include <algorithm>

#include "dialects/common/shapes.hpp"
#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

[[noreturn]] void refuse_widths(const char* rule, const Pad& op, Ref x, int axis) {
  reject(runtime_error, rule,
         {{"before", op.before[axis]}, {"after", op.after[axis]}, {"length", x.dim(axis)}});
}

Ref pad_constant(Ref x, Pad op, const Scalar& value) {
  bool grows = false;
  Ints shape = x.shape();
  for (int axis = 0; axis < x.rank(); ++axis) {
    // Cutting comes first, so it cannot reach into the other side's padding.
    if (x.dim(axis) + std::min<int64_t>(op.before[axis], 0) + std::min<int64_t>(op.after[axis], 0) < 0)
      refuse_widths("torch/pad-cuts-too-much", op, x, axis);
    grows |= op.before[axis] > 0 || op.after[axis] > 0;
    shape[axis] += op.before[axis] + op.after[axis];
  }
  if (grows) op.fill = checked_fill(value, x.dtype(), shape.product());
  return pad(x, op);
}

Ref pad_circular(const Args& a, Ref x, Pad op) {
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t widest = std::max(op.before[axis], op.after[axis]);
    if (widest > x.dim(axis)) refuse_widths("torch/pad-too-wide", op, x, axis);
    if (x.dim(axis) + op.before[axis] + op.after[axis] < 0)
      refuse_widths("torch/pad-cuts-too-much", op, x, axis);
    // What is left after cutting wraps around.
    const int64_t front = std::max<int64_t>(-op.before[axis], 0);
    const int64_t back = std::max<int64_t>(-op.after[axis], 0);
    const int64_t kept = x.dim(axis) - front - back;
    if (kept < widest) {
      a.unspecified("torch/circular-pad-reads-unset-cells");
    } else if (kept < x.dim(axis)) {
      x = slice(x, axis, front, kept);
      op.before[axis] += front;
      op.after[axis] += back;
    }
  }
  return pad(x, op);
}

Ref pad_from_border(const Args& a, Ref x, const Pad& op, int padded_axes) {
  if (x.shape().slice(-padded_axes - 1).contains(0))
    reject(runtime_error, "tensor/empty", {{"argument", "input"}, {"shape", x.shape()}});
  const bool reflects = op.mode == PadMode::Reflect;
  Ints shape = x.shape();
  int emptied = 0;
  for (int axis = x.rank() - padded_axes; axis < x.rank(); ++axis) {
    if (reflects && std::max(op.before[axis], op.after[axis]) >= x.dim(axis))
      refuse_widths("torch/pad-too-wide", op, x, axis);
    shape[axis] += op.before[axis] + op.after[axis];
    emptied += shape[axis] <= 0 ? 1 : 0;
    const bool slips_through = padded_axes == 2 && x.size() == 0;
    if ((shape[axis] < 0 && !slips_through) || emptied == (reflects ? padded_axes : 1))
      refuse_widths("torch/pad-cuts-too-much", op, x, axis);
  }
  if (shape.any_below(0)) return with_negative_size(a, x, shape);
  require_kernel(a, x.dtype(), usual_numbers);
  return pad(x, op);
}

/// `widths` start at the last axis.
Ref padded(Args& a, Ref x, const Ints& widths, PadMode mode) {
  const Scalar value = a.is_none("value") ? 0 : a.number("value").real;
  const int count = widths.size() / 2;
  if (widths.size() % 2 != 0 || count > x.rank())
    reject(runtime_error, "torch/pad-count", {{"count", widths.size()}, {"rank", x.rank()}});
  Pad op = pad_from_last_axis(widths, x.rank());
  op.mode = mode;
  if (mode == PadMode::Constant) return pad_constant(x, op, value);
  if (value.real != 0) a.refuse_value("value", "None", runtime_error);
  if (count < 1 || count > 3 || x.rank() <= count || x.rank() > count + 2)
    reject(not_implemented_error, "torch/pad-rank", {{"count", count}, {"shape", x.shape()}});
  return mode == PadMode::Wrap ? pad_circular(a, x, op) : pad_from_border(a, x, op, count);
}

Value pad_function(Args& a) {
  constexpr PadMode modes[]{PadMode::Constant, PadMode::Reflect, PadMode::Edge, PadMode::Wrap};
  const Ref x = a.tensor("input");
  const Ints widths = strict_ints(a, "pad");
  a.text("mode");
  return padded(a, x, widths, modes[a.choice("mode", not_implemented_error)]);
}

Value pad_layer(Args& a) {
  const Ref x = a.tensor("input");
  const auto mode = a.variant<PadMode>();
  if (mode == PadMode::Wrap) require_rank(a, "input", x, a.dimensions() + 1, a.dimensions() + 2, value_error);
  const Ints widths = is_iterable(a, "padding")
                          ? a.ints("padding")
                          : Ints::filled(int64_t{2} * a.dimensions(), strict_integer(a, "padding"));
  return padded(a, x, widths, mode);
}

constexpr const char* layer = "padding:Ints; input:Tensor";

constexpr Entry entries[]{
    {"nn.functional.pad",
     "input:Tensor, pad:Ints, mode:'constant'|'reflect'|'replicate'|'circular'='constant', "
     "value:float|None=None",
     pad_function},
    {"nn.ConstantPad#d", "padding:Ints, value:float; input:Tensor", pad_layer, PadMode::Constant},
    {"nn.ZeroPad#d", layer, pad_layer, PadMode::Constant},
    {"nn.ReflectionPad#d", layer, pad_layer, PadMode::Reflect},
    {"nn.ReplicationPad#d", layer, pad_layer, PadMode::Edge},
    {"nn.CircularPad#d", layer, pad_layer, PadMode::Wrap},
};

}  // namespace

const Table pad_table{Family::Collate, packed<entries>};

}  // namespace opscope::torch
