#include <algorithm>

#include "dialects/paddle/windows.hpp"

namespace opscope::paddle {
namespace {

enum class Windows : uint8_t { Sliding, Adaptive };

Pooling read_pooling(Args& args, Reducer reducer) {
  return args.variant<Windows>() == Windows::Adaptive ? adaptive(args, reducer) : sliding(args, reducer);
}

/// An input without cells is not pooled at all: the result is filled with one value.
Ref or_filled(Args& args, Ref result, const Scalar& fill) {
  return args.tensor(0).size() > 0 ? result : full(args.program(), result.dtype(), result.shape(), fill);
}

Value max_pool(Args& args) {
  auto [x, op, backwards] = read_pooling(args, Reducer::Max);
  const auto in_order = [&](Ref result) {
    return backwards.empty() ? result : copy(flip(result, backwards));
  };
  const bool with_mask = args.flag("return_mask");
  op.reduction.start = Scalar::lowest(DType::Float32).as(x.dtype());
  if (!with_mask && args.variant<Windows>() == Windows::Sliding) {
    op.reduction.nan = NanRule::Restart;
    op.reduction.tie = TieRule::Last;
    return or_filled(args, in_order(window(x, op)), 0);
  }
  op.reduction.nan = NanRule::Skip;
  if (!with_mask) return or_filled(args, window(x, op), Scalar::nan());
  const auto [values, mask] = window_with_indices(x, op, {spatial_weights(op, x.shape()), DType::Int32, -1});
  return Value::tuple({or_filled(args, in_order(values), Scalar::nan()), or_filled(args, in_order(mask), 0)});
}

/// Paddle divides an empty window's sum, 0, by `end - start` after clipping both. That is NaN for a window
/// which just touches the counted range, and zero for one which lies further out.
Ref mean_of_windows(Ref x, Window op) {
  bool any_further = false;
  for (const WindowAxis& along : op.axes) {
    any_further |= along.size - along.pad_before < along.counted_from ||
                   (along.count - 1) * along.stride - along.pad_before > along.counted_to;
  }
  if (!any_further) return window(x, op);
  op.empty_mean = 0;
  Ref result = window(x, op);
  for (const WindowAxis& along : op.axes) {
    for (const int64_t start : {along.counted_from - along.size, along.counted_to}) {
      const int64_t touching = (start + along.pad_before) / along.stride;
      if (touching * along.stride != start + along.pad_before || touching < 0 || touching >= along.count)
        continue;
      const Ref numbers = reshape(sequence(x.program(), DType::Int64, along.count),
                                  Ints::filled(x.rank(), 1).with(along.axis, along.count));
      result = where(binary(Function::Equal, numbers, touching),
                     scalar(x.program(), x.dtype(), Scalar::nan()), result);
    }
  }
  return result;
}

Value average_pool(Args& args) {
  auto [x, op, backwards] = read_pooling(args, Reducer::Mean);
  if (args.variant<Windows>() == Windows::Adaptive) return window(x, op);
  const bool exclusive = strict_flag(args, "exclusive");
  int64_t cells = 1;
  for (WindowAxis& along : op.axes) {
    along.counted_from = exclusive ? 0 : -along.pad_before;
    along.counted_to = x.dim(along.axis) + (exclusive ? 0 : std::max<int64_t>(along.pad_before, 0));
    cells = Ints{cells, along.size}.product();
    if (exclusive && along.pad_before + along.pad_after > 0 && !args.given("exclusive"))
      args.quirk("paddle/average-excludes-padding");
  }
  const Ref mean = or_filled(args, mean_of_windows(x, op), pooled_axes(args) == 3 ? 0 : Scalar::nan());
  if (args.is_none("divisor_override")) return mean;
  args.quirk("paddle/divisor-rescales");
  return binary(Function::Divide, binary(Function::Multiply, mean, cells), args.number("divisor_override"));
}

Value max_unpool(Args& args) {
  args.choice("data_format", value_error);
  const Ref x = batched_input(args);
  const Ints kernel = per_pooled_axis(args, "kernel_size");
  const Ints stride = args.is_none("stride") ? kernel : per_pooled_axis(args, "stride");
  const Ints padding = per_pooled_axis(args, "padding");
  // A layer takes the size in its constructor and in its call, which wins.
  const Value& given = args.is_layer() && args[2].truthy() ? args[2] : args["output_size"];
  if (!given.is_none() && !given.is_sequence()) args.refuse_type("output_size", "list[int]", assertion_error);
  Ints wanted = given.is_none() ? Ints{} : args.to_ints(given, "output_size");
  // The 1-D form inserts a height of 1 after the first two sizes, so it takes only a whole shape, or [1].
  if (wanted.size() == x.rank() || (pooled_axes(args) == 1 && wanted != Ints{1})) wanted = wanted.slice(2);
  Ints spatial;
  for (int i = 0; i < kernel.size(); ++i) {
    const int64_t usual = Ints{x.dim(2 + i) - 1, stride[i]}.product() + kernel[i] - 2 * padding[i];
    if (!given.is_none() &&
        (wanted.size() != kernel.size() || wanted[i] <= usual - stride[i] || wanted[i] >= usual + stride[i]))
      reject(value_error, "paddle/unpool-size", {{"size", given}, {"axis", 2 + i}, {"usual", usual}});
    spatial.push_back(given.is_none() ? usual : wanted[i]);
  }
  require_kernel(args, 0, x, dtypes::full_floats | DType::Int64);
  if (pooled_axes(args) == 1) supported(args.tensor("indices"));
  const Ref indices = x.size() == 0 ? cast(args.tensor("indices"), DType::Int64) : args.tensor("indices");
  require_index(args, "indices", indices);
  require_same_shape(x.shape(), indices.shape(), value_error);
  require_shape(spatial, runtime_error);
  // Only the upper end is checked.
  constexpr IndexRules rules{NegativeIndex::OutOfRange, OutOfRange::Drop, index_error, true, value_error};
  const Ref result = unpool(x, indices, spatial, rules);
  const Node& by_plane = result.node().inputs[0].node();
  const Refs& in = by_plane.inputs;
  if (!has_stray_index(in[0], {in[2]}, addressing_of(by_plane))) return result;
  return reshape(scatter_unchecked(args, in[0], in[1], {in[2]}, {addressing_of(by_plane)}), result.shape());
}

#define WINDOW "kernel_size:Ints, stride:Ints|None=None, padding:Ints|'SAME'|'VALID'=0, "
#define MAXIMUM WINDOW "return_mask:bool=False, ceil_mode:bool=False, "
#define AVERAGE_1D WINDOW "exclusive:bool=True, ceil_mode:bool=False, "
#define AVERAGE WINDOW "ceil_mode:bool=False, exclusive:bool=True, divisor_override:float|None=None, "
#define ADAPTIVE_MAXIMUM "output_size:Ints, return_mask|return_indices:bool=False, "
#define UNPOOL(format)                                                                      \
  "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, data_format:" format "=" format \
  ", output_size:Ints|None=None, " NAME
#define FORMAT_2D "data_format:'NCHW'|'NHWC'='NCHW', "
#define FORMAT_3D "data_format:'NCDHW'|'NDHWC'='NCDHW', "
#define NAME "name:Ignored=None"
#define MASK " -> Tensors if return_mask"
#define UNPOOL_CALL "; x|input:Tensor, indices:Index, output_size:Ints|None=None"

constexpr Entry entries[]{
    {"nn.functional.max_pool1d", "x:Tensor, " MAXIMUM NAME MASK, max_pool},
    {"nn.functional.max_pool2d", "x:Tensor, " MAXIMUM FORMAT_2D NAME MASK, max_pool},
    {"nn.functional.max_pool3d", "x:Tensor, " MAXIMUM FORMAT_3D NAME MASK, max_pool},
    {"nn.MaxPool1D", MAXIMUM NAME "; input:Tensor" MASK, max_pool},
    {"nn.MaxPool2D", MAXIMUM FORMAT_2D NAME "; x:Tensor" MASK, max_pool},
    {"nn.MaxPool3D", MAXIMUM FORMAT_3D NAME "; x:Tensor" MASK, max_pool},
    {"nn.functional.avg_pool1d", "x:Tensor, " AVERAGE_1D NAME, average_pool},
    {"nn.functional.avg_pool2d", "x:Tensor, " AVERAGE FORMAT_2D NAME, average_pool},
    {"nn.functional.avg_pool3d", "x:Tensor, " AVERAGE FORMAT_3D NAME, average_pool},
    {"nn.AvgPool1D", AVERAGE_1D NAME "; x:Tensor", average_pool},
    {"nn.AvgPool2D", AVERAGE FORMAT_2D NAME "; x:Tensor", average_pool},
    {"nn.AvgPool3D", AVERAGE FORMAT_3D NAME "; x:Tensor", average_pool},
    {"nn.functional.adaptive_max_pool#d", "x|input:Tensor, " ADAPTIVE_MAXIMUM NAME MASK, max_pool,
     Windows::Adaptive},
    {"nn.AdaptiveMaxPool#D nn.AdaptiveMaxPool#d", ADAPTIVE_MAXIMUM NAME "; x|input:Tensor" MASK, max_pool,
     Windows::Adaptive},
    {"nn.functional.adaptive_avg_pool1d adaptive_avg_pool1d", "x|input:Tensor, output_size:Ints, " NAME,
     average_pool, Windows::Adaptive},
    {"nn.functional.adaptive_avg_pool2d", "x|input:Tensor, output_size:Ints, " FORMAT_2D NAME, average_pool,
     Windows::Adaptive},
    {"nn.functional.adaptive_avg_pool3d", "x|input:Tensor, output_size:Ints, " FORMAT_3D NAME, average_pool,
     Windows::Adaptive},
    {"nn.AdaptiveAvgPool1D nn.AdaptiveAvgPool1d", "output_size:Ints, " NAME "; input:Tensor", average_pool,
     Windows::Adaptive},
    {"nn.AdaptiveAvgPool2D nn.AdaptiveAvgPool2d", "output_size:Ints, " FORMAT_2D NAME "; x|input:Tensor",
     average_pool, Windows::Adaptive},
    {"nn.AdaptiveAvgPool3D nn.AdaptiveAvgPool3d", "output_size:Ints, " FORMAT_3D NAME "; x|input:Tensor",
     average_pool, Windows::Adaptive},
    {"nn.functional.max_unpool1d", "x:Tensor, indices:Index, " UNPOOL("'NCL'"), max_unpool},
    {"nn.functional.max_unpool2d", "x:Tensor, indices:Index, " UNPOOL("'NCHW'"), max_unpool},
    {"nn.functional.max_unpool3d", "x:Tensor, indices:Index, " UNPOOL("'NCDHW'"), max_unpool},
    {"nn.MaxUnPool1D nn.MaxUnpool1d", UNPOOL("'NCL'") UNPOOL_CALL, max_unpool},
    {"nn.MaxUnPool2D nn.MaxUnpool2d", UNPOOL("'NCHW'") UNPOOL_CALL, max_unpool},
    {"nn.MaxUnPool3D nn.MaxUnpool3d", UNPOOL("'NCDHW'") UNPOOL_CALL, max_unpool},
};

}  // namespace

const Table pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::paddle
