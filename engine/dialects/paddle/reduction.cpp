#include <algorithm>

#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

Value reduce_call(Args& args) {
  const auto reducer = args.variant<Reducer>();
  Ref x = args.tensor(0);
  const bool widens = reducer == Reducer::Sum && (x.dtype() == DType::Bool || x.dtype() == DType::Int32);
  DType dtype = dtype_or(args, widens ? DType::Int64 : x.dtype());
  if (reducer == Reducer::Sum && x.size() == 0 && dtype != DType::Int64 && dtype != x.dtype()) {
    args.quirk("paddle/empty-sum-ignores-dtype");
    dtype = x.dtype();
  }
  if (reducer == Reducer::Sum) supported(x);
  // These two work in float32, whatever they give.
  const bool is_narrowed = reducer == Reducer::Sum ? is_half(x.dtype()) && dtype == DType::Float64
                                                   : reducer == Reducer::Mean && is_integer(dtype);
  x = cast(x, dtype);
  if (reducer != Reducer::Sum)
    require_kernel(args, 0, x, reducer == Reducer::Mean ? usual_dtypes | DType::Bool : usual_dtypes);
  const Ints given = args.is_none("axis") ? Ints{} : strict_ints(args, "axis");
  Ints axes = normalize_axes(given, std::max(x.rank(), 1), value_error, value_error).sorted();
  if (given.empty() || x.rank() == 0) axes = Ints::range(0, x.rank());
  if (reducer <= Reducer::Min && x.shape().pick(axes).contains(0)) require_not_empty(args, 0, x, value_error);
  const bool keep = strict_flag(args, "keepdim");
  if (is_narrowed) {
    args.quirk("paddle/sums-in-float32");
    return cast(reduce(cast(x, DType::Float32), axes, {reducer}, keep), dtype);
  }
  if (reducer != Reducer::Mean) return reduce(x, axes, {reducer}, keep);
  // The mean of nothing is NaN, converted to whatever the dtype is.
  if (x.size() == 0) return cast(reduce(cast(x, DType::Float64), axes, {reducer}, keep), dtype);
  return reduce(x, axes, {dtype == DType::Bool ? Reducer::Max : reducer}, keep);
}

Value position_of_extreme(Args& args) {
  const Ref x = kernel_input(args, 0, usual_dtypes | DType::UInt8 | DType::Int16);
  Ints axes = Ints::range(0, x.rank());
  if (!args.is_none("axis")) {
    const int64_t axis = normalize_axis(strict_integer(args, "axis"), std::max(x.rank(), 1), value_error);
    if (x.size() > 0) require_rank(args, 0, x, 0, most_kernel_axes, value_error);
    if (x.rank() > 0) axes = {axis};
  }
  const DType dtype = dtype_or(args, DType::Int64);
  if (!contains(dtypes::indices, dtype)) args.refuse_value("dtype", "int32 | int64", value_error);
  if (x.shape().pick(axes).contains(0)) return undefined_result(args, scalar(args.program(), dtype, 0));
  const auto reducer = args.variant<Reducer>();
  const Scalar start = reducer == Reducer::ArgMax ? Scalar::lowest(x.dtype()) : Scalar::highest(x.dtype());
  const Ref found =
      reduce(x, axes, {reducer, NanRule::Skip, TieRule::First, start}, strict_flag(args, "keepdim"));
  const bool gains_axis = x.rank() == 0 && args.flag("keepdim") && !args.is_none("axis");
  return cast(gains_axis ? unsqueeze(found, {0}) : found, dtype);
}

#define END "name:Ignored=None, *, out:Unmodelled=None"
#define AXES "axis|dim:Ints|None=None, "

constexpr const char* position =
    "@native x|input:Tensor, axis|dim:int|None=None, keepdim:bool=False, dtype:dtype='int64', "
    "name:Ignored=None";
constexpr const char* extreme = "x:Tensor, axis:Ints|None=None, keepdim:bool=False, name:Ignored=None";

constexpr Entry entries[]{
    {"sum Tensor.sum", "@native x|input:Tensor, " AXES "dtype:dtype|None=None, keepdim:bool=False, " END,
     reduce_call, Reducer::Sum},
    {"sum Tensor.sum", "x|input:Tensor, " AXES "keepdim:bool=False, dtype:dtype|None=None, " END, reduce_call,
     Reducer::Sum},
    {"mean Tensor.mean", "x|input:Tensor, " AXES "keepdim:bool=False, " END ", dtype:dtype|None=None",
     reduce_call, Reducer::Mean},
    {"argmax Tensor.argmax", position, position_of_extreme, Reducer::ArgMax},
    {"argmin Tensor.argmin", position, position_of_extreme, Reducer::ArgMin},
    {"max Tensor.max", extreme, reduce_call, Reducer::Max},
    {"min Tensor.min", extreme, reduce_call, Reducer::Min},
};

}  // namespace

const Table reduction_table{Family::Support, packed<entries>};

}  // namespace opscope::paddle
