#include <cmath>

#include "dialects/common/windows.hpp"
#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

enum Indices : uint8_t { IfAsked, Always };

/// From the name, since the 1-D averages have rows of their own.
int pooled_rank(const Args& a) { return a.callee()[a.callee().find_first_of("123")] - '0'; }

Ints per_pooled_axis(Args& a, Key key, int64_t lowest) {
  int_or_ints(a, key);
  return per_axis(a, key, pooled_rank(a), lowest, runtime_error);
}

/// Channels and the pooled axes, with or without a batch axis, which alone may be empty.
void require_pool_input(const Args& a, Ref x, bool may_lack_channels = false) {
  const int pooled = pooled_rank(a);
  require_rank(a, "input", x, pooled + 1, pooled + 2, runtime_error);
  if (x.shape().slice(may_lack_channels ? -pooled : -pooled - 1).contains(0))
    reject(runtime_error, "tensor/empty", {{"argument", "input"}, {"shape", x.shape()}});
}

Window sliding(Args& a, Ref x, Reducer reducer) {
  const bool default_stride = a.is_none("stride") || a["stride"] == Value::list();
  const Ints kernel = per_pooled_axis(a, "kernel_size", 1);
  const Ints stride = default_stride ? kernel : per_pooled_axis(a, "stride", 1);
  const Ints padding = per_pooled_axis(a, "padding", 0);
  const Ints dilation = a.has("dilation") ? per_pooled_axis(a, "dilation", 1) : Ints{};
  const bool rounds_up = strict_flag(a, "ceil_mode");
  if (reducer == Reducer::Mean && pooled_rank(a) == 2 && x.rank() < 3)
    require_rank(a, "input", x, 3, 4, index_error);
  require_pool_input(a, x);

  Window op = sliding_window(reducer, x.rank() - pooled_rank(a), kernel, stride, dilation);
  pad_explicitly(op, x.shape(), padding, padding, rounds_up ? Rounding::CeilStartingInside : Rounding::Floor);
  require_pad_within_half(op, runtime_error);
  require_windows(op, x.shape(), 1, runtime_error);
  for (const WindowAxis& along : op.axes) {
    const int64_t covered = (along.count - 1) * along.stride + along.span();
    if (rounds_up && covered < x.dim(along.axis) + 2 * along.pad_before)
      a.quirk("torch/ceil-drops-padding-window");
  }
  return op;
}

bool wants_indices(const Args& a) { return a.variant<Indices>() == Always || a.flag("return_indices"); }

/// The index of each window's first tap that is not before the input, even if it lies past the input.
Ref first_taps(Ref x, const Window& op, const Ints& weights) {
  Ref sum = scalar(x.program(), DType::Int64, 0);
  for (const WindowAxis& along : op.axes) {
    const Ref starts = sequence(x.program(), DType::Int64, along.count, -along.pad_before, along.stride);
    const Ref taps =
        where(binary(Function::Less, starts, 0), binary(Function::Remainder, starts, along.dilation), starts);
    sum = binary(Function::Add, unsqueeze(sum, {sum.rank()}),
                 binary(Function::Multiply, taps, weights[along.axis]));
  }
  return sum;
}

Value maximum(const Args& a, Ref x, const Window& op) {
  bool misses_input = false;
  for (const WindowAxis& along : op.axes)
    misses_input |= !along.adaptive && has_empty_window(along, x.dim(along.axis));
  if (misses_input) a.quirk("torch/dilated-window-misses-input");
  if (!wants_indices(a)) return window(x, op);
  const Ints weights = spatial_weights(op, x.shape());
  auto [values, indices] = window_with_indices(x, op, {weights});
  if (misses_input) indices = where(binary(Function::Less, indices, 0), first_taps(x, op, weights), indices);
  return Value::tuple({values, indices});
}

Value max_pool(Args& a) {
  const Ref x = a.tensor("input");
  if (pooled_rank(a) == 3 && looks_channels_last(x.layout()))
    reject(runtime_error, "torch/unbatched-volume-layout",
           {{"shape", x.shape()}, {"strides", x.layout().strides}});
  const Window op = sliding(a, x, Reducer::Max);
  // Without indices, 1-D pooling has a kernel of its own.
  require_kernel(a, x.dtype(), pooled_rank(a) == 1 && !wants_indices(a) ? dtypes::floats : usual_numbers);
  return maximum(a, x, op);
}

