#include "port/search.hpp"

#include <algorithm>
#include <cmath>

#include "inspect/describe.hpp"
#include "port/conditions.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

enum class Pattern : uint8_t { Ramp, Negative, Mixed, Ties, NegativeIndices };

constexpr int most_trials = 1200;
/// A hidden difference shows on nearly any input, and this search runs for every verdict at a model's size.
constexpr int most_agreeing_trials = 200;
constexpr int64_t most_trial_elements = 4096;

using Shapes = std::vector<Ints>;

/// Infinite if a tensor is too large for a trial.
double total_elements(const Shapes& shapes) {
  double total = 0;
  for (const Ints& shape : shapes) {
    double count = 1;
    for (const int64_t size : shape) count *= double(size);
    total += count > double(most_trial_elements) ? INFINITY : count;
  }
  return total;
}

std::string_view rule_of(const Judgement& judgement) { return judgement.cause ? judgement.cause->rule : ""; }

/// The rule of the refusal, if that is the cause.
Value refusal_in(const Judgement& judgement) {
  const Value* found = judgement.cause ? judgement.cause->details.find("why") : nullptr;
  return found != nullptr ? (*found)[0] : Value();
}

Tensor patterned(DType dtype, const Ints& shape, Use::Kind use, Pattern pattern, size_t input) {
  const int64_t count = shape.product();
  const std::vector<int64_t> order = shuffled(count, input);
  return generated(dtype, shape, [&](int64_t cell) -> int64_t {
    if (use == Use::Kind::Index)
      return pattern == Pattern::NegativeIndices ? -1 : pattern == Pattern::Mixed ? cell % 2 : 0;
    if (dtype == DType::Bool) return (cell + int64_t(pattern)) % 2;
    const int64_t value = cell + 1 + 10 * int64_t(input);
    if (pattern == Pattern::Ties) return 1;
    if (pattern == Pattern::Mixed) return order[size_t(cell)] - (is_unsigned(dtype) ? 0 : count / 2);
    return pattern == Pattern::Negative && !is_unsigned(dtype) ? -value : value;
  });
}

class Searcher {
 public:
  Searcher(const Side& first, const Side& second, const Pairing& pairing, bool only_hidden)
      : first_(first),
        second_(second),
        pairing_(pairing),
        original_(judge(first, second, pairing)),
        only_hidden_(only_hidden) {
    pairing_.inputs_differ = false;
    Run run(first.inputs);
    try {
      uses_ = uses_of(run, run.perform(first.script));
    } catch (const Failure&) {
      for (const Tensor& input : first.inputs)
        uses_.push_back(
            {is_integer(input.dtype) && &input != first.inputs.data() ? Use::Kind::Index : Use::Kind::Data});
    }
    for (size_t i = 0; i < uses_.size(); ++i) {
      const auto links = [&](const Pairing::Link& link) { return link.input == int(i); };
      // The other side has its own idea of this input, so it must stay as it is.
      if (std::ranges::none_of(pairing.links, links)) uses_[i] = {};
    }
  }

  Search find(size_t most) {
    std::optional<Counterexample> refusal;
    std::vector<Counterexample> found;
    list_candidates();
    while (trials_ < most_trials && found.size() < most &&
           !(only_hidden_ && agreements_ > most_agreeing_trials)) {
      const auto smallest = std::ranges::min_element(totals_);
      if (smallest == totals_.end() || *smallest == INT32_MAX) break;
      *smallest = INT32_MAX;
      const std::optional<Counterexample> example =
          attempt(resized(candidates_[size_t(smallest - totals_.begin())]));
      if (!example) continue;
      const bool is_refusal =
          example->judgement.verdict == Verdict::Error && original_.verdict != Verdict::Error;
      if (!is_refusal)
        found.push_back(found.empty() ? shrunk(*example) : *example);
      else if (!refusal)
        refusal = example;
    }
    if (found.size() < most && refusal) found.push_back(*refusal);
    return {std::move(found), agreements_ > 0};
  }

 private:
  bool varies(size_t input) const { return uses_[input].kind != Use::Kind::Fixed; }

  /// Axes of one size change together, since most calls need some of them to stay equal.
  Shapes resized(const Ints& new_sizes) const {
    Shapes shapes;
    for (size_t i = 0; i < first_.inputs.size(); ++i) {
      shapes.push_back(first_.inputs[i].shape);
      for (int64_t& size : shapes.back()) {
        if (varies(i) && sizes_.contains(size)) size = new_sizes[sizes_.find(size)];
      }
    }
    return shapes;
  }

  void add_candidate(const Ints& new_sizes) {
    const double total = total_elements(resized(new_sizes));
    if (std::isinf(total) || std::ranges::find(candidates_, new_sizes) != candidates_.end()) return;
    candidates_.push_back(new_sizes);
    totals_.push_back(int(total));
  }

