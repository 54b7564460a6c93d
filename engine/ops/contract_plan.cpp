#include "ops/contract_plan.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace opscope {
namespace {

using LabelSet = uint64_t;

/// Up to this many operands, every order is weighed: 3^n steps.
constexpr size_t most_exhaustive = 7;

class Planner {
 public:
  explicit Planner(const Contract& op) : op_(op), labels_(op.operands) {
    for (size_t i = 0; i < op.operands.size(); ++i) waiting_.push_back(int(i));
  }

  ContractionPlan plan(ContractionOrder order) {
    if (waiting_.size() <= 2 || order == ContractionOrder::AllAtOnce) {
      merge(waiting_);
    } else if (order == ContractionOrder::LeftToRight) {
      for (int next = 1, done = 0; waiting_.size() > 1; ++next) done = merge({done, next});
    } else {
      while (waiting_.size() > most_exhaustive) merge_greedily();
      merge_exhaustively();
    }
    return plan_;
  }

 private:
  double elements(LabelSet set) const {
    double count = 1;
    for (; set != 0; set &= set - 1) count *= double(op_.sizes[size_t(std::countr_zero(set))]);
    return count;
  }

  LabelSet labels_of(int operand) const { return label_bits(labels_[size_t(operand)]); }

  /// The labels that outlive a step on these operands.
  LabelSet needed_beyond(const std::vector<int>& operands) const {
    LabelSet needed = label_bits(op_.output);
    for (const int other : waiting_) {
      if (std::find(operands.begin(), operands.end(), other) == operands.end()) needed |= labels_of(other);
    }
    return needed;
  }

  double flops(LabelSet used, LabelSet kept, size_t operands) const {
    return elements(used) * double(operands - 1 + ((used & ~kept) != 0 ? 1 : 0));
  }

  /// Adds a step, and returns the number of its result.
  int merge(std::vector<int> operands) {
    const LabelSet needed = needed_beyond(operands);
    ContractionStep step;
    LabelSet used = 0;
    for (const int operand : operands) {
      used |= labels_of(operand);
      for (const int64_t label : labels_[size_t(operand)]) {
        if ((needed >> label & 1) != 0 && !step.labels.contains(label)) step.labels.push_back(label);
      }
      std::erase(waiting_, operand);
    }
    step.flops = flops(used, needed, operands.size());
    step.elements = elements(used & needed);
    step.operands = std::move(operands);
    if (waiting_.empty())
      step.labels = op_.output;
    else
      plan_.largest_intermediate = std::max(plan_.largest_intermediate, step.elements);
    plan_.flops += step.flops;
    waiting_.push_back(int(labels_.size()));
    labels_.push_back(step.labels);
    plan_.steps.push_back(std::move(step));
    return waiting_.back();
  }

  /// Takes the pair that frees the most memory, and an outer product only if nothing else is left.
  void merge_greedily() {
    std::vector<int> best;
    std::pair<bool, double> least{true, std::numeric_limits<double>::infinity()};
    for (const int a : waiting_) {
      for (const int b : waiting_) {
        if (a >= b) continue;
        const double growth = elements((labels_of(a) | labels_of(b)) & needed_beyond({a, b})) -
                              elements(labels_of(a)) - elements(labels_of(b));
        const std::pair cost{(labels_of(a) & labels_of(b)) == 0, growth};
        if (best.empty() || cost < least) {
          least = cost;
          best = {a, b};
        }
      }
    }
    merge(best);
  }

  /// The cheapest way to contract each subset of the operands, built from its cheapest two halves.
  void merge_exhaustively() {
    const std::vector<int> operands = waiting_;
    const size_t whole = (size_t{1} << operands.size()) - 1;
    std::vector<Subset> subsets(whole + 1);
    for (size_t set = 1; set <= whole; ++set) {
      subsets[set].all = subsets[set & (set - 1)].all | labels_of(operands[size_t(std::countr_zero(set))]);
    }
    for (size_t set = 1; set <= whole; ++set) {
      Subset& subset = subsets[set];
      subset.kept = std::has_single_bit(set)
                        ? subset.all
                        : subset.all & (subsets[whole ^ set].all | label_bits(op_.output));
      // Halves come in pairs; taking the one without the last operand keeps the written order on ties.
      for (size_t half = set ^ std::bit_floor(set); half != 0;
           half = (half - 1) & (set ^ std::bit_floor(set))) {
        const Subset& left = subsets[half];
        const Subset& right = subsets[set ^ half];
        const double cost = left.flops + right.flops + flops(left.kept | right.kept, subset.kept, 2);
        if (subset.half == 0 || cost < subset.flops) {
          subset.flops = cost;
          subset.half = half;
        }
      }
    }
    merge_subset(subsets, operands, whole);
  }

  struct Subset {
    LabelSet all = 0;
    LabelSet kept = 0;
    double flops = 0;
    size_t half = 0;
  };

  int merge_subset(const std::vector<Subset>& subsets, const std::vector<int>& operands, size_t set) {
    const size_t half = subsets[set].half;
    if (half == 0) return operands[size_t(std::countr_zero(set))];
    return merge({merge_subset(subsets, operands, half), merge_subset(subsets, operands, set ^ half)});
  }

  const Contract& op_;
  std::vector<Ints> labels_;
  std::vector<int> waiting_;
  ContractionPlan plan_;
};

}  // namespace

uint64_t label_bits(const Ints& labels) {
  LabelSet set = 0;
  for (const int64_t label : labels) set |= LabelSet{1} << label;
  return set;
}

ContractionPlan plan_contraction(const Contract& op, ContractionOrder order) {
  return Planner(op).plan(order);
}

}  // namespace opscope
