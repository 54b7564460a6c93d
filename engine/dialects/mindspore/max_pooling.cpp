#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/pooling.hpp"
#include "dialects/mindspore/rules.hpp"
#include "ops/program.hpp"

namespace opscope::mindspore {
namespace {

Reduction skipping_nan(const Args& args, const Scalar& start) {
  quirk_on(args, "mindspore/max-pool-skips-nan");
  return {.nan = NanRule::Skip, .start = start};
}

/// MaxPool and MaxPool3D. From four channels on, float32 volumes take a vector path that passes over NaN.
Ref plain_max_pool(Args& args, Ref x, const Pooling& pooling) {
  Window op = pooling.over(x, Reducer::Max, rounding_of(args));
  require_padding_within_kernel(op);
  if (pooling.kind == PadKind::Valid) admit_oversized_kernel(args, op, x, 2, 1);
  require_windows(op, x.shape(), 1, value_error);
  require_not_empty(args, 0, x, value_error);
  require_dtype(args, 0, x, kernel_floats, type_error);
  const bool is_vectorised = op.axes.size() == 3 && x.dtype() == DType::Float32 && x.dim(-4) >= 4;
  op.reduction =
      is_vectorised ? skipping_nan(args, Scalar::lowest(DType::Float32)) : plain_maximum(args, x.dtype());
  return window(x, std::move(op));
}

/// MaxPoolWithArgmaxV2 leaves the channel's offset in the index of a window that no cell wins.
Ref with_channel_offsets(Ref x, Ref values, Ref indices, const Scalar& start) {
  if (x.dim(1) <= 1) return indices;
  const Ref offsets =
      reshape(sequence(x.program(), DType::Int64, x.dim(1), 0, x.dim(2) * x.dim(3)), {x.dim(1), 1, 1});
  return where(binary(Function::Equal, values, start), binary(Function::Add, indices, offsets), indices);
}

/// A dilated window may step over a short input. Its index is that of its first tap after the leading pad.
Ref with_missed_windows(Ref x, const Window& op, const Ints& weights, Ref indices) {
  const auto may_miss = [&](const WindowAxis& along) {
    return along.pad_before > 0 && along.dilation > x.dim(along.axis);
  };
  if (std::none_of(op.axes.begin(), op.axes.end(), may_miss)) return indices;
  Ref first = scalar(x.program(), DType::Int64, 0);
  for (const WindowAxis& along : op.axes) {
    const Ref start = sequence(x.program(), DType::Int64, along.count, -along.pad_before, along.stride);
    const Ref tap = binary(Function::Maximum, start, binary(Function::Remainder, start, along.dilation));
    first = binary(Function::Add, unsqueeze(first, {first.rank()}),
                   binary(Function::Multiply, tap, weights[along.axis]));
  }
  return where(binary(Function::Less, indices, Scalar(0)), first, indices);
}

/// MaxPool3DWithArgmax, or with `is_planar` MaxPoolWithArgmaxV2.
Value indexed_max_pool(Args& args, Ref x, const Pooling& pooling, bool is_planar) {
  Window op = pooling.over(x, Reducer::Max, rounding_of(args));
  require_pad_within_half(op, value_error);
  require_windows(op, x.shape(), 1, value_error);
  require_dtype(args, 0, x, kernel_numbers, type_error);
  const DType dtype = x.dtype();
  if (is_planar) {
    // The kernel negates the largest value, which in unsigned integers gives 1.
    op.reduction = skipping_nan(args, is_unsigned(dtype) ? Scalar(1) : Scalar::highest(dtype) * -1);
    if (is_unsigned(dtype)) args.quirk("mindspore/unsigned-max-starts-at-one");
  } else if (is_integer(dtype)) {
    op.reduction.start = 0;
    if (!is_unsigned(dtype)) args.quirk("mindspore/integer-max-starts-at-zero");
  }
  if (!args.flag("return_indices")) return window(x, std::move(op));
  const Scalar start = op.reduction.start.value_or(0);
  const IndexEncoding encoding{spatial_weights(op, x.shape())};
  const auto [values, found] = window_with_indices(x, op, encoding);
  const Ref indices = with_missed_windows(x, op, encoding.weights, found);
  return Value::tuple({values, is_planar ? with_channel_offsets(x, values, indices, start) : indices});
}

Value max_pool_layer(Args& args) {
  const int dimensions = pooled_axes(args);
  Pooling pooling = read_layer(args, dimensions == 2);
  const bool is_explicit = pooling.kind == PadKind::Explicit;
  const bool needs_indexed = !is_int_equal(args["dilation"], 1) || args.flag("return_indices");
  const bool is_padded = dimensions == 3 ? pooling.is_padded() : !is_int_equal(args["padding"], 0);
  if (!is_explicit && (needs_indexed || is_padded || args.flag("ceil_mode"))) refuse_without_pad_mode(args);
  if (!needs_indexed && (!is_explicit || dimensions == 3))
    return plain_max_pool(args, pool_input(args, dimensions, true), pooling);
  if (dimensions < 3 && args["dilation"].kind == Value::Kind::List)
    args.refuse_type("dilation", "int | tuple[int]", value_error);
  pooling.dilation = dimensions == 3 ? int_or_tuple(args, "dilation", 3, 1)
                                     : per_axis(args, "dilation", dimensions, 1, value_error);
  return indexed_max_pool(args, pool_input(args, dimensions, true), pooling, false);
}

Value max_pool_function(Args& args) {
  const int dimensions = pooled_axes(args);
  Pooling pooling{.kernel = int_or_tuple(args, "kernel_size", dimensions, 1)};
  pooling.stride = args.is_none("stride") ? pooling.kernel : int_or_tuple(args, "stride", dimensions, 1);
  pooling.before = pooling.after = int_or_tuple(args, "padding", dimensions, 0);
  pooling.dilation = int_or_tuple(args, "dilation", dimensions, 1);
  return indexed_max_pool(args, pool_input(args, dimensions, false), pooling, dimensions == 2);
}

#define LAYER MINDSPORE_POOL_LAYER "dilation:Ints=1, return_indices:bool=False, ceil_mode:bool=False"
#define FUNCTION "x:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, dilation:Ints=1, "
#define INDICES " -> Tensors if return_indices"

constexpr Entry entries[]{
    {"nn.MaxPool1d nn.MaxPool3d", LAYER "; x:Tensor" INDICES, max_pool_layer},
    {"nn.MaxPool2d", LAYER MINDSPORE_POOL_FORMAT "; x:Tensor" INDICES, max_pool_layer},
    {"ops.max_pool2d", FUNCTION "return_indices:bool=False, ceil_mode:bool=False" INDICES, max_pool_function},
    {"ops.max_pool3d", FUNCTION "ceil_mode:bool=False, return_indices:bool=False" INDICES, max_pool_function},
    {"ops.MaxPool", pool_primitive, max_pool_primitive},
    {"mint.nn.functional.max_pool2d", any_arguments, no_cpu_kernel},
    {"mint.nn.MaxPool2d", any_layer_arguments, no_cpu_kernel},
};

}  // namespace

Value max_pool_primitive(Args& args) {
  const int dimensions = pooled_axes(args);
  if (dimensions == 1) require_plain_ints(args);
  const Pooling pooling = read_primitive(args, dimensions);
  return plain_max_pool(args, pool_input(args, dimensions, false), pooling);
}

const Table max_pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::mindspore
