#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

/// None and `()` both mean every axis.
bool reduces_all(const Args& a) { return a.is_none("dim") || a["dim"] == Value::list(); }

Ints reduced_dims(Args& a, Ref x) {
  return reduces_all(a) ? Ints::range(0, x.rank()) : dims_of(a, "dim", x).sorted();
}

Ref reduced(Args& a, Ref x, const Ints& dims, Reducer reducer) {
  return reduce(x, dims, {reducer}, strict_flag(a, "keepdim"));
}

Value sum_or_mean(Args& a) {
  const Ref x = a.tensor(0);
  const auto reducer = a.variant<Reducer>();
  const DType dtype =
      a.dtype_or("dtype", is_float(x.dtype()) || reducer == Reducer::Mean ? x.dtype() : DType::Int64);
  if (reducer == Reducer::Mean && !is_float(dtype))
    require_dtype(a, 0, cast(x, dtype), dtypes::floats, runtime_error);
  const Ints dims = reduced_dims(a, x);
  if (x.size() > 0) require_kernel(a, dtype, usual_dtypes);
  // A mean's terms are not rounded to 16 bits first.
  const bool stays_wide = reducer == Reducer::Mean && is_half(dtype) && x.dtype() != dtype;
  return cast(reduced(a, cast(x, stays_wide ? DType::Float32 : dtype), dims, reducer), dtype);
}

/// The axes of a maximum or minimum, which has no value over no cells.
Ints picked_dims(Args& a, Ref x, const char* whole_error, bool needs_kernel) {
  bool has_no_cells = reduces_all(a) && x.size() == 0;
  for (const int64_t dim : reduces_all(a) ? Ints{} : int_or_ints(a, "dim"))
    has_no_cells |= at_least_1d(x).dim(wrap_dim(dim, x.rank())) == 0;
  if (has_no_cells)
    reject(reduces_all(a) ? whole_error : index_error, "tensor/empty",
           {{"argument", "input"}, {"shape", x.shape()}});
  const Ints dims = reduced_dims(a, x);
  if (x.size() > 0 && needs_kernel) require_kernel(a, x.dtype(), usual_dtypes);
  return dims;
}

Value extreme(Args& a) {
  const Ref x = a.tensor(0);
  return reduced(a, x, picked_dims(a, x, runtime_error, true), a.variant<Reducer>());
}

Value arg_extreme(Args& a) {
  const Ref x = a.tensor(0);
  if (!a.is_none("dim")) strict_integer(a, "dim");
  require_dtype(a, 0, x, dtypes::numbers, runtime_error);
  const bool has_one_cell = !a.is_none("dim") && x.shape().pick(reduced_dims(a, x)) == Ints{1};
  return reduced(a, x, picked_dims(a, x, index_error, !has_one_cell), a.variant<Reducer>());
}

Value extreme_with_indices(Args& a) {
  const Ref x = a.tensor(0);
  strict_integer(a, "dim");
  const Ints dims = picked_dims(a, x, index_error, x.rank() > 0);
  const bool largest = a.variant<Reducer>() == Reducer::Max;
  Value result(Value::Kind::Tuple);
  result.text = largest ? "torch.return_types.max" : "torch.return_types.min";
  result.add("values", reduced(a, x, dims, a.variant<Reducer>()));
  return result.add("indices", reduced(a, x, dims, largest ? Reducer::ArgMax : Reducer::ArgMin));
}

/// A product of bools is `all`, and their sum is `any`.
Value all_or_any(Args& a) {
  const Ref x = a.tensor(0);
  const Ints dims = a["dim"] == Value::list() ? Ints{} : reduced_dims(a, x);
  const Ref result = reduced(a, cast(x, DType::Bool), dims, a.variant<Reducer>());
  return x.dtype() == DType::UInt8 ? cast(result, DType::UInt8) : result;
}

constexpr const char* whole = "input|x:Tensor, *, out:Unmodelled=None";
constexpr const char* whole_as = "input|x:Tensor, *, dtype:dtype|None=None";
constexpr const char* along_as =
    "input|x:Tensor, dim|axis:Ints|None, keepdim|keepdims:bool=False, *, dtype:dtype|None=None, "
    "out:Unmodelled=None";
constexpr const char* along =
    "input|x:Tensor, dim|axis:Ints|None=None, keepdim|keepdims:bool=False, *, out:Unmodelled=None";
constexpr const char* along_one =
    "input|x:Tensor, dim|axis:int|None=None, keepdim|keepdims:bool=False, *, out:Unmodelled=None";
constexpr const char* with_indices =
    "input|x:Tensor, dim|axis:int, keepdim|keepdims:bool=False, *, out:Unmodelled=None -> Tensors";

constexpr Entry entries[]{
    {"sum Tensor.sum", along_as, sum_or_mean, Reducer::Sum},
    {"sum Tensor.sum", whole_as, sum_or_mean, Reducer::Sum},
    {"mean Tensor.mean", along_as, sum_or_mean, Reducer::Mean},
    {"mean Tensor.mean", whole_as, sum_or_mean, Reducer::Mean},
    {"max Tensor.max", with_indices, extreme_with_indices, Reducer::Max},
    {"max Tensor.max", whole, extreme, Reducer::Max},
    {"min Tensor.min", with_indices, extreme_with_indices, Reducer::Min},
    {"min Tensor.min", whole, extreme, Reducer::Min},
    {"amax Tensor.amax", along, extreme, Reducer::Max},
    {"amin Tensor.amin", along, extreme, Reducer::Min},
    {"argmax Tensor.argmax", along_one, arg_extreme, Reducer::ArgMax},
    {"argmin Tensor.argmin", along_one, arg_extreme, Reducer::ArgMin},
    {"all Tensor.all", along, all_or_any, Reducer::Product},
    {"any Tensor.any", along, all_or_any, Reducer::Sum},
};

}  // namespace

const Table reduction_table{Family::Support, packed<entries>};

}  // namespace opscope::torch
