// Adaptive pooling and unpooling: the calls that are told the size of their result.
#include "dialects/common/checks.hpp"
#include "dialects/mindspore/pooling.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

/// In one dimension it is plain pooling, with windows that must divide the length.
Value adaptive_pool_line(Args& args) {
  const int64_t count = strict_int(args, "output_size");
  if (count < 1) args.refuse_value("output_size", ">= 1", value_error);
  const Ref x = pool_input(args, 1, false);
  if (x.dim(2) < count || x.dim(2) % count != 0)
    reject(value_error, "mindspore/adaptive-needs-divisor", {{"length", x.dim(2)}, {"count", count}});
  require_dtype(args, 0, x, DType::Float16 | DType::Float32, type_error);
  if (args.variant<Reducer>() == Reducer::Max) require_not_empty(args, 0, x, value_error);
  Window op = sliding_window(args.variant<Reducer>(), 2, {x.dim(2) / count}, {x.dim(2) / count});
  pad_valid(op, x.shape());
  if (op.reduction.picks()) op.reduction = plain_maximum(args, x.dtype());
  return window(x, std::move(op));
}

/// None keeps an axis's size.
Ints output_sizes(Args& args, Ref x, int dimensions, const char* length_error) {
  const Value& given = args["output_size"];
  if (given.is_int()) return Ints::filled(dimensions, given.integer);
  if (!given.is_sequence()) args.refuse_type("output_size", "int | tuple[int | None]");
  if (given.size() != dimensions) refuse_count(args, "output_size", dimensions, length_error);
  Ints sizes;
  for (const Value& size : given.items)
    sizes.push_back(size.is_none() ? x.dim(sizes.size() - dimensions) : args.to_integer(size, "output_size"));
  return sizes;
}

Value adaptive_average_pool(Args& args) {
  const int dimensions = pooled_axes(args);
  if (args["output_size"].kind == Value::Kind::List)
    args.refuse_type("output_size", "int | tuple[int | None]");
  const Ref x = pool_input(args, dimensions, true);
  const Ints sizes = output_sizes(args, x, dimensions, value_error);
  if (sizes.any_below(0)) args.refuse_value("output_size", ">= 0", value_error);
  require_not_empty(args, 0, x, value_error);
  require_dtype(args, 0, x, dimensions == 2 ? kernel_floats : kernel_numbers - dtypes::wide_unsigned,
                type_error);
  return window(x, adaptive_window(Reducer::Mean, x.rank() - dimensions, sizes));
}

Value adaptive_max_pool(Args& args) {
  const int dimensions = pooled_axes(args);
  const bool is_planar = dimensions == 2;
  const char* size_error = is_planar ? runtime_error : value_error;
  for (const Value& size : args["output_size"].items) {
    if (size.is_none() && !is_planar) args.refuse_type("output_size", "int | tuple[int]");
  }
  const Ref x = pool_input(args, dimensions, true);
  Ints sizes = output_sizes(args, x, dimensions, size_error);
  for (int back = -dimensions; back < 0 && is_planar; ++back) {
    if (sizes[back] == -1) sizes[back] = x.dim(back);
  }
  if (sizes.any_below(1)) args.refuse_value("output_size", ">= 1", size_error);
  require_dtype(args, 0, x, is_planar ? kernel_floats : kernel_numbers, type_error);
  if (!is_planar) require_not_empty(args, 0, x, runtime_error);
  Window op = adaptive_window(Reducer::Max, x.rank() - dimensions, sizes);
  op.reduction.nan = NanRule::KeepIfFirst;
  quirk_on(args, "mindspore/nan-stays-only-if-first");
  if (!args.flag("return_indices")) return window(x, std::move(op));
  const IndexEncoding encoding{spatial_weights(op, x.shape()), is_planar ? DType::Int64 : DType::Int32};
  const auto [values, indices] = window_with_indices(x, std::move(op), encoding);
  return Value::tuple({values, indices});
}

