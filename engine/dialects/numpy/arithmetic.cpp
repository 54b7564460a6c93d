// Operators and elementwise functions.

#include <cmath>
#include <limits>

#include "dialects/common/checks.hpp"
#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Ref apply(Args& args, Function function, const Value& left, const Value& right) {
  return conventions(args).binary(args, function, left, right);
}

/// The dtype that a ufunc computes in.
DType loop_dtype(const Args& args, Function function, const Value& a, const Value& b) {
  Promotion promotion(args);
  promotion.add(a);
  promotion.add(b);
  const DType dtype = promotion.dtype();
  require_defined(function, dtype);
  if (function == Function::Divide && !is_float(dtype)) return DType::Float64;
  if (dtype == DType::Bool && function >= Function::FloorDivide && function <= Function::Power)
    return DType::Int8;
  return is_comparison(function) && (overflows(a, dtype) || overflows(b, dtype)) ? DType::Float64 : dtype;
}

Value in_place(Args& args) {
  const auto function = args.variant<Function>();
  const Ref target = args.tensor(0);
  // A scalar is immutable, so the name is bound to a new one.
  if (target.layout().weak) return binary_function(args);
  const Value other = operand_of(args, args[1]);
  const DType dtype = loop_dtype(args, function, args[0], other);
  if (other.is_int()) require_storable(other.scalar(), dtype);
  require_same_kind(dtype, target.dtype(), "UFuncTypeError");
  const Ref result = binary_ufunc(args, function, args[0], other);
  return args.in_place(target,
                       assign(writable(target), require_broadcast_to(result, target.shape(), value_error)));
}

Value agree_as_bool(Args& args) { return args.ref(agree(args)).peek().at({}).integer != 0; }

}  // namespace

void require_defined(Function function, DType dtype) {
  const bool subtracts = function == Function::Subtract || function == Function::Negate;
  if (is_float(dtype) ? is_bitwise(function) : dtype == DType::Bool && subtracts) {
    reject(type_error, "numpy/function-lacks-dtype", {{"function", name_of(function)}, {"dtype", dtype}});
  }
}

Ref checked_operand(Args& args, const Value& operand, DType dtype) {
  const Conventions& rules = conventions(args);
  if (operand.is_int()) require_storable(operand.scalar(), rules.has_weak_types ? rules.integer : dtype);
  // A weak float is a float32 first, so a 16-bit dtype rounds it twice.
  return operand_as(
      args, operand.is_float() && rules.has_weak_types ? Value(operand.scalar().as(rules.real)) : operand,
      dtype);
}

bool overflows(const Value& operand, DType dtype) {
  return operand.is_int() && is_integer(dtype) && !(operand.scalar().as(dtype) == operand.scalar());
}

Ref binary_ufunc(Args& args, Function function, const Value& left, const Value& right) {
  if (function == Function::Equal || function == Function::NotEqual) require_numbers_only(right);
  const Value a = operand_of(args, left);
  const Value b = operand_of(args, right);
  const DType dtype = loop_dtype(args, function, a, b);
  const Ref first = checked_operand(args, a, dtype);
  const Ref second = checked_operand(args, b, dtype);
  Ref result = broadcast_binary({function}, first, second, value_error);
  if (function == Function::Power && contains(dtypes::signed_integers, dtype) && result.size() > 0) {
    const Scalar least = b.is_number()
                             ? b.scalar()
                             : reduce(second, Ints::range(0, second.rank()), {Reducer::Min}).peek().at({});
    if (least.integer < 0) reject(value_error, "numpy/negative-power", {{"exponent", least.integer}});
  }
  // One exponent of 0.5 is taken as a square root, which differs at minus infinity.
  if (function == Function::Power && contains(dtypes::full_floats, dtype) && second.rank() == 0 &&
      (b.is_tensor() || b == Value(0.5))) {
    result = where(binary(Function::Equal, second, 0.5), unary(Function::Sqrt, first), result);
  }
  return computed(args, result);
}

Ref unary_ufunc(Args& args, Function function, const Value& operand) {
  Ref x = array_of(args, operand, 0);
  const bool weak = x.layout().weak;
  require_defined(function, x.dtype());
  if (function >= Function::Sqrt && !is_float(x.dtype())) {
    const Conventions& rules = conventions(args);
    x = cast(x, rules.has_weak_types ? rules.real : rules.promote(x.dtype(), DType::Float16));
  }
  return computed(args, unary(function, x), weak);
}

