// Recipes that several kinds of op share.

#include "port/recipes.hpp"

#include <algorithm>
#include <utility>

namespace opscope::port {
namespace {

const Reduction& reduction_of(const Node& node) {
  return node.as<Window>() ? node.as<Window>()->reduction : node.as<Reduce>()->reduction;
}

Ref is_nan(Ref x) { return binary(Function::NotEqual, x, x); }

Refs redo_with(const Node& node, const Reduction& reduction, Ref x) {
  if (const auto* op = node.as<Reduce>()) return {reduce(x, op->axes, reduction)};
  Window op = *node.as<Window>();
  op.reduction = reduction;
  return pooled(op, x);
}

}  // namespace

Refs pooled(const Window& op, Ref x) {
  if (!op.indices) return {window(x, op)};
  const auto [values, indices] = window_with_indices(x, op, *op.indices);
  return {values, indices};
}

Refs redo(const Node& node, const Refs& inputs) {
  Program& program = inputs[0].program();
  if (const auto* op = node.as<Window>()) return pooled(*op, inputs[0]);
  if (const auto* op = node.as<View>()) return {view(inputs[0], *op, node.layout.shape)};
  if (node.as<Reshape>()) return {reshape(inputs[0], node.layout.shape)};
  // A join may have lost its empty parts.
  const size_t last = std::min(first_index_input(node), inputs.size()) - 1;
  const auto* elementwise = node.as<Elementwise>();
  const auto* reduce = node.as<Reduce>();
  const bool has_own_dtype = (elementwise != nullptr && is_comparison(elementwise->function)) ||
                             (reduce != nullptr && reduce->reduction.reducer >= Reducer::ArgMax);
  return {program.add(node.op, inputs, has_own_dtype ? node.layout.dtype : inputs[last].dtype(),
                      node.layout.shape)};
}

Refs through_dtype(const Node& node, const Refs& inputs, DType dtype) {
  if (inputs.empty() || (node.as<View>() && inputs.size() > 1)) return {};
  const size_t count = first_index_input(node);
  const DType own = inputs[count - 1].dtype();
  const auto* elementwise = node.as<Elementwise>();
  if (own == dtype || (is_float(own) && (!is_float(dtype) || dtype < own))) return {};
  // The target would add in its own order, which an integer result shows.
  if (node.as<Reduce>() && reduction_of(node).sums_in_float64 && is_float(dtype)) return {};
  if (node.as<Cast>())
    return node.layout.dtype == dtype ? Refs{} : Refs{cast(cast(inputs[0], dtype), node.layout.dtype)};
  if (elementwise != nullptr && is_bitwise(elementwise->function) && is_float(dtype)) return {};

  Refs converted = inputs;
  const bool has_condition = elementwise != nullptr && elementwise->function == Function::Where;
  for (size_t i = has_condition ? 1 : 0; i < count; ++i) converted[i] = cast(inputs[i], dtype);
  Refs results = redo(node, converted);
  results[0] = cast(results[0], node.layout.dtype);
  return results;
}

Refs with_plain_extreme(const Node& node, const Refs& inputs) {
  const Reduction& reduction = reduction_of(node);
  Ref x = inputs[0];
  const bool skips = reduction.nan == NanRule::Skip && is_float(x.dtype());
  if (!reduction.picks() || (!skips && !reduction.start)) return {};
  const Scalar neutral = reduction.neutral(x.dtype());
  if (skips) x = where(is_nan(x), broadcast_number(x, neutral), x);
  Refs results =
      redo_with(node, {reduction.reducer, skips ? NanRule::Propagate : reduction.nan, reduction.tie}, x);
  if (reduction.start && reduction.reducer < Reducer::ArgMax && !(*reduction.start == neutral)) {
    results[0] = binary(reduction.picks_largest() ? Function::Maximum : Function::Minimum, results[0],
                        *reduction.start);
  }
  return results;
}

Refs with_nan_restored(const Node& node, const Refs& inputs) {
  const Reduction& reduction = reduction_of(node);
  const Ref x = inputs[0];
  const bool has_indices = node.as<Window>() && node.as<Window>()->indices;
  if (reduction.reducer > Reducer::Min || reduction.nan != NanRule::Propagate || !is_float(x.dtype()) ||
      has_indices)
    return {};
  const Ref missing = is_nan(x);
  const Ref rest = redo(node, {where(missing, broadcast_number(x, 0), x)})[0];
  const Ref any_missing = redo_with(node, {Reducer::Max}, cast(missing, DType::Float32))[0];
  return {where(binary(Function::Greater, any_missing, 0), broadcast_number(rest, Scalar::nan()), rest)};
}

Ref clamped(Ref x, DType dtype) {
  x = cast(x, DType::Float64);
  x = where(is_nan(x), broadcast_number(x, 0), x);
  return binary(Function::Minimum, binary(Function::Maximum, x, Scalar::lowest(dtype)),
                Scalar::highest(dtype));
}

Ref combined(Reducer reducer, Ref a, Ref b) {
  return binary(reducer == Reducer::Max   ? Function::Maximum
                : reducer == Reducer::Min ? Function::Minimum
                : reducer == Reducer::Sum ? Function::Add
                                          : Function::Multiply,
                a, b);
}

Ref cell_table(Ref viewed, DType dtype) {
  std::vector<Scalar> cells;
  for (int64_t cell = 0; cell < viewed.size(); ++cell)
    cells.emplace_back(viewed.layout().offset_of(position_of(cell, viewed.shape())));
  return constant(viewed.program(), dtype, {viewed.size()}, std::move(cells));
}

Ref written_at(Ref base, Ref cells, Ref values) {
  return reshape(scatter(flat(base), flat(values), {flat(cells)}, {{.form = Addressing::Form::Slices}}),
                 base.shape());
}

Ref take(Ref x, Ref index, int64_t axis) {
  return gather(x, {index}, {{.form = Addressing::Form::Slices, .axis = axis}});
}

Ref flat(Ref x) { return x.rank() == 1 ? x : reshape(x, {x.size()}); }

Ref as_column(Ref x, int64_t rank) { return reshape(x, Ints::filled(rank, 1).with(0, x.size())); }

Ref positions_along(Program& program, const Ints& shape, int64_t axis) {
  const Ref positions = sequence(program, DType::Int64, shape[axis]);
  return broadcast_to(as_column(positions, shape.size() - axis), shape);
}

Ref broadcast_number(Ref like, const Scalar& value) {
  return broadcast_to(scalar(like.program(), like.dtype(), value), like.shape());
}

}  // namespace opscope::port