Value average_pool(Args& a) {
  const Ref x = a.tensor("input");
  Window op = sliding(a, x, Reducer::Mean);
  const bool counts_padding = strict_flag(a, "count_include_pad");
  count_cells(op, x.shape(), counts_padding ? Counted::InputAndPadding : Counted::Input);
  if (!a.is_none("divisor_override")) op.divisor = strict_integer(a, "divisor_override");
  if (op.divisor == 0) a.refuse_value("divisor_override", "!= 0", runtime_error);
  const bool is_3d = pooled_rank(a) == 3;
  for (const WindowAxis& along : op.axes) {
    if (is_3d && along.size > x.dim(along.axis))
      reject(runtime_error, "torch/kernel-over-input",
             {{"kernel", along.size}, {"length", x.dim(along.axis)}});
    if (along.pad_before > 0 && counts_padding && !op.divisor) a.quirk("torch/average-counts-padding");
  }
  require_kernel(a, x.dtype(), (is_3d ? dtypes::full_floats : dtypes::floats) | DType::Int64);
  return window(x, op);
}

/// In 2-D and 3-D, None keeps an axis's size.
Ints adaptive_counts(Args& a, Ref x) {
  const Value& wanted = a["output_size"];
  if (pooled_rank(a) == 1 || wanted.is_int()) return per_pooled_axis(a, "output_size", 0);
  if (!is_iterable(a, "output_size")) a.refuse_type("output_size", "int | tuple[int]");
  require_rank(a, "input", x, wanted.size() + 1, limits::rank, value_error);
  Ints counts = wanted.is_tensor() ? a.ints("output_size") : Ints{};
  for (int i = 0; i < wanted.size(); ++i)
    counts.push_back(wanted[i].is_none() ? x.dim(i - wanted.size()) : a.to_integer(wanted[i], "output_size"));
  if (counts.size() != pooled_rank(a))
    reject(runtime_error, "argument/per-axis",
           {{"argument", "output_size"}, {"count", pooled_rank(a)}, {"value", wanted}});
  require_shape(counts, runtime_error);
  return counts;
}

Value adaptive_max_pool(Args& a) {
  const Ref x = a.tensor("input");
  const Ints counts = adaptive_counts(a, x);
  require_pool_input(a, x, x.rank() == pooled_rank(a) + 1);
  require_kernel(a, x.dtype(), dtypes::floats);
  return maximum(a, x, adaptive_window(Reducer::Max, x.rank() - counts.size(), counts));
}

Value adaptive_average_pool(Args& a) {
  const Ref x = a.tensor("input");
  const Ints counts = adaptive_counts(a, x);
  if (counts.all_equal(1)) {
    // Global pooling is handed to `mean`, which checks less.
    if (counts.size() == 1) require_rank(a, "input", x, 2, 3, runtime_error);
    require_dtype(a, "input", x, dtypes::floats, runtime_error);
    require_rank(a, "input", x, counts.size(), limits::rank, index_error);
  } else {
    require_pool_input(a, x, counts.size() < 3 || x.rank() == 4);
    if (counts.size() == 3 || (x.size() > 0 && !counts.contains(0)))
      require_kernel(a, x.dtype(), dtypes::floats);
  }
  return window(x, adaptive_window(Reducer::Mean, x.rank() - counts.size(), counts));
}

/// Python's `_pair`: an int is repeated, and a sequence is taken as it is.
Ints repeated(Args& a, Key key) {
  // Beside output_size the geometry is only compared, which a float survives.
  if (a[key].is_float() && !a.is_none("output_size"))
    return Ints::filled(pooled_rank(a), a.number(key).as(DType::Int64).integer);
  return is_iterable(a, key) ? a.ints(key) : Ints::filled(pooled_rank(a), a.integer(key));
}

