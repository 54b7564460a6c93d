#include "dialects/common/checks.hpp"
#include "dialects/mindspore/pooling.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

Ref average(Args& args, Ref x, Window op) {
  require_dtype(args, 0, x, kernel_floats, type_error);
  if (x.dtype() != DType::Float64) return window(x, std::move(op));
  args.quirk("mindspore/average-in-float32");
  return cast(window(cast(x, DType::Float32), std::move(op)), DType::Float64);
}

/// AvgPool, which never counts padding.
Ref plain_average_pool(Args& args, Ref x, const Pooling& pooling) {
  Window op = pooling.over(x, Reducer::Mean, Rounding::Floor);
  require_windows(op, x.shape(), 1, runtime_error);
  count_cells(op, x.shape(), Counted::Input);
  if (pooling.kind == PadKind::Same) args.quirk("mindspore/same-average-skips-padding");
  return average(args, x, std::move(op));
}

/// AvgPool3D.
Ref padded_average_pool(Args& args, Ref x, const Pooling& pooling, int64_t divisor) {
  Window op = pooling.over(x, Reducer::Mean, rounding_of(args));
  require_padding_within_kernel(op);
  if (args.flag("ceil_mode")) admit_oversized_kernel(args, op, x, 0, 2);
  require_windows(op, x.shape(), 1, runtime_error);
  require_not_empty(args, 0, x, runtime_error);
  count_cells(op, x.shape(),
              strict_flag(args, "count_include_pad") ? Counted::InputAndPadding : Counted::Input);
  if (divisor > 0) op.divisor = divisor;
  return average(args, x, std::move(op));
}

/// Where at most one window fits, AvgPool1d takes a mean of the first cells, whatever its `pad_mode`.
Ref single_window_mean(Args& args, Ref x, Pooling pooling) {
  if (pooling.kind == PadKind::Same) args.quirk("mindspore/same-average-of-one-window");
  pooling.kind = PadKind::Valid;
  Window op = pooling.over(x, is_float(x.dtype()) ? Reducer::Mean : Reducer::Sum, Rounding::Floor);
  require_windows(op, x.shape(), 1, value_error);
  require_dtype(args, 0, x, kernel_numbers, x.dtype() == DType::Bool ? runtime_error : type_error);
  const Ref pooled = window(x, std::move(op));
  return is_float(x.dtype()) ? pooled : integer_mean(pooled, pooling.kernel[0]);
}

Value average_pool_layer(Args& args) {
  const int dimensions = pooled_axes(args);
  const Pooling pooling = read_layer(args, true);
  const int64_t divisor = args.integer_or("divisor_override", 0);
  if (!args.is_none("divisor_override") && divisor <= 0)
    args.refuse_value("divisor_override", "> 0", value_error);
  if (pooling.kind != PadKind::Explicit && pooling.is_padded()) refuse_without_pad_mode(args);
  const Ref x = pool_input(args, dimensions, true);
  const bool has_options = !is_int_equal(args["padding"], 0) || args.flag("ceil_mode") ||
                           !args.flag("count_include_pad") || divisor > 0;
  if (dimensions == 3 || pooling.kind == PadKind::Explicit || has_options)
    return padded_average_pool(args, x, pooling, divisor);
  if (dimensions == 1 && x.dim(-1) - pooling.kernel[0] < pooling.stride[0])
    return single_window_mean(args, x, pooling);
  return plain_average_pool(args, x, pooling);
}

Value average_pool_function(Args& args) {
  const int dimensions = pooled_axes(args);
  if (dimensions == 1) require_plain_ints(args);
  Pooling pooling{.kernel = int_or_tuple(args, "kernel_size", dimensions, 1),
                  .stride = int_or_tuple(args, "stride", dimensions, 1)};
  note_default_stride(args, pooling);
  const Ints sides = int_or_tuple(args, "padding", dimensions == 1 ? 1 : 2 * dimensions, 0);
  for (int64_t axis = 0; axis < dimensions; ++axis) {
    pooling.before.push_back(sides[2 * axis]);
    pooling.after.push_back(sides[dimensions == 1 ? 0 : 2 * axis + 1]);
  }
  const int64_t divisor = dimensions == 1 ? 0 : strict_int(args, "divisor_override");
  if (divisor < 0) args.refuse_value("divisor_override", ">= 0", value_error);
  return padded_average_pool(args, pool_input(args, dimensions, false), pooling, divisor);
}

Value average_pool_primitive(Args& args) {
  // Python checks little of this operator, so its kernel does the refusing.
  if (args["data_format"] == "NHWC") reject(runtime_error, "mindspore/channels-last");
  if (args["pad_mode"] == "full" || args["pad_mode"] == "pad") args.choice("pad_mode", runtime_error);
  for (const char* key : {"kernel_size", "strides"}) {
    if (args.ints(key).any_below(1)) args.refuse_value(key, ">= 1", runtime_error);
  }
  const Pooling pooling = read_primitive(args, 2);
  return plain_average_pool(args, pool_input(args, 2, false), pooling);
}

#define COUNTING "ceil_mode:bool=False, count_include_pad:bool=True"
#define LAYER MINDSPORE_POOL_LAYER COUNTING
#define DIVISOR ", divisor_override:int|None=None"
#define FUNCTION "input_x:Tensor, kernel_size:Ints=1, stride:Ints=1, padding:Ints=0, " COUNTING

constexpr Entry entries[]{
    {"nn.AvgPool1d", LAYER "; x:Tensor", average_pool_layer},
    {"nn.AvgPool2d", LAYER DIVISOR MINDSPORE_POOL_FORMAT "; x:Tensor", average_pool_layer},
    {"nn.AvgPool3d", LAYER DIVISOR "; x:Tensor", average_pool_layer},
    {"ops.avg_pool1d", FUNCTION, average_pool_function},
    {"ops.avg_pool2d ops.avg_pool3d", FUNCTION ", divisor_override:int=0", average_pool_function},
    {"ops.AvgPool", pool_primitive, average_pool_primitive},
    {"mint.nn.functional.avg_pool#d", any_arguments, no_cpu_kernel},
    {"mint.nn.AvgPool#d", any_layer_arguments, no_cpu_kernel},
};

}  // namespace

const Table average_pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::mindspore
