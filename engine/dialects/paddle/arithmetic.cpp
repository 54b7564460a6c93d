#include <cmath>
#include <limits>

#include "dialects/common/literals.hpp"
#include "dialects/paddle/paddle.hpp"

namespace opscope::paddle {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Some kernels take 32 bytes at a time by a shortcut, which gives `wrong` where x holds `value`.
/// The cells left over at the end are right.
Ref with_vector_fault(Ref x, Ref result, const char* rule, double value, const Scalar& wrong) {
  const int64_t vectorised = x.size() - x.size() % (32 / byte_width(x.dtype()));
  if (vectorised == 0) return result;
  x.program().value_quirks.push_back({rule, value, false, x});
  Ref hit = binary(Function::Equal, x, value);
  if (vectorised < x.size()) {
    const Ref cells = reshape(sequence(x.program(), DType::Int64, x.size()), x.shape());
    hit = binary(Function::And, hit, binary(Function::Less, cells, vectorised));
  }
  return where(hit, scalar(x.program(), x.dtype(), wrong), result);
}

/// `result` is x to the power of a Python number.
Ref with_power_fault(Ref x, Ref result, double exponent) {
  if (!is_float(x.dtype()) || exponent == 1 || std::abs(std::fmod(exponent, 2)) != 1) return result;
  return with_vector_fault(x, result, "paddle/odd-power-loses-sign", exponent > 0 ? -infinity : 0.0,
                           infinity);
}

DTypes kernels_of(Function function) {
  switch (function) {
    case Function::Add:
    case Function::Divide:
      return every_dtype - dtypes::halves;
    case Function::Subtract:
      return usual_dtypes | DType::Int16 | DType::BFloat16;
    case Function::Multiply:
      return usual_dtypes | DType::Bool | DType::BFloat16;
    case Function::FloorDivide:
      return every_dtype - DType::Bool;
    case Function::Power:
    case Function::Maximum:
    case Function::Minimum:
      return usual_dtypes | DType::BFloat16;
    case Function::Remainder:
    case Function::Abs:
      return usual_dtypes;
    default:
      return is_bitwise(function) ? every_dtype - dtypes::floats : every_dtype;
  }
}

/// Only floats mix. Most operators also take a 0-d tensor of any dtype, which yields within its category.
DType promoted(Function function, Ref a, Ref b) {
  const bool takes_scalars =
      function != Function::Where && function != Function::Maximum && function != Function::Minimum;
  const bool has_scalar = takes_scalars && (a.rank() == 0 || b.rank() == 0);
  const bool mixes = has_scalar ? !is_wide_unsigned(a.dtype()) && !is_wide_unsigned(b.dtype())
                                : is_float(a.dtype()) && is_float(b.dtype());
  if (a.dtype() != b.dtype() && !mixes)
    reject(type_error, "paddle/no-promotion", {{"first", a.dtype()}, {"second", b.dtype()}});
  const bool scalar_yields = has_scalar && a.rank() != b.rank() && function != Function::FloorDivide &&
                             category_of(a.dtype()) == category_of(b.dtype());
  return scalar_yields ? (a.rank() == 0 ? b : a).dtype() : promote_by_category(a.dtype(), b.dtype());
}

/// Two integer tensors are raised in float64, so an overflow gives the lowest integer.
Ref integer_power(Ref a, Ref b) {
  // Zero to a negative power is zero.
  const Ref exponent = where(a, b, cast(binary(Function::NotEqual, b, 0), b.dtype()));
  return cast(binary(Function::Power, cast(a, DType::Float64), cast(exponent, DType::Float64)), a.dtype());
}

Ref combine(Args& args, Function function, Ref a, Ref b, DTypes kernels) {
  DType dtype = is_bitwise(function) ? b.dtype() : promoted(function, a, b);
  if (is_bitwise(function)) {
    require_kernel(args, 1, b, kernels);
    if (a.size() > 0 && b.size() > 0) require_same_dtype(a, b, value_error);
  }
  if (function == Function::Divide && is_integer(dtype) && !is_wide_unsigned(dtype)) dtype = DType::Float32;
  a = cast(a, dtype);
  b = cast(b, dtype);
  require_kernel(args, 0, a, kernels);
  const Ints shape = require_broadcast(a.shape(), b.shape(), value_error);
  if (function == Function::Power && is_integer(dtype) && kernels != usual_dtypes) return integer_power(a, b);
  Elementwise op{function, "EnforceNotMet"};
  op.overflow_crashes = function == Function::FloorDivide || function == Function::Remainder;
  // The loops for a divisor with more axes than the dividend do not look for a zero, floor division apart.
  if (a.rank() < b.rank() && !is_float(dtype) && shape.product() > 0) {
    if (function == Function::Divide) return copy(broadcast_to(a, shape));
    if (function == Function::Remainder) {
      args.program().value_quirks.push_back({"paddle/remainder-by-zero", 0, true, b});
      op.zero_division_error = nullptr;
    }
  }
  return elementwise(op, {a, b});
}

bool holds_lowest(Ref x) {
  if (!contains(dtypes::indices, x.dtype())) return false;
  return reduce(x, Ints::range(0, x.rank()), {Reducer::Min}).peek().at_cell(0) == Scalar::lowest(x.dtype());
}

/// Paddle reads an int past int64 as -1, and raises Python's error only after the call.
Scalar as_long(const Value& number) {
  if (is_past_int64(number)) reject("SystemError", "literal/past-int64");
  return number.scalar();
}

/// Some kernels are handed a Python int as a float, and convert it back.
Scalar rounded_through(const Args& args, DType real, const Scalar& number, DType dtype) {
  if (is_float(dtype)) return number;
  const Scalar taken = number.as(real).as(dtype);
  if (!(taken == number.as(dtype))) args.quirk("paddle/int-passes-through-float", {{"dtype", real}});
  return taken;
}

/// The loop for an integer power never ends on a negative exponent, which a large one may have become.
Scalar exponent_for(const Args& args, const Scalar& number, DType dtype) {
  const Scalar taken = rounded_through(args, DType::Float32, number, dtype);
  if (contains(dtypes::indices, dtype) && taken.integer < 0)
    args.unspecified("paddle/negative-integer-power");
  return taken;
}

/// An operator with a Python number on one side. Four of them skip their own kernel for `scale`, which every
/// dtype has.
Ref with_number(Args& args, Function function, Ref x, const Value& number, bool number_first) {
  if (is_bitwise(function)) args.refuse_type(1, "Tensor");
  const bool is_true_division = function == Function::Divide;
  if (is_true_division && !number_first && !number.is_bool())
    require_dtype(args, 0, x, every_dtype, "OSError");
  supported(x);
  if (!is_float(x.dtype()) && (number.is_float() || (is_true_division && number.is_int())))
    x = cast(x, DType::Float32);
  if (x.dtype() == DType::Bool && number.is_int()) x = cast(x, DType::Int64);
  DTypes kernels = kernels_of(function);
  const bool scales =
      function <= Function::Divide && !number.is_bool() && !(is_true_division && number_first);
  if (scales) kernels = every_dtype;
  Scalar value = number.scalar();
  if (scales) value = rounded_through(args, DType::Float64, value, x.dtype());
  const bool is_exponent = function == Function::Power && !number_first;
  if (is_exponent && !number.is_bool()) {
    kernels = usual_dtypes;
    value = exponent_for(args, value, x.dtype());
  }
  Ref other = scalar(args.program(), x.dtype(), value);
  if (x.rank() == 0 && (function == Function::FloorDivide || (is_exponent && number.is_bool()))) {
    args.quirk("paddle/scalar-gains-axis");
    other = unsqueeze(other, {0});
  }
  // As a dividend the number has x's axes, and so gets the loop that checks for zero.
  const bool is_dividend =
      number_first && !is_float(x.dtype()) && (is_true_division || function == Function::Remainder);
  if (is_dividend) other = broadcast_to(other, x.shape());
  const Ref result = combine(args, function, number_first ? other : x, number_first ? x : other, kernels);
  if (!scales && !is_exponent && is_past_int64(number)) {
    const bool divides_by_it =
        !number_first && (function == Function::FloorDivide || function == Function::Remainder);
    if (divides_by_it && holds_lowest(x)) return undefined_result(args, result);
    as_long(number);
  }
  return is_exponent ? with_power_fault(x, result, number.scalar().real) : result;
}

Ref binary_op(Args& args, Function function, const Value& left, const Value& right) {
  if (args.callee().ends_with("__") && (left.is_number() || right.is_number()))
    return with_number(args, function, args.tensor(0), args[1], left.is_number());
  const Ref a = args.to_tensor(left, 0);
  if (right.is_number() && function == Function::Power) {
    require_kernel(args, 0, a, usual_dtypes);
    return with_power_fault(a, binary(function, a, exponent_for(args, as_long(right), a.dtype())),
                            right.scalar().real);
  }
  Ref b;
  if (right.is_number() && function == Function::FloorDivide)
    b = literal_tensor(args, right);
  else if (right.is_number() && (function == Function::Remainder || function == Function::Equal))
    b = supported(scalar(args.program(), a.dtype(), right.scalar()));
  else
    b = args.to_tensor(right, 1);
  if (args.has("alpha") && args["alpha"] != Value(1)) b = scaled(args, b, args["alpha"]);
  if (right.is_number()) as_long(right);
  return combine(args, function, a, b, kernels_of(function));
}

Ref unary_op(Args& args, Function function, const Value& operand) {
  const Ref x = args.to_tensor(operand, 0);
  require_kernel(args, 0, x, kernels_of(function));
  return function == Function::Negate && x.dtype() == DType::Bool ? copy(x) : unary(function, x);
}

Value float_function(Args& args) {
  const auto function = args.variant<Function>();
  DTypes kernels = usual_dtypes | (function == Function::Exp ? only(DType::Float16) : dtypes::halves);
  if (function == Function::Sqrt) kernels = every_dtype - dtypes::halves - DType::Bool;
  const Ref x = kernel_input(args, 0, kernels);
  if (function == Function::Sqrt && x.dtype() == DType::Float32)
    return with_vector_fault(x, unary(function, x), "paddle/root-of-infinity", infinity, Scalar::nan());
  return unary(function, is_float(x.dtype()) ? x : cast(x, DType::Float32));
}

/// NaN is not above zero, so it becomes zero too.
Value relu(Args& args) {
  const Ref x = kernel_input(args, 0, dtypes::full_floats);
  return where(binary(Function::Greater, x, 0), x, scalar(args.program(), x.dtype(), 0));
}

Value where_call(Args& args) {
  if (args.is_none(1) && args.is_none(2)) unmodelled("call/unmodelled-argument", {{"argument", "x=None"}});
  const auto branch = [&](int key) {
    return args[key].is_number() ? literal_tensor(args, args[key]) : args.tensor(key);
  };
  const Ref condition = args.tensor(0);
  require_dtype(args, 0, condition, only(DType::Bool), value_error);
  const Ref a = branch(1);
  const Ref b = branch(2);
  const Ints shape =
      require_broadcast(require_broadcast(a.shape(), b.shape(), value_error), condition.shape(), value_error);
  for (const Ref operand : {a, b}) {
    if (operand.shape() != shape) supported(operand);
  }
  const DType dtype = promoted(Function::Where, a, b);
  const Ref result = where(condition, cast(a, dtype), cast(b, dtype));
  require_kernel(args, 1, result, usual_dtypes | DType::Bool);
  return result;
}

Value agree(Args& args) {
  const Ref a = args.tensor(0);
  const Ref b = args.tensor(1);
  kernel_input(args, args.has("rtol") ? 0 : 1, usual_dtypes | DType::Bool);
  if (args.has("rtol") && a.size() + b.size() == 0) return scalar(args.program(), DType::Bool, true);
  if (args.has("rtol")) require_same_shape(a.shape(), b.shape(), runtime_error);
  if (a.shape() != b.shape() || a.size() == 0)
    return scalar(args.program(), DType::Bool, a.shape() == b.shape());
  require_same_dtype(a, b, value_error);
  return all_agree(args, a, b, true);
}

#define END "name:Ignored=None, *, out:Unmodelled=None"
#define TWO "x|input:Tensor, y|other:Tensor, " END

constexpr const char* native_one = "@native x|input:Tensor, " END;
constexpr const char* native_two = "@native " TWO;

constexpr Entry entries[]{
    {"add Tensor.add", TWO ", alpha:float=1", binary_function, Function::Add},
    {"subtract sub Tensor.subtract Tensor.sub", TWO ", alpha:float=1", binary_function, Function::Subtract},
    {"multiply Tensor.multiply", native_two, binary_function, Function::Multiply},
    {"divide div Tensor.divide Tensor.div", TWO ", rounding_mode:Unmodelled=None", binary_function,
     Function::Divide},
    {"floor_divide Tensor.floor_divide", TWO, binary_function, Function::FloorDivide},
    {"remainder mod Tensor.remainder Tensor.mod", TWO, binary_function, Function::Remainder},
    {"pow Tensor.pow", "x|input:Tensor, y|exponent:Tensor|float, " END, binary_function, Function::Power},
    {"maximum Tensor.maximum", native_two, binary_function, Function::Maximum},
    {"minimum Tensor.minimum", native_two, binary_function, Function::Minimum},
    {"equal Tensor.equal", TWO, binary_function, Function::Equal},
    {"not_equal Tensor.not_equal", TWO, binary_function, Function::NotEqual},
    {"less_than Tensor.less_than", TWO, binary_function, Function::Less},
    {"less_equal Tensor.less_equal", TWO, binary_function, Function::LessEqual},
    {"greater_than Tensor.greater_than", native_two, binary_function, Function::Greater},
    {"greater_equal Tensor.greater_equal", TWO, binary_function, Function::GreaterEqual},
    {"allclose Tensor.allclose",
     "x:Tensor, y:Tensor, rtol:float=0.00001, atol:float=0.00000001, equal_nan:bool=False, name:Ignored=None",
     agree},
    {"equal_all Tensor.equal_all", "x:Tensor, y:Tensor, name:Ignored=None", agree},
    {"neg Tensor.neg", "x:Tensor, name:Ignored=None", unary_function, Function::Negate},
    {"abs Tensor.abs", native_one, unary_function, Function::Abs},
    {"sqrt Tensor.sqrt", native_one, float_function, Function::Sqrt},
    {"exp Tensor.exp", native_one, float_function, Function::Exp},
    {"log Tensor.log", native_one, float_function, Function::Log},
    {"nn.functional.relu", "x|input:Tensor, name:Ignored=None", relu},
    {"nn.ReLU", "name:Ignored=None; x|input:Tensor", relu},
    {"where Tensor.where",
     "condition:Tensor, x|input:Tensor|float|None=None, y|other:Tensor|float|None=None, " END, where_call},
};

}  // namespace

Ref scaled(Args& args, Ref x, const Value& factor) {
  if (!factor.is_number()) args.refuse_type("alpha", "int | float", type_error);
  return with_number(args, Function::Multiply, x, factor, false);
}

const Arithmetic arithmetic{binary_op, unary_op};
const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::paddle