Ints unpooled_sizes(Args& a, Ref x) {
  const Ints kernel = repeated(a, "kernel_size");
  const Ints stride = a.is_none("stride") ? kernel : repeated(a, "stride");
  const Ints padding = repeated(a, "padding");
  const int count = kernel.size();
  require_rank(a, "input", x, count, limits::rank, index_error);
  if (stride.size() < count) a.refuse_value("stride", "len(stride) == len(kernel_size)", index_error);
  if (padding.size() < count) a.refuse_value("padding", "len(padding) == len(kernel_size)", index_error);
  const bool is_given = !a.is_none("output_size");
  Ints sizes = is_given ? strict_ints(a, "output_size") : kernel;
  if (sizes.size() == count + 2) sizes = sizes.slice(2);
  if (sizes.size() != count)
    reject(value_error, "argument/per-axis",
           {{"argument", "output_size"}, {"count", count}, {"value", sizes}});
  for (int i = 0; i < count; ++i) {
    const double usual =
        double(x.dim(i - count) - 1) * double(stride[i]) + double(kernel[i]) - 2 * double(padding[i]);
    if (std::abs(usual) > double(limits::geometry))
      past_limit("limit/geometry", {{"value", usual}, {"limit", limits::geometry}});
    if (!is_given)
      sizes[i] = int64_t(usual);
    else if (std::abs(double(sizes[i]) - usual) >= double(stride[i]))
      reject(value_error, "torch/unpool-size",
             {{"size", sizes[i]}, {"usual", int64_t(usual)}, {"stride", stride[i]}});
  }
  require_shape(sizes, value_error);
  if (count != pooled_rank(a)) per_pooled_axis(a, "kernel_size", INT64_MAX);
  if (count == 3 && stride.size() != 3) per_pooled_axis(a, "stride", 1);
  if (count == 3 && padding.size() != 3) per_pooled_axis(a, "padding", 0);
  if (count == 3 && stride.any_below(1)) a.refuse_value("stride", "> 0", runtime_error);
  return sizes;
}

Value max_unpool(Args& a) {
  const Ref x = a.tensor("input");
  const Ref indices = a.tensor("indices");
  const Ints sizes = unpooled_sizes(a, x);
  require_dtype(a, "indices", indices, only(DType::Int64), runtime_error);
  require_pool_input(a, x, x.rank() == pooled_rank(a) + 1);
  require_same_shape(x.shape(), indices.shape(), runtime_error);
  if (sizes.contains(0))
    return full(a.program(), x.dtype(), x.shape().slice(0, x.rank() - sizes.size()) + sizes, 0);
  if (x.size() > 0) require_kernel(a, x.dtype(), dtypes::floats);
  return unpool(x, indices, sizes, {.error_type = runtime_error});
}

constexpr Entry entries[]{
    {"nn.functional.max_pool#d",
     "input:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, dilation:Ints=1, "
     "ceil_mode:bool=False, return_indices:bool=False -> Tensors if return_indices",
     max_pool},
    {"nn.functional.max_pool#d_with_indices",
     "input:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, dilation:Ints=1, "
     "ceil_mode:bool=False, return_indices:bool=False -> Tensors",
     max_pool, Always},
    {"max_pool#d",
     "input|x:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, dilation:Ints=1, "
     "ceil_mode:bool=False",
     max_pool},
    {"nn.MaxPool#d",
     "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, dilation:Ints=1, return_indices:bool=False, "
     "ceil_mode:bool=False; input:Tensor -> Tensors if return_indices",
     max_pool},
    {"nn.functional.avg_pool1d avg_pool1d",
     "input|x:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, ceil_mode:bool=False, "
     "count_include_pad:bool=True",
     average_pool},
    {"nn.functional.avg_pool2d nn.functional.avg_pool3d",
     "input|x:Tensor, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, ceil_mode:bool=False, "
     "count_include_pad:bool=True, divisor_override:int|None=None",
     average_pool},
    {"nn.AvgPool1d",
     "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, ceil_mode:bool=False, "
     "count_include_pad:bool=True; input:Tensor",
     average_pool},
    {"nn.AvgPool2d nn.AvgPool3d",
     "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, ceil_mode:bool=False, "
     "count_include_pad:bool=True, divisor_override:int|None=None; input:Tensor",
     average_pool},
    {"nn.functional.adaptive_max_pool#d",
     "input:Tensor, output_size:Ints, return_indices:bool=False -> Tensors if return_indices",
     adaptive_max_pool},
    {"adaptive_max_pool1d", "input|x:Tensor, output_size:Ints -> Tensors", adaptive_max_pool, Always},
    {"nn.AdaptiveMaxPool#d",
     "output_size:Ints, return_indices:bool=False; input:Tensor -> Tensors if return_indices",
     adaptive_max_pool},
    {"nn.functional.adaptive_avg_pool#d adaptive_avg_pool1d", "input:Tensor, output_size:Ints",
     adaptive_average_pool},
    {"nn.AdaptiveAvgPool#d", "output_size:Ints; input:Tensor", adaptive_average_pool},
    {"nn.functional.max_unpool#d",
     "input:Tensor, indices:Index, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, "
     "output_size:Ints|None=None",
     max_unpool},
    {"nn.MaxUnpool#d",
     "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0; input:Tensor, indices:Index, "
     "output_size:Ints|None=None",
     max_unpool},
};

}  // namespace

const Table pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::torch
