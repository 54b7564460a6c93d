#include <utility>

#include "port/recipes.hpp"

namespace opscope::port {
namespace {

Refs by_other_functions(const Node& node, const Refs& in) {
  const auto* op = node.as<Elementwise>();
  if (op == nullptr) return {};
  const Ref a = in[0];
  const Ref b = in.back();
  const DType dtype = b.dtype();
  const auto is_zero = [](Ref x) { return binary(Function::Equal, cast(x, DType::Int32), 0); };
  switch (op->function) {
    case Function::NotEqual:
      return {unary(Function::Invert, binary(Function::Equal, a, b))};
    case Function::Negate:
      return {binary(Function::Multiply, a, -1)};
    case Function::Invert:
      return {dtype == DType::Bool ? is_zero(a) : binary(Function::Subtract, broadcast_number(a, -1), a)};
    case Function::Floor:
      return {is_float(dtype) ? binary(Function::FloorDivide, a, 1) : a};
    case Function::Abs:
      return {is_unsigned(dtype) || dtype == DType::Bool
                  ? a
                  : binary(Function::Maximum, a, unary(Function::Negate, a))};
    case Function::Maximum:
    case Function::Minimum: {
      const Ref first_wins =
          binary(op->function == Function::Maximum ? Function::Greater : Function::Less, a, b);
      return {where(
          is_float(dtype) ? binary(Function::Or, first_wins, binary(Function::NotEqual, a, a)) : first_wins,
          a, b)};
    }
    case Function::FloorDivide:
      if (is_float(dtype)) return {unary(Function::Floor, binary(Function::Divide, a, b))};
      return {binary(Function::Divide, binary(Function::Subtract, a, binary(Function::Remainder, a, b)), b)};
    case Function::Remainder:
      return {
          binary(Function::Subtract, a, binary(Function::Multiply, binary(Function::FloorDivide, a, b), b))};
    case Function::Divide:
      return is_float(dtype) ? Refs{} : through_dtype(node, in, DType::Float64);
    case Function::And:
    case Function::Or:
    case Function::Xor:
      if (dtype != DType::Bool) return {};
      if (op->function == Function::Xor) return {where(a, unary(Function::Invert, b), b)};
      return {op->function == Function::And ? where(a, b, a) : where(a, a, b)};
    default:
      return {};
  }
}

/// An integer division whose result for a divisor of zero is zero.
Refs with_safe_divisor(const Node& node, const Refs& in) {
  const auto* op = node.as<Elementwise>();
  const bool divides =
      op != nullptr && op->function >= Function::Divide && op->function <= Function::Remainder;
  if (!divides || is_float(node.layout.dtype) || op->zero_division_error != nullptr) return {};
  const Ref is_zero = binary(Function::Equal, in[1], 0);
  const Ref result =
      elementwise({op->function, runtime_error}, {in[0], where(is_zero, broadcast_number(in[1], 1), in[1])});
  return {where(is_zero, broadcast_number(result, 0), result)};
}

/// The first or last position that holds the extreme, or a NaN.
Refs position_of_extreme(const Node& node, const Refs& in) {
  const auto* op = node.as<Reduce>();
  if (op == nullptr || op->reduction.reducer < Reducer::ArgMax || op->axes.size() != 1) return {};
  const Ref x = in[0];
  const bool last = op->reduction.tie == TieRule::Last;
  const Ref extreme = reduce(
      x, op->axes, {op->reduction.picks_largest() ? Reducer::Max : Reducer::Min, op->reduction.nan}, true);
  Ref holds = binary(Function::Equal, x, extreme);
  if (is_float(x.dtype()) && op->reduction.nan == NanRule::Propagate)
    holds = binary(Function::Or, holds, binary(Function::NotEqual, x, x));
  const Ref positions = positions_along(x.program(), x.shape(), op->axes[0]);
  return {reduce(where(holds, positions, broadcast_number(positions, last ? 0 : x.dim(op->axes[0]) - 1)),
                 op->axes, {last ? Reducer::Max : Reducer::Min})};
}

Refs over_one_axis(const Node& node, const Refs& in) {
  const auto* op = node.as<Reduce>();
  if (op == nullptr || op->axes.size() == 1) return {};
  const Ref x = permute(in[0], Ints::range(0, in[0].rank()).without(op->axes) + op->axes);
  return {reduce(reshape(x, node.layout.shape + Ints{in[0].shape().pick(op->axes).product()}),
                 {node.layout.rank()}, op->reduction)};
}

Refs mean_from_sum(const Node& node, const Refs& in) {
  const auto* op = node.as<Reduce>();
  if (op == nullptr || op->reduction.reducer != Reducer::Mean) return {};
  return {binary(Function::Divide, reduce(in[0], op->axes, {Reducer::Sum}),
                 in[0].shape().pick(op->axes).product())};
}

/// What a reduction's loop does with one more value, down to the comparison that decides about NaN.
Ref with_next(const Reduction& reduction, Ref best, Ref next) {
  if (!reduction.picks() || reduction.nan == NanRule::Propagate)
    return combined(reduction.reducer, best, next);
  const Function beats = reduction.picks_largest() ? Function::Greater : Function::Less;
  if (reduction.nan == NanRule::Restart) std::swap(best, next);
  return where(binary(beats, next, best), next, best);
}

/// One elementwise op for each cell along the reduced axis.
Refs unrolled(const Node& node, const Refs& in) {
  constexpr int64_t most_unrolled = 32;
  const auto* op = node.as<Reduce>();
  if (op == nullptr || op->reduction.reducer == Reducer::Mean || op->reduction.reducer >= Reducer::ArgMax)
    return {};
  const Reduction& reduction = op->reduction;
  Ref x = in[0];
  for (const int64_t axis : op->axes.reversed()) {
    if (x.dim(axis) == 0 || x.dim(axis) > most_unrolled) return {};
    Ref total = select(x, axis, 0);
    if (reduction.start) total = with_next(reduction, broadcast_number(total, *reduction.start), total);
    for (int64_t i = 1; i < x.dim(axis); ++i) total = with_next(reduction, total, select(x, axis, i));
    x = total;
  }
  return {x};
}

template <auto Build>
Refs for_reductions(const Node& node, const Refs& in) {
  return node.as<Reduce>() ? Build(node, in) : Refs{};
}

constexpr Recipe recipes[]{
    {over_one_axis},
    {mean_from_sum},
    {through<DType::Int32>, false, LargeIntegers},
    {through<DType::Int64>},
    {through<DType::Float32>, false, LargeIntegers},
    {through<DType::Float64>},
    {for_reductions<with_plain_extreme>},
    {for_reductions<with_nan_restored>},
    {with_safe_divisor, true},
    {position_of_extreme, true},
    // Twice, since one function's recipe may need another's.
    {by_other_functions, true},
    {by_other_functions, true},
    {unrolled, true},
};

}  // namespace

std::span<const Recipe> arithmetic_recipes() { return recipes; }

}  // namespace opscope::port
