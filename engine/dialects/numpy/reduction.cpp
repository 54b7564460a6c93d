// Sums, means, extremes and their positions.

#include "dialects/common/checks.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

Ints reduced_axes(Args& args, Ref x) {
  return args.is_none("axis") ? Ints::range(0, x.rank()) : axes_of(args, x.rank());
}

DType accumulator_for(const Args& args, DType dtype, Reducer reducer) {
  const Conventions& rules = conventions(args);
  if (is_float(dtype)) return dtype;
  if (reducer == Reducer::Mean) return rules.real;
  if (!is_unsigned(dtype)) return rules.integer;
  return rules.integer == DType::Int64 ? DType::UInt64 : DType::UInt32;
}

/// A mean whose sum wraps around or overflows in a narrow dtype. The quotient is cast back to it.
Ref narrow_mean(const Args& args, Ref x, const Ints& axes) {
  const Ref sum = reduce(x, axes, {Reducer::Sum}, args.flag("keepdims"));
  const int64_t count = x.shape().pick(axes).product();
  if (conventions(args).has_weak_types && !is_float(x.dtype())) {
    require_dtype(args, "dtype", x, dtypes::numbers, type_error);
    if (count == 0) args.unspecified("jax/integer-mean-of-nothing");
  }
  return cast(binary(Function::Divide, cast(sum, DType::Float64), count), x.dtype());
}

}  // namespace

Value reduction(Args& args) {
  const Conventions& rules = conventions(args);
  Reduction how{args.variant<Reducer>()};
  // A compiled function converts its Python numbers before its body runs.
  if (args["initial"].is_int() && rules.has_weak_types)
    require_storable(args.number("initial"), rules.integer);
  Ref x = array_of(args, 0);
  const bool finds_position = how.reducer >= Reducer::ArgMax;
  if (finds_position && !args.is_none("axis")) args.integer("axis");
  if (how.reducer == Reducer::Mean && !rules.written_in_c) dtype_or(args, x.dtype());
  // These look the axis up in the shape before they reduce.
  if ((how.reducer == Reducer::Mean || (finds_position && !rules.written_in_c)) && !args.is_none("axis")) {
    if (rules.written_in_c && args["axis"].kind == Value::Kind::List)
      args.refuse_type("axis", "int | tuple[int]");
    normalize_axes(args.ints("axis"), x.rank(), rules.written_in_c ? rules.axis_error : index_error, nullptr);
  }
  const Ints axes = reduced_axes(args, x);
  if (!how.picks()) {
    x = cast(x, dtype_or(args, accumulator_for(args, x.dtype(), how.reducer)));
    const bool is_narrow = !is_float(x.dtype()) || (is_half(x.dtype()) && !args.is_none("dtype"));
    if (how.reducer == Reducer::Mean && is_narrow) return computed(args, narrow_mean(args, x, axes));
  } else if (!args.is_none("initial")) {
    how.start = args.number("initial");
    if (!rules.has_weak_types) require_storable(*how.start, x.dtype());
  } else if (x.shape().pick(axes).contains(0)) {
    require_not_empty(args, 0, x, value_error);
  }
  const Ref result = reduce(x, axes, how, args.flag("keepdims"));
  return computed(args, finds_position ? cast(result, rules.integer) : result);
}

Value truth(Args& args) {
  const Ref x = cast(array_of(args, 0), DType::Bool);
  return computed(args, reduce(x, reduced_axes(args, x), {args.variant<Reducer>()}, args.flag("keepdims")));
}

namespace {

constexpr const char* total =
    "a:Tensor, axis:Ints|None=None, dtype:dtype|None=None, out:Unmodelled=None, keepdims:bool=False, "
    "initial:Unmodelled=None, where:Unmodelled=True";
constexpr const char* extreme =
    "a:Tensor, axis:Ints|None=None, out:Unmodelled=None, keepdims:bool=False, initial:float|None=None, "
    "where:Unmodelled=True";
constexpr const char* position = "a:Tensor, axis:int|None=None, out:Unmodelled=None, *, keepdims:bool=False";
constexpr const char* every =
    "a:Tensor, axis:Ints|None=None, out:Unmodelled=None, keepdims:bool=False, *, where:Unmodelled=True";

constexpr Entry entries[]{
    {"sum Tensor.sum", total, reduction, Reducer::Sum},
    {"prod Tensor.prod", total, reduction, Reducer::Product},
    {"mean Tensor.mean",
     "a:Tensor, axis:Ints|None=None, dtype:dtype|None=None, out:Unmodelled=None, keepdims:bool=False, *, "
     "where:Unmodelled=True",
     reduction, Reducer::Mean},
    {"max amax Tensor.max", extreme, reduction, Reducer::Max},
    {"min amin Tensor.min", extreme, reduction, Reducer::Min},
    {"argmax Tensor.argmax", position, reduction, Reducer::ArgMax},
    {"argmin Tensor.argmin", position, reduction, Reducer::ArgMin},
    {"all Tensor.all", every, truth, Reducer::Min},
    {"any Tensor.any", every, truth, Reducer::Max},
};

}  // namespace

const Table reduction_table{Family::Support, packed<entries>};

}  // namespace opscope::numpy
