#include <algorithm>

#include "ops/contract_plan.hpp"
#include "port/recipes.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// A tensor with a label on each axis.
struct Term {
  Ref tensor;
  Ints labels;

  /// With its axes in the order of `wanted`, and one of size 1 for each label that it lacks.
  Ref aligned(const Ints& wanted) const {
    View op = identity_view(labels.size());
    Ints shape = Ints::filled(wanted.size(), 1);
    for (int axis = 0; axis < labels.size(); ++axis)
      shape[op.follows[axis] = wanted.find(labels[axis])] = tensor.dim(axis);
    return view(tensor, op, shape);
  }

  Term summed_to(const Ints& kept) const {
    Ints axes;
    for (int axis = 0; axis < labels.size(); ++axis) {
      if (!kept.contains(labels[axis])) axes.push_back(axis);
    }
    return {axes.empty() ? tensor : reduce(tensor, axes, {Reducer::Sum}), labels.without(axes)};
  }
};

/// Each label once, and only those that are, or are not, among `others`.
Ints labels_where(const Ints& labels, bool is_among, const Ints& others) {
  Ints chosen;
  for (const int64_t label : labels) {
    if (!chosen.contains(label) && others.contains(label) == is_among) chosen.push_back(label);
  }
  return chosen;
}

Ints distinct(const Ints& labels) { return labels_where(labels, true, labels); }

Refs without_broadcasting(const Node& node, const Refs& in) {
  const Contract& op = *node.as<Contract>();
  Refs operands;
  for (size_t i = 0; i < in.size(); ++i) operands.push_back(broadcast_to(in[i], op.shape_of(op.operands[i])));
  return operands == in ? Refs{} : Refs{contract(operands, op)};
}

/// `i->ii` is `i,ij->ij` with an identity matrix.
Refs without_output_diagonal(const Node& node, const Refs& in) {
  Contract op = *node.as<Contract>();
  if (!op.output.has_repeats()) return {};
  const Ints repeated = op.output;
  op.output = distinct(repeated);
  Program& program = in[0].program();
  Ints firsts;
  for (const int64_t label : op.output) firsts.push_back(repeated.find(label));
  Ref result = Term{contract(in, op), firsts}.aligned(Ints::range(0, repeated.size()));
  for (int axis = 0; axis < repeated.size(); ++axis) {
    if (firsts.contains(axis)) continue;
    const Ints& shape = node.layout.shape;
    const Ref on_diagonal =
        binary(Function::Equal, positions_along(program, shape, repeated.find(repeated[axis])),
               positions_along(program, shape, axis));
    result = where(on_diagonal, result, scalar(program, result.dtype(), 0));
  }
  return {result};
}

Term multiplied(const Term& a, const Term& b, const Ints& kept) {
  // In the order of the operand with more axes, which then needs no transpose.
  const Ints labels =
      distinct(a.labels.size() >= b.labels.size() ? a.labels + b.labels : b.labels + a.labels);
  return Term{binary(Function::Multiply, a.aligned(labels), b.aligned(labels)), labels}.summed_to(kept);
}

Term by_matmul(const Contract& op, Term a, Term b, const Ints& kept) {
  a = a.summed_to(kept + b.labels);
  b = b.summed_to(kept + a.labels);
  const Ints batch = labels_where(labels_where(a.labels, true, b.labels), true, kept);
  const Ints inner = labels_where(a.labels, false, kept);
  const Ints rows = labels_where(a.labels, false, b.labels);
  const Ints columns = labels_where(b.labels, false, a.labels);
  if (inner.empty() || rows.empty() || columns.empty()) return multiplied(a, b, kept);

  const Ints batch_shape = op.shape_of(batch);
  const auto matrices = [&](const Term& term, const Ints& down, const Ints& across) {
    const Ints labels = batch + down + across;
    return reshape(broadcast_to(term.aligned(labels), op.shape_of(labels)),
                   batch_shape + Ints{op.shape_of(down).product(), op.shape_of(across).product()});
  };
  const Ref left = matrices(a, rows, inner);
  const Ref right = matrices(b, inner, columns);
  const int64_t n = batch.size();
  const Ints leading = Ints::range(0, n);
  const Ints sizes = left.shape() + Ints{right.dim(-1)};
  Contract product{{leading + Ints{n, n + 1}, leading + Ints{n + 1, n + 2}},
                   leading + Ints{n, n + 2},
                   {sizes.begin(), sizes.end()},
                   {}};
  product.names.resize(product.sizes.size());
  const Ints labels = batch + rows + columns;
  return {reshape(contract({left, right}, product), op.shape_of(labels)), labels};
}

/// Pair by pair, in the best order.
Refs without_einsum(const Node& node, const Refs& in, bool uses_matmul) {
  const Contract& op = *node.as<Contract>();
  if (op.output.has_repeats()) return {};
  std::vector<Term> terms;
  for (size_t i = 0; i < in.size(); ++i) {
    const Ints labels = distinct(op.operands[i]);
    terms.push_back({Term{in[i], op.operands[i]}.aligned(labels), labels});
  }
  for (const ContractionStep& step : plan_contraction(op, ContractionOrder::Best).steps) {
    const Term a = terms[size_t(step.operands[0])];
    const Term b = terms[size_t(step.operands.back())];
    terms.push_back(step.operands.size() == 1 ? a.summed_to(step.labels)
                    : uses_matmul             ? by_matmul(op, a, b, step.labels)
                                              : multiplied(a, b, step.labels));
  }
  return {terms.back().aligned(op.output)};
}

template <bool UsesMatmul>
Refs without_einsum(const Node& node, const Refs& in) {
  return without_einsum(node, in, UsesMatmul);
}

constexpr Recipe recipes[]{
    {without_output_diagonal},
    {without_broadcasting},
    {through<DType::Float32>, false, LargeIntegers},
    {without_einsum<true>, true},
    {without_einsum<false>, true},
};

}  // namespace

std::span<const Recipe> contraction_recipes() { return recipes; }

}  // namespace opscope::port
