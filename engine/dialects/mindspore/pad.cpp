#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/shapes.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

[[noreturn]] void refuse_widths(Ref x, const Pad& op, int axis) {
  reject(value_error, "mindspore/pad-widths",
         {{"axis", axis}, {"size", x.dim(axis)}, {"before", op.before[axis]}, {"after", op.after[axis]}});
}

/// A mirror reflects once at most.
void require_mirrorable(Ref x, const Pad& op, int first_axis) {
  for (int axis = first_axis; axis < x.rank(); ++axis) {
    if (std::max(op.before[axis], op.after[axis]) > x.dim(axis) - (op.mode == PadMode::Reflect ? 1 : 0))
      refuse_widths(x, op, axis);
  }
}

/// Negative widths cut first, and what is left wraps around.
Ref pad_circularly(Args& args, Ref x, Pad op) {
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t cut = std::max<int64_t>(-op.before[axis], 0);
    const int64_t kept = x.dim(axis) - cut + std::min<int64_t>(op.after[axis], 0);
    if (std::max(op.before[axis], op.after[axis]) > kept)
      args.unspecified("mindspore/circular-pad-past-input");
    if (kept <= 0 || kept == x.dim(axis)) continue;
    x = slice(x, axis, cut, kept);
    op.before[axis] += cut;
    op.after[axis] = std::max<int64_t>(op.after[axis], 0);
  }
  return pad(x, op);
}

/// For integers it goes through Python's `int`, and then wraps.
Scalar fill_value(Args& args, DType dtype) {
  const Scalar value = args.number("value");
  if (!is_integer(dtype)) return value;
  if (!(value.real >= -0x1p63 && value.real < 0x1p64))
    args.refuse_value("value", "abs(value) < 2**63", value.is_nan() ? value_error : "OverflowError");
  return value.as(value.real < 0 ? DType::Int64 : DType::UInt64).as(dtype);
}

/// The PadV3 kernel. `widths` start at the last axis.
Ref pad_last_axes(Args& args, Ref x, const Ints& widths, PadMode mode) {
  const int count = widths.size() / 2;
  const bool is_constant = mode == PadMode::Constant;
  const Scalar fill = is_constant && !args.is_none("value") ? fill_value(args, x.dtype()) : 0;
  if (!is_constant) require_dtype(args, 0, x, kernel_numbers, type_error);
  if (!is_constant && count > (mode == PadMode::Reflect ? 2 : 3))
    args.refuse_value("padding", mode == PadMode::Reflect ? "len <= 4" : "len <= 6", value_error);
  require_rank(args, 0, x, is_constant ? count : count + 1, is_constant ? limits::rank : count + 2,
               value_error);
  Pad op = pad_from_last_axis(widths, x.rank());
  op.mode = mode;
  op.fill = fill;
  if (mode == PadMode::Reflect) require_mirrorable(x, op, x.rank() - count);
  for (int axis = 0; axis < x.rank(); ++axis) {
    const int64_t size = x.dim(axis);
    if (std::min(op.before[axis], op.after[axis]) < -size || size + op.before[axis] + op.after[axis] <= 0)
      refuse_widths(x, op, axis);
  }
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  if (is_constant && widths.any_below(0)) args.quirk("mindspore/negative-pad-accumulates");
  if (!is_constant && x.size() == 0) {
    args.unspecified("mindspore/nothing-to-read");
    op.mode = mode = PadMode::Constant;
  }
  return mode == PadMode::Wrap ? pad_circularly(args, x, op) : pad(x, op);
}

/// The Pad and MirrorPad kernels.
Ref pad_every_axis(Args& args, Ref x, const Pad& op) {
  if (op.mode != PadMode::Constant)
    require_dtype(args, 0, x, kernel_dtypes - DType::UInt32 - DType::UInt64, type_error);
  require_rank(args, 0, x, op.before.size(), op.before.size(), value_error);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (op.before[axis] < 0 || op.after[axis] < 0) refuse_widths(x, op, axis);
  }
  if (op.mode != PadMode::Constant) {
    require_rank(args, 0, x, 1, 5, value_error);
    require_mirrorable(x, op, 0);
    if (x.rank() == 1) require_not_empty(args, 0, x, type_error);
  }
  require_dtype(args, 0, x, kernel_dtypes, type_error);
  if (x.size() == 0) args.unspecified("mindspore/nothing-to-read");
  return pad(x, op);
}

void require_even_length(Args& args, int length) {
  if (length % 2 != 0) args.refuse_value("padding", "len % 2 == 0", value_error);
}

