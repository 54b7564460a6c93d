#include <cmath>

#include "dialects/torch/rules.hpp"

namespace opscope::torch {
namespace {

DType default_dtype(const Value& number) {
  return number.is_float() ? DType::Float32 : number.is_int() ? DType::Int64 : DType::Bool;
}

/// Tensors with axes outrank 0-d tensors, and those outrank Python numbers. The lower rank decides only if it
/// is of a higher category: a float among integers, or an integer among bools.
DType result_type(Args& a, const Value& left, const Value& right) {
  const auto standing = [&](const Value& operand) {
    return operand.is_number() ? 0 : a.to_tensor(operand, 1).rank() == 0 ? 1 : 2;
  };
  const auto dtype = [&](const Value& operand) {
    return operand.is_number() ? default_dtype(operand) : a.to_tensor(operand, 1).dtype();
  };
  if (standing(left) == standing(right)) return promote(dtype(left), dtype(right));
  const bool left_leads = standing(left) > standing(right);
  const DType higher = dtype(left_leads ? left : right);
  const DType lower = dtype(left_leads ? right : left);
  return category_of(lower) > category_of(higher) ? promote(higher, lower) : higher;
}

DTypes kernels_of(Function function) {
  switch (function) {
    case Function::Multiply:
    case Function::Divide:
    case Function::Equal:
    case Function::NotEqual:
      return dtypes::all;
    case Function::And:
    case Function::Or:
    case Function::Xor:
      return dtypes::all - dtypes::floats;
    case Function::Subtract:
    case Function::FloorDivide:
    case Function::Remainder:
    case Function::Power:
    case Function::Negate:
    case Function::Abs:
      return usual_numbers;
    default:
      return usual_dtypes;
  }
}

Ref converted(Args& a, const Value& operand, DType dtype) {
  return operand.is_tensor() ? cast_keeping_layout(a.ref(operand), dtype) : operand_as(a, operand, dtype);
}

Ref apply(Function function, const Refs& operands) {
  Elementwise op{function, runtime_error};
  op.overflow_crashes = function == Function::Divide;
  // The vector loop's fmod gives NaN where the quotient overflows float32 or float64.
  if (function == Function::Remainder && operands[0].dtype() != DType::Float16)
    op.overflow_quirk = "torch/depends-on-loop";
  return elementwise_keeping_layout(op, operands);
}

/// A 16-bit tensor is multiplied or divided by one number in float32, without rounding that number first.
bool scales_in_float32(const Args& a, Function function, const Value& factor, DType dtype) {
  if (!is_half(dtype) || function < Function::Multiply || function > Function::FloorDivide) return false;
  if (factor.is_number()) return !(factor.scalar().as(dtype) == factor.scalar());
  return factor.is_tensor() && a.ref(factor).size() == 1 && a.ref(factor).dtype() != dtype;
}

Ref combine(Args& a, Function function, const Value& left, const Value& right, DType dtype, DTypes kernels) {
  const DType wide = scales_in_float32(a, function, right, dtype) ? DType::Float32 : dtype;
  const Ref first = cast_keeping_layout(converted(a, left, dtype), wide);
  const Ref second = converted(a, right, wide);
  const Ints shape = require_broadcast(first.shape(), second.shape(), runtime_error);
  if (is_in_place(a)) require_storable(a.tensor(0), shape, dtype);
  require_kernel(a, dtype, kernels);
  const Ref result = apply(function, {first, second});
  return wide == dtype ? result : cast_keeping_layout(result, dtype);
}

bool holds_bools(const Args& a, const Value& operand) {
  return operand.is_bool() || (operand.is_tensor() && a.ref(operand).dtype() == DType::Bool);
}

Ref binary_rule(Args& a, Function function, const Value& left, const Value& right) {
  if (function == Function::Subtract && (holds_bools(a, left) || holds_bools(a, right)))
    require_kernel(a, DType::Bool, usual_numbers);
  DType dtype = result_type(a, left, right);
  if (function == Function::Divide && !is_float(dtype)) dtype = DType::Float32;
  // `number * x` is `x * number`, and `number / x` is `x.reciprocal() * number`.
  if (left.is_number() && function != Function::FloorDivide && scales_in_float32(a, function, left, dtype)) {
    const Value x =
        function == Function::Divide ? Value(combine(a, function, 1, right, dtype, dtypes::all)) : right;
    return combine(a, Function::Multiply, x, left, dtype, dtypes::all);
  }
  if (function == Function::Power && right.is_number()) {
    if (!is_float(dtype) && right.integer < 0) a.refuse_value(1, ">= 0", runtime_error);
    const Ref base = a.to_tensor(left, 0);
    // The powers 0 and 1 need no kernel.
    if (right.scalar() == 1) return copy_like(base, dtype, base);
    if (right.scalar() == 0)
      return copy_like(broadcast_to(scalar(a.program(), dtype, 1), base.shape()), dtype, base);
    if (right == 0.5 || right == -0.5) {
      const Ref root = apply(Function::Sqrt, {converted(a, left, dtype)});
      return right == 0.5 ? root : apply(Function::Divide, {scalar(a.program(), dtype, 1), root});
    }
    if (contains(usual_numbers - dtypes::full_floats, dtype)) checked(right.scalar(), dtype);
    // Only the vector loop rounds the exponent to float32, in which a large one is even.
    if (dtype == DType::Float32 && std::fabs(right.real) > 0x1p24 && std::fmod(right.real, 2) != 0)
      a.unspecified("torch/depends-on-loop");
  }
  const bool raises_number = function == Function::Power && left.is_number();
  const Ref result =
      combine(a, function, left, right, dtype,
              raises_number && !left.is_bool() && left.scalar() == 1 ? dtypes::all : kernels_of(function));
  return raises_number ? contiguous(result) : result;
}

Ref unary_rule(Args& a, Function function, const Value& operand) {
  const Ref x = a.to_tensor(operand, 0);
  if (function >= Function::Sqrt)
    return apply(function, {is_float(x.dtype()) ? x : cast_keeping_layout(x, DType::Float32)});
  if (function == Function::Invert) require_dtype(a, 0, x, dtypes::all - dtypes::floats, type_error);
  require_kernel(a, x.dtype(), kernels_of(function));
  return apply(function, {x});
}

Value finish(Args& a, Ref result) { return is_in_place(a) ? deliver(a, a.tensor(0), result) : result; }

Value binary_call(Args& a) { return finish(a, binary_rule(a, a.variant<Function>(), a[0], a[1])); }

Value compare(Args& a) { return binary_rule(a, a.variant<Function>(), a.tensor(0), a[1]); }

Value of_two_tensors(Args& a) { return binary_rule(a, a.variant<Function>(), a.tensor(0), a.tensor(1)); }

Value add_scaled(Args& a) {
  if (is_iterable(a, "alpha")) a.refuse_type("alpha", "int | float");
  const Scalar alpha = a.number("alpha");
  const bool is_refused_first =
      a.variant<Function>() == Function::Subtract && (holds_bools(a, a[0]) || holds_bools(a, a["other"]));
  if (!alpha.integral && !is_refused_first && !is_float(result_type(a, a[0], a["other"])))
    a.refuse_type("alpha", "int", runtime_error);
  const Ref plain = binary_rule(a, a.variant<Function>(), a[0], a["other"]);
  if (alpha == 1) return finish(a, plain);
  // Some loops fuse the product with the sum, so that it cannot overflow.
  const Ref scaled =
      elementwise({.function = Function::Multiply, .overflow_quirk = "torch/depends-on-loop"},
                  {operand_as(a, a["other"], plain.dtype()), scalar(a.program(), plain.dtype(), alpha)});
  return finish(a, copy_like(binary(a.variant<Function>(), operand_as(a, a[0], plain.dtype()), scaled),
                             plain.dtype(), plain));
}

Value divide(Args& a) {
  if (a.is_none("rounding_mode")) return binary_call(a);
  if (a.choice("rounding_mode", runtime_error) == 0)
    return finish(a, binary_rule(a, Function::FloorDivide, a[0], a[1]));
  const DType dtype = result_type(a, a[0], a[1]);
  const Ref quotient = combine(a, Function::Divide, a[0], a[1], dtype, usual_numbers);
  if (!is_float(dtype)) return finish(a, quotient);
  const Ref magnitude = unary(Function::Floor, unary(Function::Abs, quotient));
  const Ref truncated =
      where(binary(Function::Less, quotient, 0), unary(Function::Negate, magnitude), magnitude);
  return finish(a, copy_like(truncated, dtype, quotient));
}

Value relu(Args& a) {
  const Ref x = a.tensor("input");
  require_kernel(a, x.dtype(), usual_numbers);
  const Ref result = apply(Function::Maximum, {x, scalar(a.program(), x.dtype(), 0)});
  return a.flag("inplace") ? a.in_place(x, store(a, x, result)) : result;
}

Value identity(Args& a) { return a["input"]; }

Value choose(Args& a) {
  const Ref condition = a.tensor(0);
  const DType dtype = result_type(a, a[1], a[2]);
  for (const int side : {1, 2}) {
    if (a[side].is_number()) checked_fill(a[side].scalar(), dtype, 1);
  }
  require_dtype(a, 0, condition, DType::Bool | DType::UInt8, runtime_error);
  return apply(Function::Where,
               {converted(a, condition, DType::Bool), converted(a, a[1], dtype), converted(a, a[2], dtype)});
}

bool agree(Args& a, Ref x, Ref y) {
  return x.size() == 0 || y.size() == 0 || all_agree(a, x, y).peek().at_cell(0).real != 0;
}

Value equal(Args& a) {
  const Ref x = a.tensor(0);
  const Ref y = a.tensor(1);
  if (x.shape() != y.shape()) return false;
  const DType dtype = promote(x.dtype(), y.dtype());
  return agree(a, cast(x, dtype), cast(y, dtype));
}

Value all_close(Args& a) {
  require_same_dtype(a.tensor(0), a.tensor(1), runtime_error);
  require_broadcast(a.tensor(0).shape(), a.tensor(1).shape(), runtime_error);
  return agree(a, a.tensor(0), a.tensor(1));
}

constexpr const char* one = "input|x:Tensor, *, out:Unmodelled=None";
constexpr const char* two = "input|x:Tensor, other:Tensor|float, *, out:Unmodelled=None";
constexpr const char* scaled = "input|x:Tensor, other:Tensor|float, *, alpha:float=1, out:Unmodelled=None";
constexpr const char* deprecated_scaled = "input|x:Tensor, alpha:float, other:Tensor|float";
constexpr const char* tensors = "input|x:Tensor, other:Tensor, *, out:Unmodelled=None";

constexpr Entry entries[]{
    {"add Tensor.add Tensor.add_", scaled, add_scaled, Function::Add},
    {"sub Tensor.sub Tensor.sub_", scaled, add_scaled, Function::Subtract},
    {"add Tensor.add Tensor.add_", deprecated_scaled, add_scaled, Function::Add},
    {"sub Tensor.sub Tensor.sub_", deprecated_scaled, add_scaled, Function::Subtract},
    {"mul Tensor.mul Tensor.mul_", two, binary_call, Function::Multiply},
    {"div Tensor.div Tensor.div_",
     "input|x:Tensor, other:Tensor|float, *, rounding_mode:'floor'|'trunc'|None=None, out:Unmodelled=None",
     divide, Function::Divide},
    {"pow Tensor.pow", "input|x:Tensor, exponent:Tensor|float, *, out:Unmodelled=None", binary_call,
     Function::Power},
    {"eq Tensor.eq", two, compare, Function::Equal},
    {"ne Tensor.ne", two, compare, Function::NotEqual},
    {"lt Tensor.lt", two, compare, Function::Less},
    {"le Tensor.le", two, compare, Function::LessEqual},
    {"gt Tensor.gt", two, compare, Function::Greater},
    {"ge Tensor.ge", two, compare, Function::GreaterEqual},
    {"maximum Tensor.maximum max Tensor.max", tensors, of_two_tensors, Function::Maximum},
    {"minimum Tensor.minimum min Tensor.min", tensors, of_two_tensors, Function::Minimum},
    {"neg Tensor.neg", one, unary_function, Function::Negate},
    {"abs Tensor.abs", one, unary_function, Function::Abs},
    {"sqrt Tensor.sqrt", one, unary_function, Function::Sqrt},
    {"exp Tensor.exp", one, unary_function, Function::Exp},
    {"log Tensor.log", one, unary_function, Function::Log},
    {"relu Tensor.relu", "input|x:Tensor", relu},
    {"nn.functional.relu", "input:Tensor, inplace:bool=False", relu},
    {"nn.ReLU", "inplace:bool=False; input:Tensor", relu},
    {"nn.Identity", "*args:Any, **kwargs:Any; input:Tensor", identity},
    {"where", "condition:Tensor, input|x:Tensor|float, other:Tensor|float, *, out:Unmodelled=None", choose},
    {"where", "condition:Unmodelled", choose},
    {"equal Tensor.equal", "input|x:Tensor, other:Tensor -> Any", equal},
    {"allclose Tensor.allclose",
     "input|x:Tensor, other:Tensor, rtol:float=0.00001, atol:float=0.00000001, equal_nan:bool=False -> Any",
     all_close},
};

}  // namespace

const Arithmetic arithmetic{binary_rule, unary_rule, store};
const Table arithmetic_table{Family::Support, packed<entries>};

}  // namespace opscope::torch
