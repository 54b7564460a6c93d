#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/mindspore/lowerings.hpp"
#include "dialects/mindspore/rules.hpp"

namespace opscope::mindspore {
namespace {

bool keeps_axes(const Args& args) {
  return strict_flag(args, "keepdim") || strict_flag(args, "keepdims") || strict_flag(args, "keep_dims");
}

/// No axes, like None, means all of them.
Ints reduced_axes(Args& args, Ref x) {
  // Operators take no None, nor do the `mint` functions that pass their arguments straight to one.
  const bool takes_none = !args.is_layer() && (!args.has("dim") || args.has("dtype"));
  const Ints given = args.is_none(1) && takes_none ? Ints{} : args.ints(1);
  const Ints axes = normalize_axes(given, std::max(x.rank(), 1), value_error,
                                   args.has("return_indices") ? value_error : runtime_error);
  return axes.empty() || x.rank() == 0 ? Ints::range(0, x.rank()) : axes.sorted();
}

Ref extreme(const Args& args, Ref x, const Ints& axes, Reducer reducer, bool keep_axes) {
  quirk_on(args, "mindspore/nan-stays-only-if-first");
  return reduce(x, axes, {reducer, NanRule::KeepIfFirst}, keep_axes);
}

Reducer index_reducer(Reducer reducer) { return reducer == Reducer::Max ? Reducer::ArgMax : Reducer::ArgMin; }

Value extreme_of_all(Args& args) {
  const Ref x = args.tensor(0);
  require_not_empty(args, 0, x, value_error);
  require_dtype(args, 0, x, kernel_numbers, runtime_error);
  return extreme(args, x, Ints::range(0, x.rank()), args.variant<Reducer>(), false);
}

/// Without an axis, the index that comes with the value is always 0.
Value extreme_with_index(Args& args) {
  const Ref x = args.tensor(0);
  if (args[1].is_sequence() && args.has("return_indices")) {
    require_not_empty(args, 0, x, value_error);
    return reduce_axes(args);
  }
  const bool is_whole = args.is_none(1) || (x.rank() == 0 && !args.has("dim"));
  Value pair = Value::tuple({});
  if (is_whole) {
    pair.add(x.rank() == 0 ? Value(x) : extreme_of_all(args)).add(scalar(args.program(), DType::Int64, 0));
  } else {
    const int64_t axis = normalize_axis(strict_int(args, 1), std::max(x.rank(), 1), value_error);
    const Ints axes = x.rank() == 0 ? Ints{} : Ints{axis};
    const auto reducer = args.variant<Reducer>();
    require_not_empty(args, 0, x, value_error);
    require_dtype(args, 0, x, kernel_numbers, type_error);
    pair.add(extreme(args, x, axes, reducer, keeps_axes(args)))
        .add(extreme(args, x, axes, index_reducer(reducer), keeps_axes(args)));
  }
  if (args.has("return_indices") && !args.flag("return_indices")) return pair[0];
  if (is_whole) args.quirk("mindspore/max-index-is-zero");
  return pair;
}

Value index_of_extreme(Args& args) {
  const Ref x = args.tensor(0);
  if (x.rank() == 0) return scalar(args.program(), DType::Int64, 0);
  const auto reducer = args.variant<Reducer>();
  const bool is_whole = args.is_none(1);
  const Ints axes =
      is_whole ? Ints::range(0, x.rank()) : Ints{normalize_axis(strict_int(args, 1), x.rank(), value_error)};
  require_dtype(args, 0, x, reducer == Reducer::Max ? kernel_dtypes : kernel_numbers, type_error);
  require_not_empty(args, 0, x, runtime_error);
  const Ref index = extreme(args, x, axes, index_reducer(reducer), !is_whole && keeps_axes(args));
  return cast(index, reducer == Reducer::Max ? DType::Int64 : DType::Int32);
}

#define MASKED ", *, initial:Unmodelled=None, where:Unmodelled=None"

constexpr const char* by_dim =
    "input:Tensor, dim:Ints|None=None, keepdim:bool=False, *, dtype:dtype|None=None";
constexpr const char* by_dims = "input:Tensor, dim:Ints=(), keepdim:bool=False";
constexpr const char* by_axes = "input:Tensor, axis:Ints|None=None, keepdims:bool=False" MASKED;
constexpr const char* pair_by_axis =
    "input:Tensor, axis:int|None=None, keepdims:bool=False" MASKED " -> Tensors";
constexpr const char* pair_by_dim = "input:Tensor, dim:int, keepdim:bool=False -> Tensors";
constexpr const char* optional_pair = "input:Tensor, axis:Ints|None=None, keepdims:bool=False" MASKED
                                      ", return_indices:bool=False -> Tensors if return_indices";
constexpr const char* index_by_dim = "input:Tensor, dim:int|None=None, keepdim:bool=False";
constexpr const char* index_by_axis = "input:Tensor, axis:int|None=None, keepdims:bool=False";

constexpr Entry entries[]{
    {"ops.sum mint.sum Tensor.sum", by_dim, reduce_axes, Reducer::Sum},
    {"Tensor.sum",
     "self:Tensor, axis:Ints|None=None, dtype:dtype|None=None, keepdims:bool=False, initial:Unmodelled=None",
     reduce_axes, Reducer::Sum},
    {"mint.mean Tensor.mean", by_dim, reduce_axes, Reducer::Mean},
    {"ops.mean Tensor.mean", "x:Tensor, axis:Ints|None=None, keep_dims:bool=False", reduce_axes,
     Reducer::Mean},
    {"ops.ReduceMean", "keep_dims:bool=False; x:Tensor, axis:Ints=()", reduce_axes, Reducer::Mean},
    {"ops.amax Tensor.amax", by_axes, reduce_axes, Reducer::Max},
    {"ops.amin Tensor.amin", by_axes, reduce_axes, Reducer::Min},
    {"mint.amax", by_dims, reduce_axes, Reducer::Max},
    {"mint.amin", by_dims, reduce_axes, Reducer::Min},
    {"mint.max Tensor.max", "input:Tensor", extreme_of_all, Reducer::Max},
    {"mint.min Tensor.min", "input:Tensor", extreme_of_all, Reducer::Min},
    {"mint.max Tensor.max", pair_by_dim, extreme_with_index, Reducer::Max},
    {"mint.min Tensor.min", pair_by_dim, extreme_with_index, Reducer::Min},
    {"Tensor.max", optional_pair, extreme_with_index, Reducer::Max},
    {"Tensor.min", optional_pair, extreme_with_index, Reducer::Min},
    {"ops.max", pair_by_axis, extreme_with_index, Reducer::Max},
    {"ops.min", pair_by_axis, extreme_with_index, Reducer::Min},
    {"ops.argmax Tensor.argmax", index_by_dim, index_of_extreme, Reducer::Max},
    {"Tensor.argmax", index_by_axis, index_of_extreme, Reducer::Max},
    {"Tensor.argmin", index_by_dim, index_of_extreme, Reducer::Min},
    {"ops.argmin Tensor.argmin", index_by_axis, index_of_extreme, Reducer::Min},
    {"mint.argmax mint.argmin", any_arguments, no_cpu_kernel},
};

}  // namespace

Value reduce_axes(Args& args) {
  const auto reducer = args.variant<Reducer>();
  Ref x = args.tensor(0);
  const Ints axes = reduced_axes(args, x);
  const DType given = x.dtype();
  const bool widens = reducer == Reducer::Sum && !is_float(given) && !contains(dtypes::wide_unsigned, given);
  const DType dtype = args.dtype_or("dtype", widens ? DType::Int64 : given);
  const bool keep = keeps_axes(args);
  x = cast(x, dtype);
  const bool picks = reducer == Reducer::Max || reducer == Reducer::Min;
  const bool fails_at_selection = picks || (args.has("keep_dims") && dtype != DType::Bool);
  require_dtype(args, 0, x, reducer == Reducer::Sum ? kernel_dtypes : kernel_numbers,
                fails_at_selection ? type_error : runtime_error);
  const int64_t count = x.shape().pick(axes).product();
  if (count == 0) args.unspecified("mindspore/nothing-to-read");
  if (picks) return extreme(args, x, axes, reducer, keep);
  if (is_float(dtype)) return reduce(x, axes, {reducer}, keep);
  if (byte_width(given) == 8) args.quirk("mindspore/integers-round-in-float64");
  // A sum of narrower integers stays below 2^53, unless it has millions of terms.
  const bool is_exact =
      dtype == DType::Int64 && !is_float(given) && byte_width(given) < 8 && count <= 1 << 21;
  const Ref sum = reduce(x, axes, {.reducer = Reducer::Sum, .sums_in_float64 = !is_exact}, keep);
  if (reducer == Reducer::Sum) return sum;
  args.quirk("mindspore/integer-mean");
  return integer_mean(sum, count);
}

const Table reduction_table{Family::Support, packed<entries>};

}  // namespace opscope::mindspore
