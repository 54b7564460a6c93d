#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/common/windows.hpp"
#include "dialects/onnx/node.hpp"
#include "ops/reduce.hpp"

namespace opscope::onnx {
namespace {

enum class AutoPad : uint8_t { NotSet, SameUpper, SameLower, Valid };

/// Exactly `count` ints, each `lowest` unless given.
Ints per_axis_attribute(Args& args, Key key, int count, int64_t lowest) {
  if (args.is_none(key)) return Ints::filled(count, lowest);
  if (list_attribute(args, key).size() != count)
    reject(invalid, "onnx/list-length",
           {{"argument", args.name_of(key)}, {"count", count}, {"value", args[key]}});
  return per_axis(args, key, count, lowest, invalid);
}

Window read_window(Args& args, Ref x, Reducer reducer) {
  require_rank(args, 0, x, 3, limits::rank, invalid);
  const int count = x.rank() - 2;
  list_attribute(args, "kernel_shape");
  const Ints pads = per_axis_attribute(args, "pads", 2 * count, 0);
  Window op = sliding_window(reducer, 2, per_axis_attribute(args, "kernel_shape", count, 1),
                             per_axis_attribute(args, "strides", count, 1),
                             per_axis_attribute(args, "dilations", count, 1));
  pad_explicitly(op, x.shape(), pads.slice(0, count), pads.slice(count),
                 args.flag("ceil_mode") ? Rounding::CeilStartingInside : Rounding::Floor);
  return op;
}

/// Notes where an implementation places windows differently from the specification.
void note_deviations(const Args& args, const WindowAxis& along, int64_t length, AutoPad mode) {
  const bool is_same = mode == AutoPad::SameUpper || mode == AutoPad::SameLower;
  const int64_t room = length + along.pad_before + along.pad_after - along.span();
  const int64_t unread = room - (along.count - 1) * along.stride;
  if (is_same && along.dilation > 1 && along.size > 1) args.quirk("onnx/runtime-same-ignores-dilation");
  if (is_same && unread > 1) args.quirk("onnx/runtime-same-skips-leading-cells");
  if (mode == AutoPad::Valid && args.flag("ceil_mode") && unread > 0)
    args.quirk("onnx/runtime-valid-rounds-up");
  if (!is_same && std::max(along.pad_before, along.pad_after) >= along.size)
    args.quirk("onnx/runtime-refuses-wide-pads");
  if (along.count == 0 && length > 0 && unread > 0) args.quirk("onnx/runtime-keeps-oversized-window");
  const bool is_max = args.has("storage_order");
  if (!is_max && unread < -1) args.quirk("onnx/reference-average-shifts-ceil-windows");
  const bool trips_average = args.flag("ceil_mode") || (mode == AutoPad::Valid && along.dilation > 1);
  if ((is_same && unread > 0) ||
      (is_max ? mode == AutoPad::SameLower : mode != AutoPad::NotSet && trips_average))
    args.quirk("onnx/reference-mishandles-auto-pad");
}

Window placed_window(Args& args, Ref x, Reducer reducer) {
  Window op = read_window(args, x, reducer);
  const auto mode = AutoPad(args.choice("auto_pad", invalid));
  if (mode != AutoPad::NotSet && !args.is_none("pads"))
    args.refuse_value("auto_pad", "'NOTSET' if pads", invalid);
  if (mode == AutoPad::Valid)
    pad_valid(op, x.shape());
  else if (mode != AutoPad::NotSet)
    pad_same(op, x.shape(), mode == AutoPad::SameLower);
  require_windows(op, x.shape(), 0, invalid);
  for (const WindowAxis& along : op.axes) {
    note_deviations(args, along, x.dim(along.axis), mode);
    if (has_empty_window(along, x.dim(along.axis))) args.unspecified("onnx/window-of-only-padding");
  }
  return op;
}

void note_unordered_values(const Args& args, Ref x) {
  leave_nan_open(args);
  args.program().value_quirks.push_back({"onnx/runtime-starts-from-lowest", Scalar::bottom(x.dtype())});
}

Value max_pool(Args& args) {
  require_outputs(args, 2);
  const Ref x = args.tensor(0);
  require_dtype(args, 0, x, dtypes::floats | DType::Int8 | DType::UInt8, invalid);
  Window op = placed_window(args, x, Reducer::Max);
  op.reduction.nan = NanRule::Skip;
  note_unordered_values(args, x);
  bool steps_by_one = true;
  bool is_padded = false;
  for (const WindowAxis& along : op.axes) {
    steps_by_one &= along.stride == 1 && along.dilation == 1;
    is_padded |= along.pad_before + along.pad_after > 0;
  }
  if (steps_by_one && (is_padded || is_integer(x.dtype()) || args.integer("outputs") == 2))
    args.quirk("onnx/reference-max-pool-stride-1");
  if (args.integer("outputs") == 1) return window(x, op);

  Ints weights = row_major_strides(x.shape());
  if (args.flag("storage_order"))
    weights = weights.slice(0, 2) + row_major_strides(x.shape().slice(2).reversed()).reversed();
  if (x.dim(0) > 1 || x.dim(1) > 1) args.quirk("onnx/indices-span-the-tensor");
  const auto [values, indices] = window_with_indices(x, op, {weights});
  return Value::list({values, indices});
}

Value average_pool(Args& args) {
  const Ref x = data_input(args, dtypes::floats);
  Window op = placed_window(args, x, Reducer::Mean);
  if (!args.flag("count_include_pad"))
    args.program().value_quirks.push_back({"onnx/reference-average-skips-nan", Scalar::nan()});
  count_cells(op, x.shape(), args.flag("count_include_pad") ? Counted::InputAndPadding : Counted::Input);
  return window(x, op);
}

Value global_pool(Args& args) {
  const Ref x = data_input(args, dtypes::floats);
  require_rank(args, 0, x, 3, limits::rank, invalid);
  if (args.variant<Reducer>() == Reducer::Max) {
    note_unordered_values(args, x);
    if (x.rank() != 4) args.quirk("onnx/reference-global-max-is-2d");
  } else if (x.shape().slice(2).contains(0)) {
    args.unspecified("onnx/mean-of-nothing");
  }
  note_if_empty(args, x);
  return reduce(x, Ints::range(2, x.rank()), {args.variant<Reducer>()}, true);
}

Value max_unpool(Args& args) {
  const Ref x = data_input(args, dtypes::floats);
  const Ref indices = index_input(args, "I", only(DType::Int64));
  require_same_shape(x.shape(), indices.shape(), invalid);
  Ints shape = x.shape();
  for (const WindowAxis& along : read_window(args, x, Reducer::Max).axes)
    shape[along.axis] =
        Ints{shape[along.axis] - 1, along.stride}.product() + along.size - along.pad_before - along.pad_after;
  if (!args.is_none("output_shape")) {
    const Ints wanted = vector_input(args, "output_shape");
    if (wanted != shape) args.quirk("onnx/reference-unpools-into-corner");
    shape = wanted;
    if (shape.size() != x.rank()) require_same_shape(x.shape(), shape, invalid);
  }
  require_shape(shape, invalid);
  return unpool(x, indices, shape, {.error_type = invalid});
}

#define WINDOW "kernel_shape:Ints, strides:Ints|None=None, pads:Ints|None=None, "
#define POOL                                                                                 \
  WINDOW                                                                                     \
  "auto_pad:'NOTSET'|'SAME_UPPER'|'SAME_LOWER'|'VALID'='NOTSET', dilations:Ints|None=None, " \
  "ceil_mode:int=0, "

constexpr Entry entries[]{
    {"MaxPool", "X:Tensor, /, *, " POOL "storage_order:int=0, " OUTPUTS " -> Any", max_pool},
    {"AveragePool", "X:Tensor, /, *, " POOL "count_include_pad:int=0, " OUTPUTS, average_pool},
    {"GlobalMaxPool", "X:Tensor, /, *, " OUTPUTS, global_pool, Reducer::Max},
    {"GlobalAveragePool", "X:Tensor, /, *, " OUTPUTS, global_pool, Reducer::Mean},
    {"MaxUnpool", "X:Tensor, I:Index, output_shape:Index|None=None, /, *, " WINDOW OUTPUTS, max_unpool},
};

}  // namespace

extern const Table pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::onnx