Value logical(Args& args) {
  const auto function = args.variant<Function>();
  const Ref a = array_of(args, 0);
  const Ref b = function == Function::Invert ? a : array_of(args, 1);
  const Ref truth = cast(a, DType::Bool);
  const Ref result = function == Function::Invert ? unary(function, truth)
                                                  : apply(args, function, truth, cast(b, DType::Bool));
  // Only a weak scalar is compared with a weak 0.
  return computed(args, result, result.rank() == 0 && promotion_of(args, {a, b}).is_weak());
}

Value classify(Args& args) {
  const Ref x = array_of(args, 0);
  const bool finds_nan = args.variant<Function>() == Function::NotEqual;
  if (finds_nan || !is_float(x.dtype()))
    return computed(args, binary(Function::NotEqual, x, x), finds_nan && x.layout().weak);
  return computed(args, binary(Function::Equal, unary(Function::Abs, x), infinity));
}

Value where_call(Args& args) {
  if (args.is_none(1) && args.is_none(2)) unmodelled("numpy/where-without-values");
  if (args.is_none(2)) reject(conventions(args).shape_error, "call/missing", {{"argument", "y"}});
  const Ref condition = array_of(args, 0);
  const Value x = operand_of(args, args[1]);
  const Value y = operand_of(args, args[2]);
  Promotion promotion(args);
  promotion.add(x);
  promotion.add(y);
  const Ref a = checked_operand(args, x, promotion.dtype());
  const Ref b = checked_operand(args, y, promotion.dtype());
  require_broadcast(require_broadcast(condition.shape(), a.shape(), value_error), b.shape(), value_error);
  return with_weak_dtype(where(condition, a, b), promotion.is_weak());
}

Value clip(Args& args) {
  const Ref x = array_of(args, 0);
  Value bounds = Value::list();
  Promotion promotion(args);
  promotion.add(x);
  for (const int side : {0, 1}) {
    const Value& bound = args[side + 1];
    // An int beyond the dtype's own end limits nothing.
    const bool is_idle = !conventions(args).has_weak_types && overflows(bound, x.dtype()) &&
                         (bound.integer < 0) == (side == 0);
    bounds.add(bound.is_none() || is_idle ? Value() : operand_of(args, bound));
    // With weak types it is only a maximum and then a minimum, each with its own promotion.
    if (!bounds[side].is_none() && !conventions(args).has_weak_types) promotion.add(bounds[side]);
  }
  // Without bounds NumPy applies unary plus.
  if (x.dtype() == DType::Bool && args.is_none(1) && args.is_none(2) && !conventions(args).has_weak_types)
    require_dtype(args, 0, x, dtypes::numbers, "UFuncTypeError");
  Ref result = computed(args, copy(x, promotion.dtype()), promotion.is_weak());
  if (!bounds[0].is_none()) result = apply(args, Function::Maximum, result, bounds[0]);
  return bounds[1].is_none() ? result : apply(args, Function::Minimum, result, bounds[1]);
}

Value agree(Args& args) {
  const Ref a = array_of(args, 0);
  const Ref b = array_of(args, 1);
  if (a.shape() != b.shape()) {
    if (!args.has("rtol")) return scalar(args.program(), DType::Bool, false);
    require_broadcast(a.shape(), b.shape(),
                      a.rank() == b.rank() ? conventions(args).shape_error : value_error);
  }
  const DType dtype = promotion_of(args, {a, b}).dtype();
  return all_agree(args, cast(a, dtype), cast(b, dtype));
}

Ref nearest_whole(Ref x) {
  // Adding this to a double leaves no fraction. Larger doubles have none.
  constexpr double offset = 0x1p52;
  const Ref wide = cast(x, DType::Float64);
  const Ref size = unary(Function::Abs, wide);
  const Ref whole = binary(Function::Subtract, binary(Function::Add, size, offset), offset);
  const Ref with_sign = where(binary(Function::Less, wide, 0), unary(Function::Negate, whole), whole);
  return cast(where(binary(Function::Less, size, offset), with_sign, wide), x.dtype());
}

