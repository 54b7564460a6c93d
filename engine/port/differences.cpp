#include "port/differences.hpp"

#include <algorithm>

#include "inspect/describe.hpp"
#include "port/views.hpp"
#include "port/window_differences.hpp"

namespace opscope::port {
namespace {

class Finder {
 public:
  Finder(const Node& first, const Node& second, std::vector<Difference>& out)
      : first_(first), second_(second), out_(out) {}

  void operator()(const auto& /*op*/) const {}

  void operator()(const Gather& a) const {
    const Gather& b = *second_.as<Gather>();
    compare_addressing(a.addressing, b.addressing, first_.layout, second_.layout);
    if (a.addressing.rules.out_of_range == OutOfRange::Drop)
      compare("compare/fill", a.fill, b.fill, IndexOutOfRange);
  }

  void operator()(const Scatter& a) const {
    const Scatter& b = *second_.as<Scatter>();
    compare_addressing(a.addressing, b.addressing, first_.inputs[1].layout(), second_.inputs[1].layout());
    compare("compare/combiner", combining(a), combining(b));
    if (a.combiner == Combiner::Max || a.combiner == Combiner::Min)
      add_differences({.nan = a.nan}, {.nan = b.nan}, first_.layout.dtype, out_);
  }

  void operator()(const Contract& a) const {
    const Contract& b = *second_.as<Contract>();
    if (renumbered(a) != renumbered(b))
      compare("compare/equation", a.equation().c_str(), b.equation().c_str());
  }

  void operator()(const Pad& a) const {
    const Pad& b = *second_.as<Pad>();
    compare("compare/pad-widths", widths(a), widths(b));
    compare("compare/pad-mode", name_of(a.mode), name_of(b.mode));
    compare("compare/fill", a.fill, b.fill);
  }

  void operator()(const Collate& a) const {
    const Collate& b = *second_.as<Collate>();
    compare("compare/batch-axis", a.axis, b.axis);
    compare("compare/sample-shape", a.sample_shape, b.sample_shape);
    if (std::ranges::all_of(first_.inputs, [&](Ref sample) { return sample.shape() == a.sample_shape; }))
      return;
    compare("compare/pad-side", said(a.pad_first ? "compare/before" : "compare/after"),
            said(b.pad_first ? "compare/before" : "compare/after"));
    compare("compare/fill", a.fill, b.fill);
  }

  void operator()(const Concat& a) const { compare("compare/axis", a.axis, second_.as<Concat>()->axis); }

  void operator()(const Elementwise& a) const {
    compare("compare/reducer", name_of(a.function), name_of(second_.as<Elementwise>()->function));
  }

  void operator()(const Reduce& a) const {
    compare("compare/axis", a.axes, second_.as<Reduce>()->axes);
    add_differences(a.reduction, second_.as<Reduce>()->reduction, first_.inputs[0].dtype(), out_);
  }

 private:
  void compare(const char* rule, const Value& first, const Value& second, Hazard shows_on = Always) const {
    add_difference(rule, first, second, out_, shows_on);
  }

  void compare_addressing(const Addressing& a, const Addressing& b, const Layout& a_walk,
                          const Layout& b_walk) const {
    static constexpr const char* beyond[]{"compare/index-refused", "compare/index-dropped",
                                          "compare/index-clamped", "compare/index-wrapped",
                                          "compare/index-stops"};
    const auto form = [](const Addressing& op) {
      return said(op.form == Addressing::Form::Elements ? "compare/elements" : "compare/slices");
    };
    const auto past_end = [](const Addressing& op) { return said(beyond[size_t(op.rules.out_of_range)]); };
    const auto negative = [&](const Addressing& op) {
      return op.rules.negative == NegativeIndex::Wrap ? said("compare/index-from-end") : past_end(op);
    };
    if (a_walk.rank() > 1 || b_walk.rank() > 1) compare("compare/index-form", form(a), form(b));
    compare("compare/axis", a.axis, b.axis);
    compare("compare/cells-addressed", a_walk.size(), b_walk.size());
    compare("compare/negative-index", negative(a), negative(b), NegativeIndices);
    compare("compare/index-out-of-range", past_end(a), past_end(b), IndexOutOfRange);
  }

  static Value combining(const Scatter& op) {
    if (op.combiner == Combiner::Replace) return said("compare/replaces");
    return said(op.include_old ? "compare/combines-with-old" : "compare/combines-without-old",
                {{"combiner", name_of(op.combiner)}});
  }

  static Value widths(const Pad& op) {
    Value pairs = Value::list();
    for (int axis = 0; axis < op.before.size(); ++axis) pairs.add(Ints{op.before[axis], op.after[axis]});
    return pairs;
  }

  /// Labels in order of appearance, so that their names do not matter.
  static std::vector<int64_t> renumbered(const Contract& op) {
    std::vector<int64_t> seen;
    std::vector<int64_t> text;
    for (size_t term = 0; term <= op.operands.size(); ++term) {
      for (const int64_t label : term < op.operands.size() ? op.operands[term] : op.output) {
        if (std::ranges::find(seen, label) == seen.end()) seen.push_back(label);
        text.push_back(std::ranges::find(seen, label) - seen.begin());
      }
      text.push_back(-1);
    }
    return text;
  }

