#include <algorithm>
#include <utility>

#include "kernels/copy.hpp"
#include "kernels/product.hpp"
#include "ops/contract_plan.hpp"
#include "ops/geometry.hpp"
#include "ops/run.hpp"
#include "ops/work_limit.hpp"

namespace opscope {
namespace {

struct Labelled {
  const Tensor& tensor;
  const Ints& labels;

  /// An axis of one cell is broadcast, and does not range over its label.
  bool has(int64_t label) const {
    for (int axis = 0; axis < labels.size(); ++axis) {
      if (labels[axis] == label && tensor.shape[axis] != 1) return true;
    }
    return false;
  }

  /// A repeated label steps along the diagonal, and a missing one stays put.
  ptrdiff_t step(size_t label) const {
    ptrdiff_t bytes = 0;
    for (int axis = 0; axis < labels.size(); ++axis) {
      if (labels[axis] == int64_t(label)) bytes += kernels::byte_step(tensor, axis);
    }
    return bytes;
  }
};

/// `b` is null in a step of one operand.
void run_step(const Contract& op, const Labelled& out, const Labelled& a, const Labelled* b) {
  const DType dtype = out.tensor.dtype;
  const kernels::Element one(dtype, 1);
  kernels::Product product{
      dtype, out.tensor.data(), a.tensor.data(), b != nullptr ? b->tensor.data() : one.bytes.data(), {}, {}};
  double work = 1;
  for (size_t label = 0; label < op.sizes.size(); ++label) {
    const int64_t size = op.sizes[label];
    const bool kept = out.labels.contains(int64_t(label));
    if (!kept && !a.has(int64_t(label)) && (b == nullptr || !b->has(int64_t(label)))) continue;
    within_geometry(size);
    work *= double(size);
    (kept ? product.cells : product.terms)
        .add({ptrdiff_t(size), {out.step(label), a.step(label), b != nullptr ? b->step(label) : 0}});
  }
  check_work(work, contains(dtypes::full_floats, dtype) ? 1 : 25);
  if (out.labels.has_repeats()) kernels::fill(out.tensor, 0);
  if (b != nullptr || product.terms.depth() > 0) return kernels::multiply(product);

  kernels::Nest<2> moves;
  for (int level = 0; level < product.cells.depth(); ++level) {
    const kernels::Loop<3>& loop = product.cells[level];
    moves.add({loop.length, {loop.step[0], loop.step[1]}});
  }
  kernels::copy(dtype, product.out, dtype, product.a, moves);
}

/// Labels that one operand has to itself are summed before multiplying: `i,j->` is then two sums and one
/// product.
void run_pair(const Contract& op, const Labelled& out, const Labelled& a, const Labelled& b) {
  for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    const auto is_private = [&](int64_t label) {
      return own->has(label) && !out.labels.contains(label) && !other->has(label);
    };
    if (std::ranges::none_of(own->labels, is_private)) continue;
    Ints kept;
    for (const int64_t label : own->labels) {
      if (own->has(label) && !is_private(label) && !kept.contains(label)) kept.push_back(label);
    }
    const Tensor sums = Tensor::empty(out.tensor.dtype, op.shape_of(kept));
    run_step(op, {sums, kept}, *own, nullptr);
    return run_pair(op, out, {sums, kept}, *other);
  }
  run_step(op, out, a, &b);
}

void run_plan(const Contract& op, const Work& work) {
  const ContractionPlan plan = plan_contraction(op, ContractionOrder::Best);
  check_work(plan.flops / 2);
  const int inputs = work.inputs.size();
  std::vector<Tensor> results(plan.steps.size());
  const auto operand = [&](int number) {
    return number < inputs
               ? Labelled{work.inputs[number], op.operands[size_t(number)]}
               : Labelled{results[size_t(number - inputs)], plan.steps[size_t(number - inputs)].labels};
  };
  for (size_t i = 0; i < results.size(); ++i) {
    const ContractionStep& step = plan.steps[i];
    results[i] =
        i + 1 == results.size() ? work.output : Tensor::empty(work.output.dtype, op.shape_of(step.labels));
    run_pair(op, {results[i], step.labels}, operand(step.operands[0]), operand(step.operands[1]));
    for (const int used : step.operands) {
      if (used >= inputs) results[size_t(used - inputs)].storage = nullptr;
    }
  }
}

bool has_partial_results(const Contract& op, const Inputs& inputs) {
  if (inputs.size() != 2) return inputs.size() > 2;
  const Labelled a{inputs[0], op.operands[0]};
  const Labelled b{inputs[1], op.operands[1]};
  return std::ranges::any_of(op.summed(), [&](int64_t label) { return a.has(label) != b.has(label); });
}

/// Partial results in 16 bits would lose digits, or overflow, by an order that is ours alone.
void compute_in_float32(const Contract& op, const Work& work) {
  std::vector<Tensor> inputs;
  for (int i = 0; i < work.inputs.size(); ++i)
    inputs.push_back(kernels::contiguous(work.inputs[i], DType::Float32));
  const Tensor output = Tensor::empty(DType::Float32, work.output.shape);
  compute(op, {Inputs(pointers_to(inputs)), output});
  kernels::copy(work.output, output);
}

}  // namespace

void compute(const Contract& op, const Work& work) {
  for (const Ints& labels : op.operands) {
    if (op.shape_of(labels).contains(0)) return kernels::fill(work.output, 0);
  }
  if (is_half(work.output.dtype) && has_partial_results(op, work.inputs)) return compute_in_float32(op, work);
  if (work.inputs.size() > 2) return run_plan(op, work);
  // One step is the only plan, and a tiny call cannot afford to be told so.
  const Labelled out{work.output, op.output};
  const Labelled first{work.inputs[0], op.operands[0]};
  if (work.inputs.size() == 1)
    run_step(op, out, first, nullptr);
  else
    run_pair(op, out, first, {work.inputs[1], op.operands[1]});
}

}  // namespace opscope
