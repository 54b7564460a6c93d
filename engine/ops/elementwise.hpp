#pragma once

#include <concepts>

#include "ops/ref.hpp"
#include "ops/trace.hpp"

namespace opscope {

enum class Function : uint8_t {
  // Two operands.
  Add,
  Subtract,
  Multiply,
  /// In integers it truncates.
  Divide,
  FloorDivide,
  /// With the divisor's sign, as in Python.
  Remainder,
  Power,
  /// Either operand's NaN is kept.
  Maximum,
  Minimum,
  /// Bitwise.
  And,
  Or,
  Xor,
  // Two operands, to bool.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  // One operand.
  Negate,
  Abs,
  /// Bitwise; logical on bool.
  Invert,
  Floor,
  Sqrt,
  Exp,
  Log,
  /// Operands: a bool condition, the value where it holds, the value elsewhere.
  Where,
};

constexpr bool is_comparison(Function f) { return f >= Function::Equal && f <= Function::GreaterEqual; }
constexpr bool is_bitwise(Function f) {
  return (f >= Function::And && f <= Function::Xor) || f == Function::Invert;
}
const char* name_of(Function function);

/// The operands broadcast against each other, and share one dtype: promotion is the dialect's rule.
struct Elementwise {
  Function function = Function::Add;
  /// The exception class for an integer division by zero. Without one the result is 0.
  const char* zero_division_error = nullptr;
  /// The exception class for a negative integer exponent. Without one the result is cut towards 0.
  const char* negative_power_error = nullptr;
  /// A float result below the least normal number becomes a zero of its sign.
  bool flushes_subnormals = false;
  /// Dividing the lowest int32 or int64 by -1 ends the real process, so the result is unspecified.
  bool overflow_crashes = false;
  /// FloorDivide and Remainder start from the quotient as float64 rounds it, in integers too.
  bool rounds_quotient = false;
  /// A float division multiplies by the reciprocal, which is 0 where it would be subnormal in float32.
  bool flushes_reciprocal = false;
  /// The quirk of a product, or of a remainder's quotient, that overflows. The result is then unspecified.
  const char* overflow_quirk = nullptr;
};

Ref elementwise(const Elementwise& op, const Refs& operands);
Ref unary(Function function, Ref x);
Ref binary(Function function, Ref a, Ref b);
/// With a number, in a's dtype.
Ref binary(Function function, Ref a, const Scalar& b);
/// The same, with the scalar made here and not at each of many callers.
[[gnu::noinline]] Ref binary(Function function, Ref a, std::integral auto b) {
  return binary(function, a, Scalar(b));
}
Ref where(Ref condition, Ref a, Ref b);

void trace(const Elementwise& op, const Cell& cell, Trace& out);
void compute(const Elementwise& op, const Work& work);

}  // namespace opscope