  const Node& first_;
  const Node& second_;
  std::vector<Difference>& out_;
};

/// Constant padding that feeds a pooling belongs to it.
Pooling pooling_at(const Outline& outline, size_t at) {
  const Node* before = at > 0 ? outline[at - 1] : nullptr;
  const bool padded = before != nullptr && before->as<Pad>() &&
                      before->as<Pad>()->mode == PadMode::Constant &&
                      before->layout.shape == outline[at]->inputs[0].shape();
  return {outline[at], padded ? before : nullptr};
}

/// Positions in the outline, without the paddings that poolings take in.
Slots main_ops(const Outline& outline) {
  Slots positions;
  for (size_t at = 0; at < outline.size(); ++at) {
    if (outline[at]->as<Window>() && pooling_at(outline, at).pad != nullptr) positions.pop_back();
    positions.push_back(int(at));
  }
  return positions;
}

/// What `differences` does not read.
Value make_of(const Run& run) {
  Value make = Value::list();
  const Outline outline = outline_of(run);
  for (const int at : main_ops(outline)) make.add(outline[size_t(at)]->op.index());
  for (const Step& step : run.steps()) {
    const Program& program = step.lowered->program;
    for (int id = 0; id < program.size(); ++id) {
      const Node& node = program[id].node();
      if (const auto* op = node.as<Constant>()) {
        for (const Scalar& value : op->values) make.add(value);
      }
      if (const auto* op = node.as<Sequence>()) make.add(op->start).add(op->step);
      if (node.as<Cast>() && node.layout.dtype != node.inputs[0].dtype()) make.add(node.layout.dtype);
      if (const auto* op = node.as<View>(); op != nullptr && !keeps_order(node) && !only_broadcasts(node))
        make.add(op->follows + op->start).add(op->step + node.layout.shape);
    }
  }
  return make;
}

}  // namespace

void add_difference(const char* rule, const Value& first, const Value& second, std::vector<Difference>& out,
                    Hazard shows_on) {
  if (first != second) out.push_back({{rule, {{"first", first}, {"second", second}}}, shows_on});
}

Value said(const char* rule, Details details) { return describe(Note(rule, details)); }

bool are_built_alike(const Run& first, const Run& second) { return make_of(first) == make_of(second); }

Outline outline_of(const Program& program) {
  Outline outline;
  for (int id = 0; id < program.size(); ++id) {
    const Node& node = program[id].node();
    const bool incidental = node.inputs.empty() || node.as<View>() || node.as<Reshape>() || node.as<Cast>() ||
                            node.as<Assign>() || node.as<WindowIndices>();
    if (!incidental) outline.push_back(&node);
  }
  return outline;
}

Outline outline_of(const Run& run) {
  Outline outline;
  for (const Step& step : run.steps()) {
    for (const Node* node : outline_of(step.lowered->program)) outline.push_back(node);
  }
  return outline;
}

std::vector<Difference> differences(const Outline& first, const Outline& second) {
  // Each op is set beside the next of its kind, so that an extra op on one side hides nothing.
  std::vector<Difference> found;
  Slots others = main_ops(second);
  const auto pools = [](const Node* node) { return node->as<Window>() != nullptr; };
  const bool poolings_pair_up = std::ranges::count_if(first, pools) == std::ranges::count_if(second, pools);
  for (const int at : main_ops(first)) {
    const Node& node = *first[size_t(at)];
    const auto other =
        std::ranges::find(others, node.op.index(), [&](int i) { return second[size_t(i)]->op.index(); });
    if (other == others.end()) continue;
    const Node& counterpart = *second[size_t(*other)];
    if (const auto* op = node.as<Window>()) {
      size_t next = found.size();
      add_differences(pooling_at(first, size_t(at)), pooling_at(second, size_t(*other)), found);
      for (; next < found.size(); ++next)
        found[next].is_decisive =
            poolings_pair_up && op->reduction.reducer == counterpart.as<Window>()->reduction.reducer;
    } else {
      std::visit(Finder(node, counterpart, found), node.op);
    }
    others.erase(other);
  }
  return found;
}

Hazards hazards_between(const Outline& first, const Outline& second) {
  if (first.size() != second.size()) return Always;
  Hazards found = 0;
  for (size_t i = 0; i < first.size(); ++i) {
    if (first[i]->op.index() != second[i]->op.index()) return Always;
    const auto* op = first[i]->as<Scatter>();
    if (op != nullptr && op->combiner == Combiner::Replace && op->ordered &&
        !second[i]->as<Scatter>()->ordered)
      found |= RepeatedIndex;
  }
  for (const Difference& difference : differences(first, second)) found |= difference.shows_on;
  return found;
}

}  // namespace opscope::port