Value max_unpool(Args& args) {
  const int dimensions = args.dimensions();
  const Ref x = args.tensor(0);
  const Ref indices = args.tensor(1);
  const Value& wanted = args["output_size"];
  const bool fits =
      wanted.size() == 0 ? !args.is_layer() : wanted.size() >= dimensions && wanted.size() <= dimensions + 2;
  if (!wanted.is_none() && !(wanted.is_tuple() && fits))
    args.refuse_type("output_size", "tuple[int]", value_error);
  const Ints kernel = int_or_tuple(args, "kernel_size", dimensions, 1);
  const bool stride_is_kernel =
      args.is_none("stride") || (dimensions > 1 && int_or_tuple(args, "stride", dimensions, 0).all_equal(0));
  const Ints stride = stride_is_kernel ? kernel : int_or_tuple(args, "stride", dimensions, 1);
  const Ints padding = int_or_tuple(args, "padding", dimensions, 0);
  require_rank(args, 0, x, dimensions + 1, dimensions + 2, value_error);
  require_same_shape(x.shape(), indices.shape(), value_error);

  const Ints given = wanted.size() > 0 ? args.ints("output_size").slice(-dimensions) : Ints{};
  Ints sizes;
  for (int axis = 0; axis < dimensions; ++axis) {
    const int64_t natural =
        Ints{x.dim(axis - dimensions) - 1, stride[axis]}.product() - 2 * padding[axis] + kernel[axis];
    sizes.push_back(given.empty() ? natural : given[axis]);
    if (sizes[axis] < 1 || (dimensions == 3 && natural < 1) || sizes[axis] < natural - stride[axis] ||
        sizes[axis] > natural + stride[axis]) {
      reject(value_error, "mindspore/unpool-size",
             {{"size", sizes[axis]}, {"natural", natural}, {"stride", stride[axis]}});
    }
  }
  require_dtype(args, 0, x, kernel_numbers, type_error);
  require_dtype(args, 1, indices, dtypes::indices, type_error);
  require_not_empty(args, 0, x, runtime_error);
  return unpool(x, indices, sizes, {.error_type = runtime_error});
}

constexpr const char* function = "input:Tensor, output_size:Ints";
constexpr const char* layer = "output_size:Ints; input:Tensor";

constexpr Entry entries[]{
    {"ops.adaptive_avg_pool1d", function, adaptive_pool_line, Reducer::Mean},
    {"nn.AdaptiveAvgPool1d", layer, adaptive_pool_line, Reducer::Mean},
    {"ops.adaptive_max_pool1d", function, adaptive_pool_line, Reducer::Max},
    {"nn.AdaptiveMaxPool1d", layer, adaptive_pool_line, Reducer::Max},
    {"ops.adaptive_avg_pool2d ops.adaptive_avg_pool3d", function, adaptive_average_pool},
    {"nn.AdaptiveAvgPool2d nn.AdaptiveAvgPool3d", layer, adaptive_average_pool},
    {"ops.adaptive_max_pool2d ops.adaptive_max_pool3d mint.nn.functional.adaptive_max_pool2d",
     "input:Tensor, output_size:Ints, return_indices:bool=False -> Tensors if return_indices",
     adaptive_max_pool},
    {"nn.AdaptiveMaxPool2d nn.AdaptiveMaxPool3d mint.nn.AdaptiveMaxPool2d",
     "output_size:Ints, return_indices:bool=False; input:Tensor -> Tensors if return_indices",
     adaptive_max_pool},
    {"ops.max_unpool#d",
     "x:Tensor, indices:Index, kernel_size:Ints, stride:Ints|None=None, padding:Ints=0, "
     "output_size:Ints|None=None",
     max_unpool},
    {"nn.MaxUnpool#d",
     "kernel_size:Ints, stride:Ints|None=None, padding:Ints=0; x:Tensor, indices:Index, "
     "output_size:Ints|None=None",
     max_unpool},
    {"mint.nn.functional.adaptive_avg_pool#d mint.nn.functional.adaptive_max_pool1d "
     "mint.nn.functional.max_unpool2d",
     any_arguments, no_cpu_kernel},
    {"mint.nn.AdaptiveAvgPool#d mint.nn.AdaptiveMaxPool1d mint.nn.MaxUnpool2d", any_layer_arguments,
     no_cpu_kernel},
};

}  // namespace

const Table adaptive_pooling_table{Family::Pooling, packed<entries>};

}  // namespace opscope::mindspore
