// Operators, elementwise functions and reductions.

#include <algorithm>

#include "dialects/common/checks.hpp"
#include "dialects/jax/jax.hpp"

namespace opscope::jax {
namespace {

/// An exponent that Python can read as an int keeps the base's dtype.
Ref integer_power(Args& args, const Value& given, int64_t exponent) {
  // Nothing is compiled for the base, so a Python int of any size wraps around.
  const Ref base = array_of(args, given.is_int() ? Value(given.scalar().as(DType::Int32)) : given, 0);
  const Ref x = base.dtype() == DType::Bool ? cast(base, DType::Int32) : base;
  if (exponent < 0 && !is_float(x.dtype()))
    reject(type_error, "numpy/negative-power", {{"exponent", exponent}});
  // It multiplies repeatedly, so however large an odd exponent is, it keeps the sign.
  constexpr int64_t saturating = int64_t{1} << 52;
  if (is_float(x.dtype()) && exponent / saturating != 0)
    exponent = std::clamp(exponent, -saturating, saturating) + exponent % 2;
  const DType real = Scalar(exponent).as(DType::Float32) == exponent ? DType::Float32 : DType::Float64;
  const DType wide = is_float(x.dtype()) ? real : DType::Int64;
  return computed(args, cast(binary(Function::Power, cast(x, wide), exponent), x.dtype()),
                  base.layout().weak);
}

/// Only the exponent's lowest six bits count, so a negative one gives nonsense.
Ref power_of_integers(Ref base, Ref exponent) {
  const Ref zero_stays =
      binary(Function::And, binary(Function::Equal, base, 0), binary(Function::NotEqual, exponent, 0));
  return where(zero_stays, base, binary(Function::Power, base, binary(Function::And, exponent, 63)));
}

/// XLA's integer division by 0 sets every bit, and the step down to the floor follows as usual.
Ref with_zero_divisors(Ref quotient, Ref dividend, Ref divisor) {
  Ref by_zero = scalar(quotient.program(), quotient.dtype(), -1);
  if (!is_unsigned(quotient.dtype())) {
    by_zero =
        binary(Function::Subtract, by_zero, cast(binary(Function::NotEqual, dividend, 0), quotient.dtype()));
  }
  return where(binary(Function::Equal, divisor, 0), by_zero, quotient);
}

/// XLA turns division by a broadcast into a product with its reciprocal.
bool multiplies_by_reciprocal(const Args& args, const Value& divisor, int64_t cells) {
  return (divisor.is_tensor() ? args.ref(divisor).size() : 1) < cells;
}

/// Only a mask of the result's shape selects.
Ref with_masks_selecting(Args& args, Function function, Ref result, const Value& a, const Value& b) {
  const auto is_full_mask = [&](const Value& operand) {
    if (!operand.is_tensor()) return operand.is_bool() && result.rank() == 0;
    return args.ref(operand).dtype() == DType::Bool && args.ref(operand).shape() == result.shape();
  };
  const bool is_product = function == Function::Multiply;
  const bool scales = function == Function::Divide && multiplies_by_reciprocal(args, b, result.size());
  const Value* mask = (is_product || scales) && is_full_mask(a) ? &a
                      : is_product && is_full_mask(b)           ? &b
                                                                : nullptr;
  if (mask == nullptr || !contains(DType::Float16 | DType::Float32, result.dtype())) return result;
  return masked(args, operand_as(args, *mask, DType::Bool), result);
}

Value relu(Args& args) { return binary_op(args, Function::Maximum, args[0], 0); }

}  // namespace

Ref masked(Args& args, Ref mask, Ref x) {
  args.quirk("jax/mask-hides-nan");
  return where(mask, x, scalar(args.program(), x.dtype(), 0));
}

void require_numeric(Function function, DType dtype) {
  if (dtype == DType::Bool)
    reject(type_error, "numpy/function-lacks-dtype", {{"function", name_of(function)}, {"dtype", dtype}});
}

Ref binary_op(Args& args, Function function, const Value& left, const Value& right) {
  if (function == Function::Equal || function == Function::NotEqual) require_numbers_only(right);
  const Value a = operand_of(args, left);
  const Value b = operand_of(args, right);
  const bool is_index =
      b.is_tensor() ? args.ref(b).rank() == 0 && is_integer(args.ref(b).dtype()) : !b.is_float();
  if (function == Function::Power && is_index) return integer_power(args, a, args.to_integer(b, 1));

  Promotion promotion(args);
  promotion.add(a);
  promotion.add(b);
  DType dtype = promotion.dtype();
  if (function == Function::Divide && !is_float(dtype)) dtype = DType::Float32;
  if (dtype == DType::Bool && function >= Function::FloorDivide && function <= Function::Power)
    dtype = DType::Int32;
  const Ref first = checked_operand(args, a, dtype);
  const Ref second = checked_operand(args, b, dtype);
  if (overflows(a, dtype) || overflows(b, dtype)) args.quirk("jax/python-int-wraps");
  const Ints shape = require_broadcast(first.shape(), second.shape(),
                                       first.rank() == second.rank() ? type_error : value_error);
  require_defined(function, dtype);

  const bool in_integers = is_integer(dtype);
  // In a floor division of float32, XLA makes no reciprocal of a divisor without axes.
  const bool escapes = function == Function::FloorDivide && dtype == DType::Float32 && second.rank() == 0;
  const Elementwise op{.function = function,
                       .flushes_reciprocal = !escapes && multiplies_by_reciprocal(args, b, shape.product())};
  Ref result = in_integers && function == Function::Power ? power_of_integers(first, second)
                                                          : elementwise(op, {first, second});
  const bool divisor_may_be_zero = b.is_tensor() || b.scalar().as(dtype).integer == 0;
  if (in_integers && function == Function::FloorDivide && divisor_may_be_zero)
    result = with_zero_divisors(result, first, second);
  // An integer exponent is not promoted to a float, and a power of integers is built from strong constants.
  const bool is_strong =
      function == Function::Power &&
      (in_integers || (b.is_tensor() && is_integer(args.ref(b).dtype()) && !args.ref(b).layout().weak));
  return computed(args, with_masks_selecting(args, function, result, a, b),
                  promotion.is_weak() && !is_strong);
}

namespace {

constexpr const char* two = "x1:Tensor|float, x2:Tensor|float, /";
constexpr const char* one = "x:Tensor, /";
constexpr const char* total =
    "a:Tensor, axis:Ints|None=None, dtype:dtype|None=None, out:Unmodelled=None, keepdims:bool=False, "
    "initial:Unmodelled=None, where:Unmodelled=None, promote_integers:Unmodelled=True";
constexpr const char* extreme =
    "a:Tensor, axis:Ints|None=None, out:Unmodelled=None, keepdims:bool=False, initial:float|None=None, "
    "where:Unmodelled=None";
constexpr const char* position = "a:Tensor, axis:int|None=None, out:Unmodelled=None, keepdims:bool|None=None";
constexpr const char* every =
    "a:Tensor, axis:Ints|None=None, out:Unmodelled=None, keepdims:bool=False, *, where:Unmodelled=None";

constexpr Entry entries[]{
    {"numpy.add", two, binary_function, Function::Add},
    {"numpy.subtract", two, binary_function, Function::Subtract},
    {"numpy.multiply", two, binary_function, Function::Multiply},
    {"numpy.divide numpy.true_divide", two, binary_function, Function::Divide},
    {"numpy.floor_divide", two, binary_function, Function::FloorDivide},
    {"numpy.mod numpy.remainder", two, binary_function, Function::Remainder},
    {"numpy.power", two, binary_function, Function::Power},
    {"numpy.maximum", two, binary_function, Function::Maximum},
    {"numpy.minimum", two, binary_function, Function::Minimum},
    {"numpy.equal", two, binary_function, Function::Equal},
    {"numpy.not_equal", two, binary_function, Function::NotEqual},
    {"numpy.less", two, binary_function, Function::Less},
    {"numpy.less_equal", two, binary_function, Function::LessEqual},
    {"numpy.greater", two, binary_function, Function::Greater},
    {"numpy.greater_equal", two, binary_function, Function::GreaterEqual},
    {"Tensor.__rand__", two, binary_function, Function::And},
    {"Tensor.__ror__", two, binary_function, Function::Or},
    {"Tensor.__rxor__", two, binary_function, Function::Xor},
    {"numpy.logical_and", two, logical, Function::And},
    {"numpy.logical_or", two, logical, Function::Or},
    {"numpy.logical_not", one, logical, Function::Invert},
    {"numpy.negative", one, unary_function, Function::Negate},
    {"numpy.abs numpy.absolute", one, unary_function, Function::Abs},
    {"numpy.floor", one, unary_function, Function::Floor},
    {"numpy.sqrt", one, unary_function, Function::Sqrt},
    {"numpy.exp", one, unary_function, Function::Exp},
    {"numpy.log", one, unary_function, Function::Log},
    {"numpy.isnan", one, classify, Function::NotEqual},
    {"numpy.isinf", one, classify, Function::Equal},
    {"nn.relu", "x:Tensor", relu},
    {"numpy.where",
     "condition:Tensor, x:Tensor|float|None=None, y:Tensor|float|None=None, /, *, size:Unmodelled=None, "
     "fill_value:Unmodelled=None",
     where_call},
    {"numpy.clip Tensor.clip", "arr:Tensor, /, min:Tensor|float|None=None, max:Tensor|float|None=None", clip},
    {"numpy.round numpy.around Tensor.round", "a:Tensor, decimals:int=0, out:Unmodelled=None", round_call},
    {"numpy.allclose", "a:Tensor, b:Tensor, rtol:float=0.00001, atol:float=0.00000001, equal_nan:bool=False",
     agree},
    {"numpy.array_equal", "a1:Tensor, a2:Tensor, equal_nan:bool=False", agree},
    {"numpy.sum Tensor.sum", total, reduction, Reducer::Sum},
    {"numpy.prod Tensor.prod", total, reduction, Reducer::Product},
    {"numpy.mean Tensor.mean",
     "a:Tensor, axis:Ints|None=None, dtype:dtype|None=None, out:Unmodelled=None, keepdims:bool=False, *, "
     "where:Unmodelled=None",
     reduction, Reducer::Mean},
    {"numpy.max numpy.amax Tensor.max", extreme, reduction, Reducer::Max},
    {"numpy.min numpy.amin Tensor.min", extreme, reduction, Reducer::Min},
    {"numpy.argmax Tensor.argmax", position, reduction, Reducer::ArgMax},
    {"numpy.argmin Tensor.argmin", position, reduction, Reducer::ArgMin},
    {"numpy.all Tensor.all", every, truth, Reducer::Min},
    {"numpy.any Tensor.any", every, truth, Reducer::Max},
};

}  // namespace

const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::jax