Value pad_function(Args& args) {
  constexpr PadMode modes[]{PadMode::Constant, PadMode::Reflect, PadMode::Edge, PadMode::Wrap, PadMode::Edge};
  const Ref x = args.tensor(0);
  const Value& padding = args[1];
  require_even_length(args, padding.size());
  if (padding.size() > 0 && padding[0].is_sequence())
    reject(type_error, "mindspore/pad-takes-flat-list", {{"padding", padding}});
  const Ints widths = padding.is_tensor() ? args.ints(1) : int_sequence(args, 1);
  if (widths.empty()) return x;
  if (widths.size() > 1) require_even_length(args, widths.size());
  const PadMode mode = modes[args.choice("mode", value_error)];
  if (args.has("pad") && mode != PadMode::Wrap) no_cpu_kernel(args);
  if (mode != PadMode::Constant && !args.is_none("value")) args.refuse_value("value", "None", value_error);
  if (widths.size() > 1) return pad_last_axes(args, x, widths, mode);
  require_rank(args, 0, x, 1, limits::rank, value_error);
  args.unspecified("mindspore/one-pad-width");
  return copy(x);
}

Value pad_layer(Args& args) {
  const auto mode = args.variant<PadMode>();
  const int sides = 2 * pooled_axes(args);
  const Value& padding = args["padding"];
  if (!padding.is_int() && !padding.is_tuple()) args.refuse_type("padding", "int | tuple[int]");
  const Ints widths = padding.is_int() ? Ints::filled(sides, padding.integer) : args.ints("padding");
  require_even_length(args, widths.size());
  if (mode == PadMode::Constant && (widths.size() > sides || (sides == 2 && widths.empty())))
    refuse_count(args, "padding", sides, value_error);
  if (mode == PadMode::Reflect && widths.any_below(0)) args.refuse_value("padding", ">= 0", value_error);
  const Ref x = args.tensor(0);
  if (widths.empty()) return x;
  if (mode == PadMode::Edge)
    require_rank(args, 0, x, std::min(sides / 2 + 1, widths.size() / 2 + 2), limits::rank, value_error);
  if (mode != PadMode::Reflect) return pad_last_axes(args, x, widths, mode);
  require_rank(args, 0, x, widths.size() / 2, limits::rank, value_error);
  Pad op = pad_from_last_axis(widths, x.rank());
  op.mode = mode;
  return pad_every_axis(args, x, op);
}

constexpr Entry entries[]{
    {"ops.pad",
     "input_x:Tensor, padding:Ints|Index, "
     "mode:'constant'|'reflect'|'replicate'|'circular'|'edge'='constant', value:float|None=None",
     pad_function},
    {"mint.nn.functional.pad",
     "input:Tensor, pad:Ints, mode:'constant'|'reflect'|'replicate'|'circular'='constant', "
     "value:float|None=None",
     pad_function},
    {"nn.ConstantPad#d", "padding:Ints, value:float; x:Tensor", pad_layer, PadMode::Constant},
    {"nn.ZeroPad2d", "padding:Ints; x:Tensor", pad_layer, PadMode::Constant},
    {"nn.ReflectionPad#d", "padding:Ints; x:Tensor", pad_layer, PadMode::Reflect},
    {"nn.ReplicationPad#d", "padding:Ints; x:Tensor", pad_layer, PadMode::Edge},
    {"nn.Pad", "paddings:Data, mode:'CONSTANT'|'REFLECT'|'SYMMETRIC'='CONSTANT'; x:Tensor", pad_by_pairs},
    {"ops.Pad", "paddings:Data; x:Tensor", pad_by_pairs},
    {"mint.nn.ConstantPad#d mint.nn.ZeroPad#d mint.nn.ReflectionPad#d mint.nn.ReplicationPad#d",
     any_layer_arguments, no_cpu_kernel},
};

}  // namespace

/// As a function (version 1.10's `ops.pad`) it also takes negative widths, which cut.
Value pad_by_pairs(Args& args) {
  constexpr PadMode modes[]{PadMode::Constant, PadMode::Reflect, PadMode::Symmetric};
  const PadMode mode = modes[args.has("mode") ? args.choice("mode", value_error) : 0];
  const Value& pairs = args["paddings"];
  const char* expected = "tuple[tuple[int, int]]";
  if (!pairs.is_tuple()) args.refuse_type("paddings", expected);
  Pad op{{}, {}, mode};
  for (const Value& pair : pairs.items) {
    if (pair.size() != 2)
      args.refuse_type("paddings", expected,
                       pair.is_sequence() && args.is_layer() ? value_error : type_error);
    op.before.push_back(args.to_integer(pair[0], "paddings"));
    op.after.push_back(args.to_integer(pair[1], "paddings"));
  }
  if (args.has("mode") && pairs.size() > 4) args.refuse_value("paddings", "len <= 4", value_error);
  const Ref x = args.tensor(0);
  if (args.is_layer()) return pad_every_axis(args, x, op);
  require_rank(args, 0, x, pairs.size(), pairs.size(), value_error);
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) + op.before[axis] + std::min<int64_t>(op.after[axis], 0) <= 0) refuse_widths(x, op, axis);
  }
  return pad(x, op);
}

const Table pad_table{Family::Collate, packed<entries>};

}  // namespace opscope::mindspore
