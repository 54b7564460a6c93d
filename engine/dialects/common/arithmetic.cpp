#include "dialects/common/arithmetic.hpp"

#include <algorithm>
#include <cmath>

#include "dialects/common/checks.hpp"

namespace opscope {
namespace {

Value reflected_function(Args& args) {
  return args.dialect().arithmetic->binary(args, args.variant<Function>(), args[1], args[0]);
}

Value in_place_function(Args& args) {
  const Ref target = args.tensor(0);
  const Arithmetic& rules = *args.dialect().arithmetic;
  return args.in_place(
      target, rules.store(args, target, rules.binary(args, args.variant<Function>(), target, args[1])));
}

constexpr const char* two = "self:Tensor, other:Tensor|float, /";
constexpr const char* one = "self:Tensor, /";

constexpr Entry operators[]{
    {"Tensor.__add__", two, binary_function, Function::Add},
    {"Tensor.__sub__", two, binary_function, Function::Subtract},
    {"Tensor.__mul__", two, binary_function, Function::Multiply},
    {"Tensor.__truediv__", two, binary_function, Function::Divide},
    {"Tensor.__floordiv__", two, binary_function, Function::FloorDivide},
    {"Tensor.__mod__", two, binary_function, Function::Remainder},
    {"Tensor.__pow__", two, binary_function, Function::Power},
    {"Tensor.__and__", two, binary_function, Function::And},
    {"Tensor.__or__", two, binary_function, Function::Or},
    {"Tensor.__xor__", two, binary_function, Function::Xor},
    {"Tensor.__eq__", two, binary_function, Function::Equal},
    {"Tensor.__ne__", two, binary_function, Function::NotEqual},
    {"Tensor.__lt__", two, binary_function, Function::Less},
    {"Tensor.__le__", two, binary_function, Function::LessEqual},
    {"Tensor.__gt__", two, binary_function, Function::Greater},
    {"Tensor.__ge__", two, binary_function, Function::GreaterEqual},
    {"Tensor.__radd__", two, reflected_function, Function::Add},
    {"Tensor.__rsub__", two, reflected_function, Function::Subtract},
    {"Tensor.__rmul__", two, reflected_function, Function::Multiply},
    {"Tensor.__rtruediv__", two, reflected_function, Function::Divide},
    {"Tensor.__rfloordiv__", two, reflected_function, Function::FloorDivide},
    {"Tensor.__rmod__", two, reflected_function, Function::Remainder},
    {"Tensor.__rpow__", two, reflected_function, Function::Power},
    {"Tensor.__neg__", one, unary_function, Function::Negate},
    {"Tensor.__abs__", one, unary_function, Function::Abs},
    {"Tensor.__invert__", one, unary_function, Function::Invert},
};

constexpr Entry in_place_operators[]{
    {"Tensor.__iadd__", two, in_place_function, Function::Add},
    {"Tensor.__isub__", two, in_place_function, Function::Subtract},
    {"Tensor.__imul__", two, in_place_function, Function::Multiply},
    {"Tensor.__itruediv__", two, in_place_function, Function::Divide},
};

DType signed_integer(int bytes) {
  return bytes == 2 ? DType::Int16 : bytes == 4 ? DType::Int32 : bytes == 8 ? DType::Int64 : DType::Float64;
}

}  // namespace

const Table operator_table{Family::Support, packed<operators>};
const Table in_place_operator_table{Family::Support, packed<in_place_operators>};

Value binary_function(Args& args) {
  return args.dialect().arithmetic->binary(args, args.variant<Function>(), args[0], args[1]);
}

Value unary_function(Args& args) {
  return args.dialect().arithmetic->unary(args, args.variant<Function>(), args[0]);
}

Category category_of(DType dtype) {
  return is_float(dtype) ? Category::Float : dtype == DType::Bool ? Category::Bool : Category::Integer;
}

Category category_of(const Value& number) {
  return number.is_float() ? Category::Float : number.is_bool() ? Category::Bool : Category::Integer;
}

DType promote_by_category(DType a, DType b) {
  if (a > b) std::swap(a, b);
  if (a == DType::Float16 && b == DType::BFloat16) return DType::Float32;
  if (!is_unsigned(a) || !contains(dtypes::signed_integers, b) || byte_width(b) > byte_width(a)) return b;
  return signed_integer(2 * byte_width(a));
}

DType promote_by_value_range(DType a, DType b) {
  if (a > b) std::swap(a, b);
  if (!is_integer(a) || !is_float(b) || byte_width(b) > byte_width(a)) return promote_by_category(a, b);
  return byte_width(a) == 2 ? DType::Float32 : DType::Float64;
}

Overflow compiled_overflow(DType from, DType to) {
  return to == DType::UInt32 && from != DType::Float16 ? Overflow::ByLane : Overflow::Wrap;
}

Ref operand_as(Args& args, const Value& operand, DType dtype) {
  return operand.is_number() ? scalar(args.program(), dtype, operand.scalar())
                             : cast(args.to_tensor(operand, 1), dtype);
}

Ref broadcast_binary(const Elementwise& op, Ref left, Ref right, const char* error) {
  require_broadcast(left.shape(), right.shape(), error);
  return elementwise(op, {left, right});
}

Ref all_agree(Args& args, Ref a, Ref b, bool infinite_allowance) {
  using enum Function;
  Ref same = binary(Equal, a, b);
  if (args.flag("equal_nan"))
    same = binary(Or, same, binary(And, binary(NotEqual, a, a), binary(NotEqual, b, b)));
  if (args.has("rtol")) {
    const Ref wanted = cast(b, DType::Float64);
    const Ref allowed =
        binary(Add, binary(Multiply, unary(Abs, wanted), args.number("rtol")), args.number("atol"));
    const Ref distance = unary(Abs, binary(Subtract, cast(a, DType::Float64), wanted));
    // An infinite distance, less an infinite allowance, is NaN and so not close.
    same = binary(Or, same,
                  infinite_allowance ? binary(LessEqual, distance, allowed)
                                     : binary(LessEqual, binary(Subtract, distance, allowed), 0));
  }
  return reduce(same, Ints::range(0, same.rank()), {Reducer::Min});
}

int64_t range_length(const Scalar& start, const Scalar& stop, const Scalar& step,
                     const char* zero_step_error) {
  const double length = std::ceil((stop.real - start.real) / step.real);
  if (!std::isfinite(length))
    reject(zero_step_error, "range/no-end",
           {{"start", start.real}, {"stop", stop.real}, {"step", step.real}});
  return int64_t(std::clamp(length, -1.0, double(limits::shape_elements) + 1));
}

}  // namespace opscope
