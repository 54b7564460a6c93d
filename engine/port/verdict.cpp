#include "port/verdict.hpp"

#include <algorithm>
#include <array>

#include "inspect/describe.hpp"
#include "port/differences.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

struct Attempt {
  Run run;
  Tensors outputs;
  std::optional<Failure> failure;

  explicit Attempt(const Side& side) : run(side.inputs) {
    try {
      outputs = run.tensors(run.perform(side.script));
    } catch (const Failure& caught) {
      failure = caught;
    }
  }

  bool is_our_gap() const { return failure && failure->kind >= Failure::Kind::Unmodelled; }
};

Ints without_units(const Ints& shape) {
  Ints long_axes;
  for (const int64_t size : shape) {
    if (size != 1) long_axes.push_back(size);
  }
  return long_axes;
}

/// The largest float in a run, up to 1. Among tiny values, a tiny difference is no rounding.
double scale_of(const Run& run) {
  double scale = 0;
  for (int slot = 0; slot < run.size() && scale < 1; ++slot)
    scale = std::max(scale, largest_float(run[slot], 1));
  return std::min(scale, 1.0);
}

/// What can be seen in the results alone.
Judgement compare_results(const Tensor& a, const Tensor& b, double scale) {
  if (a.shape != b.shape) {
    const bool only_units = without_units(a.shape) == without_units(b.shape);
    return {Verdict::Shape, Note(only_units ? "compare/unit-axes" : "compare/shape",
                                 {{"first", a.shape}, {"second", b.shape}})};
  }
  const int64_t cell =
      a.has_values() && b.has_values() ? first_different_cell(a, b, DType::Float64, scale) : -1;
  if (cell >= 0) {
    const Value first = python_number(a.at_cell(cell), a.dtype);
    const Value second = python_number(b.at_cell(cell), b.dtype);
    return {Verdict::Values,
            Note("compare/cell",
                 {{"position", position_of(cell, a.shape)}, {"first", first}, {"second", second}})};
  }
  if (a.dtype != b.dtype)
    return {Verdict::DType, Note("compare/dtype", {{"first", a.dtype}, {"second", b.dtype}})};
  return {};
}

Judgement compare_results(const Tensors& first, const Tensors& second, int channel_move, double scale) {
  if (first.size() != second.size())
    return {Verdict::Shape,
            Note("compare/result-count", {{"first", first.size()}, {"second", second.size()}})};
  Judgement worst;
  for (size_t i = 0; i < first.size(); ++i) {
    // The second side may have moved its channels back itself.
    Judgement judgement = compare_results(first[i], with_channels_moved(second[i], -channel_move), scale);
    if (channel_move != 0 && judgement.verdict != Verdict::Same) {
      const Judgement unmoved = compare_results(first[i], second[i], scale);
      if (unmoved.verdict < judgement.verdict) judgement = unmoved;
    }
    if (judgement.verdict > worst.verdict) worst = judgement;
  }
  return worst;
}

Hazards hazards_met(const Run& run) {
  Hazards met = Always;
  for (const Step& step : run.steps()) {
    const Program& program = step.lowered->program;
    met |= hazards_in(program, run.tensors(step.arguments), uses_of(program));
  }
  return met;
}

Judgement compare_runs(const Attempt& first, const Attempt& second, const Pairing& pairing) {
  Judgement judgement = compare_results(first.outputs, second.outputs, pairing.channel_move,
                                        std::max(scale_of(first.run), scale_of(second.run)));
  const bool has_values = std::ranges::all_of(first.outputs, &Tensor::has_values) &&
                          std::ranges::all_of(second.outputs, &Tensor::has_values);
  if (has_values && judgement.verdict < Verdict::Values) return judgement;
  if (pairing.inputs_differ && judgement.verdict == Verdict::Values)
    return {Verdict::Values, Note("compare/inputs", {})};

  const std::vector<Difference> found = differences(outline_of(first.run), outline_of(second.run));
  auto cause = std::ranges::find(found, Always, &Difference::shows_on);
  if (judgement.verdict < Verdict::Values) {
    const bool built_alike = are_built_alike(first.run, second.run);
    for (const Difference& difference : found) {
      if (difference.shows_on == Always && (built_alike || difference.is_decisive))
        return {Verdict::Values, difference.note};
    }
    judgement.values_unseen = true;
    judgement.built_alike = built_alike;
    if (cause != found.end()) judgement.suspected = cause->note.rule;
    return judgement;
  }
  if (cause == found.end() && !found.empty() && judgement.verdict == Verdict::Values) {
    const Hazards met = hazards_met(first.run);
    cause = std::ranges::find_if(
        found, [&](const Difference& difference) { return (difference.shows_on & met) != 0; });
  }
  if (cause != found.end()) judgement.cause = cause->note;
  return judgement;
}

Note refusal(const char* rule, const Side& side, const Failure& failure) {
  return {rule, {{"side", side.title}, {"type", failure.type}, {"why", describe(failure.note)}}};
}

}  // namespace

const char* name_of(Verdict verdict) {
  static constexpr std::array names{"same", "dtype", "values", "shape", "error", "unknown"};
  return names[size_t(verdict)];
}

Judgement judge(const Side& first, const Side& second, const Pairing& pairing) {
  const Attempt a(first);
  const Attempt b(second);
  Judgement judgement;
  if (a.is_our_gap() || b.is_our_gap()) {
    judgement = {Verdict::Unknown, a.is_our_gap() ? a.failure.value().note : b.failure.value().note};
  } else if (a.failure && b.failure) {
    judgement = {Verdict::Error, refusal("compare/both-refuse", first, *a.failure), true};
  } else if (a.failure || b.failure) {
    const Failure& failure = a.failure ? *a.failure : *b.failure;
    judgement = {Verdict::Error,
                 refusal(failure.kind == Failure::Kind::Absent ? "compare/absent" : "compare/refuses",
                         a.failure ? first : second, failure)};
  } else {
    judgement = compare_runs(a, b, pairing);
  }
  if (judgement.cause) judgement.cause->details.add("a", first.title).add("b", second.title);
  return judgement;
}

}  // namespace opscope::port
