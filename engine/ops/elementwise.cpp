#include "ops/elementwise.hpp"

#include <array>
#include <cmath>

#include "kernels/convert.hpp"
#include "kernels/rows.hpp"
#include "ops/program.hpp"

namespace opscope {
namespace {

double by_rounded_quotient(Function function, double a, double b) {
  const double whole = std::floor(a / b);
  if (function == Function::FloorDivide) return whole;
  // Apart, so that no compiler fuses the product with the difference.
  const double taken = whole * b;
  const double rest = a - taken;
  return std::fabs(rest) > 1e-9 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double divided(const Elementwise& op, double a, double b) {
  return op.flushes_reciprocal && std::fabs(b) > 0x1p126 ? a * (0 / b) : a / b;
}

double apply(const Elementwise& op, double a, double b, DType /*dtype*/) {
  if (op.rounds_quotient) return by_rounded_quotient(op.function, a, b);
  switch (op.function) {
    case Function::Add:
      return a + b;
    case Function::Subtract:
      return a - b;
    case Function::Multiply:
      return a * b;
    case Function::Divide:
      return divided(op, a, b);
    case Function::Remainder: {
      const double rest = std::fmod(a, b);
      return rest == 0 ? std::copysign(0.0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
    }
    case Function::FloorDivide: {
      // Through the exact remainder, as Python does: 1 // 0.1 is 9, although 1 / 0.1 rounds to 10.
      if (b == 0) return a / b;
      const double rest = std::fmod(a, b);
      const double quotient =
          std::nearbyint(divided(op, a - rest, b)) - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
      return quotient == 0 ? std::copysign(0.0, a / b) : quotient;
    }
    case Function::Power:
      // JavaScript's pow, which the WebAssembly build calls, gives NaN for these two.
      return a == 1 || (a == -1 && std::isinf(b)) ? 1 : std::pow(a, b);
    case Function::Maximum:
      return a > b || a != a ? a : b;
    case Function::Minimum:
      return a < b || a != a ? a : b;
    case Function::Equal:
      return a == b;
    case Function::NotEqual:
      return a != b;
    case Function::Less:
      return a < b;
    case Function::LessEqual:
      return a <= b;
    case Function::Greater:
      return a > b;
    case Function::GreaterEqual:
      return a >= b;
    case Function::Negate:
      return -a;
    case Function::Abs:
      return std::fabs(a);
    case Function::Floor:
      return std::floor(a);
    case Function::Sqrt:
      return std::sqrt(a);
    case Function::Exp:
      return std::exp(a);
    default:
      return std::log(a);
  }
}

int64_t divide(const Elementwise& op, int64_t a, int64_t b, DType dtype) {
  const bool remainder = op.function == Function::Remainder;
  if (b == 0 && op.zero_division_error != nullptr)
    reject(op.zero_division_error, "arithmetic/division-by-zero");
  if (b == 0) return 0;
  if (op.rounds_quotient) {
    const auto real = [&](int64_t bits) { return Scalar(bits).as(dtype).real; };
    return Scalar(by_rounded_quotient(op.function, real(a), real(b))).as(dtype).integer;
  }
  if (dtype == DType::UInt64)
    return int64_t(remainder ? uint64_t(a) % uint64_t(b) : uint64_t(a) / uint64_t(b));
  if (b == -1) return remainder ? 0 : int64_t(0 - uint64_t(a));
  const bool rounds_down = op.function != Function::Divide && a % b != 0 && (a < 0) != (b < 0);
  return remainder ? a % b + (rounds_down ? b : 0) : a / b - (rounds_down ? 1 : 0);
}

int64_t power(int64_t base, int64_t exponent, DType dtype) {
  if (exponent < 0 && !is_unsigned(dtype) && base != 1 && base != -1) return 0;
  uint64_t result = 1;
  for (auto square = uint64_t(base), bits = uint64_t(exponent); bits != 0; bits >>= 1, square *= square) {
    if ((bits & 1) != 0) result *= square;
  }
  return int64_t(result);
}

int64_t apply(const Elementwise& op, int64_t a, int64_t b, DType dtype) {
  const bool less = dtype == DType::UInt64 ? uint64_t(a) < uint64_t(b) : a < b;
  switch (op.function) {
    case Function::Add:
      return int64_t(uint64_t(a) + uint64_t(b));
    case Function::Subtract:
      return int64_t(uint64_t(a) - uint64_t(b));
    case Function::Multiply:
      return int64_t(uint64_t(a) * uint64_t(b));
    case Function::Divide:
    case Function::FloorDivide:
    case Function::Remainder:
      return divide(op, a, b, dtype);
    case Function::Power:
      if (b < 0 && !is_unsigned(dtype) && op.negative_power_error != nullptr)
        reject(op.negative_power_error, "arithmetic/negative-power", {{"exponent", b}});
      return power(a, b, dtype);
    case Function::Maximum:
      return less ? b : a;
    case Function::Minimum:
      return less ? a : b;
    case Function::And:
      return a & b;
    case Function::Or:
      return a | b;
    case Function::Xor:
      return a ^ b;
    case Function::Equal:
      return a == b;
    case Function::NotEqual:
      return a != b;
    case Function::Less:
      return less;
    case Function::LessEqual:
      return less || a == b;
    case Function::Greater:
      return !less && a != b;
    case Function::GreaterEqual:
      return !less;
    case Function::Negate:
      return int64_t(0 - uint64_t(a));
    case Function::Abs:
      return a < 0 && !is_unsigned(dtype) ? int64_t(0 - uint64_t(a)) : a;
    case Function::Invert:
      return dtype == DType::Bool ? a ^ 1 : ~a;
    default:
      return a;
  }
}

// What the policies make of a cell's plain result.
double checked(const Elementwise& op, double a, double b, double result, const Tensor& out) {
  if (op.overflow_quirk != nullptr && std::isfinite(a) && std::isfinite(b) && b != 0 &&
      std::fabs(op.function == Function::Multiply ? result : a / b) > Scalar::highest(out.dtype).real)
    out.storage->unspecified = true;
  if (!op.flushes_subnormals) return result;
  return std::fabs(result) < (out.dtype == DType::Float64 ? 0x1p-1022 : 0x1p-126) ? result * 0 : result;
}

int64_t checked(const Elementwise& op, int64_t a, int64_t b, int64_t result, const Tensor& out) {
  if (op.overflow_crashes && b == -1 && contains(dtypes::indices, out.dtype) &&
      a == Scalar::lowest(out.dtype).integer)
    out.storage->unspecified = true;
  return result;
}

template <class Wide>
void compute_in(const Elementwise& op, const Work& work) {
  // An op of fewer than three operands repeats its last.
  const auto operand = [&](int index) { return &work.inputs[std::min(index, work.inputs.size() - 1)]; };
  std::array<std::array<Wide, kernels::wide_block>, 3> blocks;
  auto& [a, b, c] = blocks;
  const Wide* second = work.inputs.size() > 1 ? b.data() : a.data();
  const DType dtype = operand(2)->dtype;
  for (kernels::Rows rows({operand(0), operand(1), operand(2), &work.output}); rows.next();) {
    for (ptrdiff_t start = 0; start < rows.length; start += kernels::wide_block) {
      const ptrdiff_t count = std::min(kernels::wide_block, rows.length - start);
      for (int k = 0; k < work.inputs.size(); ++k) {
        kernels::widen(blocks[k].data(), operand(k)->dtype, rows.data[k] + start * rows.step[k], rows.step[k],
                       count);
      }
      for (ptrdiff_t i = 0; i < count; ++i) {
        a[i] = op.function == Function::Where
                   ? (a[i] != 0 ? b[i] : c[i])
                   : checked(op, a[i], second[i], apply(op, a[i], second[i], dtype), work.output);
      }
      kernels::narrow(work.output.dtype, rows.data[3] + start * rows.step[3], rows.step[3], a.data(), count);
    }
  }
}

}  // namespace

const char* name_of(Function function) {
  static constexpr std::array names{
      "add",     "subtract",      "multiply", "divide", "floor_divide", "remainder", "power", "maximum",
      "minimum", "and",           "or",       "xor",    "equal",        "not_equal", "less",  "less_equal",
      "greater", "greater_equal", "negate",   "abs",    "invert",       "floor",     "sqrt",  "exp",
      "log",     "where"};
  return names[size_t(function)];
}

Ref elementwise(const Elementwise& op, const Refs& operands) {
  const DType dtype = operands.back().dtype();
  expect(operands[op.function == Function::Where ? 1 : 0].dtype() == dtype, "operands share a dtype");
  const bool needs_float = op.function >= Function::Sqrt && op.function <= Function::Log;
  expect(is_float(dtype) ? !is_bitwise(op.function) : !needs_float, "the function is defined for the dtype");
  Ints shape;
  for (const Ref operand : operands) {
    const std::optional<Ints> both = broadcast_shapes(shape, operand.shape());
    expect(both.has_value(), "the shapes broadcast");
    shape = both.value_or(shape);
  }
  Refs inputs;
  for (const Ref operand : operands) inputs.push_back(broadcast_to(operand, shape));
  return inputs[0].program().add(op, inputs, is_comparison(op.function) ? DType::Bool : dtype, shape);
}

Ref unary(Function function, Ref x) { return elementwise({function}, {x}); }

Ref binary(Function function, Ref a, Ref b) { return elementwise({function}, {a, b}); }

Ref binary(Function function, Ref a, const Scalar& b) {
  return binary(function, a, scalar(a.program(), a.dtype(), b));
}

Ref where(Ref condition, Ref a, Ref b) {
  return elementwise({Function::Where}, {cast(condition, DType::Bool), a, b});
}

void trace(const Elementwise& /*op*/, const Cell& cell, Trace& out) {
  for (int input = 0; input < cell.inputs.size(); ++input) out.add({input, cell.position});
}

void compute(const Elementwise& op, const Work& work) {
  if (is_float(work.inputs[work.inputs.size() - 1].dtype))
    compute_in<double>(op, work);
  else
    compute_in<int64_t>(op, work);
}

}  // namespace opscope