  /// One size at a time runs through the range, or two together, while the others are small.
  void list_candidates() {
    for (size_t i = 0; i < first_.inputs.size(); ++i) {
      for (const int64_t size : first_.inputs[i].shape) {
        if (varies(i) && size != 1 && !sizes_.contains(size) && sizes_.size() < 8) sizes_.push_back(size);
      }
    }
    add_candidate(sizes_);
    for (int64_t others = 1; others <= 3; ++others) {
      Ints base = sizes_;
      for (int64_t& size : base) size = others < 3 ? others : std::min<int64_t>(size, 4);
      for (int64_t size = 1; size <= longest_searched_axis; ++size) {
        for (int i = 0; i < sizes_.size(); ++i) add_candidate(base.with(i, size));
        for (int together = 2; together <= std::min(sizes_.size(), 3); ++together)
          add_candidate(base.slice(0, sizes_.size() - together) + Ints::filled(together, size));
      }
    }
  }

  bool counts(const Judgement& judgement) const {
    if (only_hidden_)
      return judgement.verdict == Verdict::Values &&
             (rule_of(judgement) == "compare/cell" || rule_of(judgement) == original_.suspected);
    if (judgement.verdict == Verdict::Same || judgement.verdict == Verdict::Unknown || judgement.both_refuse)
      return false;
    return original_.verdict == Verdict::Same ||
           (judgement.verdict == original_.verdict && rule_of(judgement) == rule_of(original_) &&
            refusal_in(judgement) == refusal_in(original_));
  }

  std::optional<Counterexample> attempt(const Shapes& shapes) {
    const bool has_index = std::ranges::find(uses_, Use::Kind::Index, &Use::kind) != uses_.end();
    std::optional<Counterexample> refusal;
    for (int pattern = 0; pattern <= int(has_index ? Pattern::NegativeIndices : Pattern::Ties); ++pattern) {
      Side first = first_;
      for (size_t i = 0; i < shapes.size(); ++i) {
        if (varies(i))
          first.inputs[i] = patterned(first.inputs[i].dtype, shapes[i], uses_[i].kind, Pattern(pattern), i);
      }
      const Side second{second_.script, pairing_.apply(first.inputs, second_.inputs), second_.title};
      const Judgement judgement = judge(first, second, pairing_);
      ++trials_;
      if (judgement.verdict < Verdict::Values && !judgement.values_unseen &&
          total_elements(shapes) > double(shapes.size()))
        ++agreements_;
      if (counts(judgement) && judgement.verdict != Verdict::Error)
        return {{first.inputs, second.inputs, judgement}};
      if (counts(judgement) && !refusal) refusal = {first.inputs, second.inputs, judgement};
      // Without indices, a refusal is about the shapes, whatever the values.
      if (judgement.verdict >= Verdict::Error && !has_index) break;
    }
    return refusal;
  }

  /// Shortens each axis on its own, for as long as the disagreement stays.
  Counterexample shrunk(Counterexample example) {
    Shapes shapes;
    for (const Tensor& input : example.first) shapes.push_back(input.shape);
    for (size_t i = 0; i < shapes.size(); ++i) {
      for (int axis = 0; varies(i) && axis < shapes[i].size(); ++axis) {
        for (int64_t size = 1; size < shapes[i][axis] && trials_ < 2 * most_trials; ++size) {
          Shapes smaller = shapes;
          smaller[i][axis] = size;
          const std::optional<Counterexample> tried = attempt(smaller);
          if (!tried || tried->judgement.verdict != example.judgement.verdict) continue;
          example = *tried;
          shapes = smaller;
        }
      }
    }
    return example;
  }

  const Side& first_;
  const Side& second_;
  Pairing pairing_;
  Judgement original_;
  bool only_hidden_;
  Uses uses_;
  /// The distinct sizes that vary, other values for them, and how many elements each gives if it is yet to be
  /// tried.
  Ints sizes_;
  std::vector<Ints> candidates_;
  std::vector<int> totals_;
  int trials_ = 0;
  /// Trials that agreed, on more than single cells.
  int agreements_ = 0;
};

}  // namespace

Search find_counterexamples(const Side& first, const Side& second, const Pairing& pairing, size_t most) {
  return Searcher(first, second, pairing, false).find(most);
}

Search find_hidden_differences(const Side& first, const Side& second, const Pairing& pairing, size_t most) {
  return Searcher(first, second, pairing, true).find(most);
}

Judgement differing_when_small(const Counterexample& example) {
  Value shapes = Value::list();
  for (const Tensor& input : example.first) {
    std::string& text = shapes.add(input.rank() == 0 ? "()" : "").items.back().text;
    for (const int64_t size : input.shape) text.append(text.empty() ? "" : "×").append(std::to_string(size));
  }
  const Value why = describe(example.judgement.cause.value());
  return {Verdict::Values, Note("compare/differ-when-small", {{"shapes", shapes}, {"why", why}})};
}

Judgement without_difference(Judgement judgement, const Search& search) {
  if (search.agreed) return judgement;
  if (!judgement.built_alike) return {Verdict::Unknown, Note("compare/undecided", {})};
  if (!judgement.cause) judgement.cause = Note("compare/shapes-only", {});
  return judgement;
}

Judgement judge_at_any_size(const Side& first, const Side& second, const Pairing& pairing) {
  const Judgement judgement = judge(first, second, pairing);
  if (!judgement.values_unseen) return judgement;
  const Search search = find_hidden_differences(first, second, pairing, 1);
  return search.found.empty() ? without_difference(judgement, search) : differing_when_small(search.found[0]);
}

}  // namespace opscope::port