Value round_call(Args& args) {
  const Ref given = array_of(args, 0);
  const int64_t decimals = args.integer("decimals");
  const bool has_weak_types = conventions(args).has_weak_types;
  DType dtype = given.dtype();
  if (is_integer(dtype) && decimals >= 0) return computed(args, copy(given), given.layout().weak);
  if (has_weak_types)
    require_dtype(args, 0, given, dtypes::floats, is_integer(dtype) ? not_implemented_error : value_error);
  if (dtype == DType::Bool && decimals != 0) require_dtype(args, 0, given, dtypes::numbers, "UFuncTypeError");
  if (dtype == DType::Bool) dtype = DType::Float16;
  const bool widens = has_weak_types && dtype == DType::Float16;
  const Ref x = cast(given, widens ? DType::Float32 : is_float(dtype) ? dtype : DType::Float64);
  const double scale = std::pow(10.0, std::fabs(double(decimals)));
  const Ref whole = nearest_whole(binary(decimals < 0 ? Function::Divide : Function::Multiply, x, scale));
  const Ref result = binary(decimals < 0 ? Function::Multiply : Function::Divide, whole, scale);
  return computed(args, cast(result, dtype), given.layout().weak);
}

namespace {

constexpr const char* two =
    "x1:Tensor|float, x2:Tensor|float, /, out:Unmodelled=None, *, where:Unmodelled=True, "
    "casting:Unmodelled='same_kind', order:Unmodelled='K', dtype:Unmodelled=None, subok:Ignored=True";
constexpr const char* one =
    "x:Tensor, /, out:Unmodelled=None, *, where:Unmodelled=True, casting:Unmodelled='same_kind', "
    "order:Unmodelled='K', dtype:Unmodelled=None, subok:Ignored=True";
constexpr const char* with_other = "self:Tensor, other:Tensor|float, /";

constexpr Entry entries[]{
    {"add", two, binary_function, Function::Add},
    {"subtract", two, binary_function, Function::Subtract},
    {"multiply", two, binary_function, Function::Multiply},
    {"divide true_divide", two, binary_function, Function::Divide},
    {"floor_divide", two, binary_function, Function::FloorDivide},
    {"mod remainder", two, binary_function, Function::Remainder},
    {"power", two, binary_function, Function::Power},
    {"maximum", two, binary_function, Function::Maximum},
    {"minimum", two, binary_function, Function::Minimum},
    {"equal", two, binary_function, Function::Equal},
    {"not_equal", two, binary_function, Function::NotEqual},
    {"less", two, binary_function, Function::Less},
    {"less_equal", two, binary_function, Function::LessEqual},
    {"greater", two, binary_function, Function::Greater},
    {"greater_equal", two, binary_function, Function::GreaterEqual},
    {"logical_and", two, logical, Function::And},
    {"logical_or", two, logical, Function::Or},
    {"logical_not", one, logical, Function::Invert},
    {"negative", one, unary_function, Function::Negate},
    {"abs absolute", one, unary_function, Function::Abs},
    {"floor", one, unary_function, Function::Floor},
    {"sqrt", one, unary_function, Function::Sqrt},
    {"exp", one, unary_function, Function::Exp},
    {"log", one, unary_function, Function::Log},
    {"isnan", one, classify, Function::NotEqual},
    {"isinf", one, classify, Function::Equal},
    {"where", "condition:Tensor, x:Tensor|float|None=None, y:Tensor|float|None=None, /", where_call},
    {"clip Tensor.clip",
     "a:Tensor, min|a_min:Tensor|float|None=None, max|a_max:Tensor|float|None=None, out:Unmodelled=None",
     clip},
    {"round around Tensor.round", "a:Tensor, decimals:int=0, out:Unmodelled=None", round_call},
    {"allclose", "a:Tensor, b:Tensor, rtol:float=0.00001, atol:float=0.00000001, equal_nan:bool=False -> Any",
     agree_as_bool},
    {"array_equal", "a1:Tensor, a2:Tensor, equal_nan:bool=False -> Any", agree_as_bool},
    {"Tensor.__rand__", with_other, binary_function, Function::And},
    {"Tensor.__ror__", with_other, binary_function, Function::Or},
    {"Tensor.__rxor__", with_other, binary_function, Function::Xor},
    {"Tensor.__iadd__", with_other, in_place, Function::Add},
    {"Tensor.__isub__", with_other, in_place, Function::Subtract},
    {"Tensor.__imul__", with_other, in_place, Function::Multiply},
    {"Tensor.__itruediv__", with_other, in_place, Function::Divide},
    {"Tensor.__ifloordiv__", with_other, in_place, Function::FloorDivide},
    {"Tensor.__imod__", with_other, in_place, Function::Remainder},
    {"Tensor.__ipow__", with_other, in_place, Function::Power},
    {"Tensor.__iand__", with_other, in_place, Function::And},
    {"Tensor.__ior__", with_other, in_place, Function::Or},
    {"Tensor.__ixor__", with_other, in_place, Function::Xor},
};

}  // namespace

const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::numpy
