#pragma once

#include "port/verdict.hpp"

namespace opscope::port {

inline constexpr int64_t longest_searched_axis = 16;

struct Counterexample {
  Tensors first;
  Tensors second;
  Judgement judgement;
};

struct Search {
  std::vector<Counterexample> found;
  /// On some input both sides ran, and their values agreed.
  bool agreed = false;
};

/// The smallest inputs on which two sides disagree, smallest first, at most `most` of them. It tries each
/// axis longer than 1 at every size up to `longest_searched_axis`, with positive, negative, mixed and tied
/// values, and with repeated and negative indices. Inputs that both sides accept come before those that one
/// refuses. Where the sides disagree already, only that kind of disagreement counts: the case is shrunk.
Search find_counterexamples(const Side& first, const Side& second, const Pairing& pairing, size_t most);

/// For sides whose values are unseen: the same search, for the suspected difference or one that no op's
/// parameters explain. Such a one, as between `x * 2` and `x * 3`, does not go away at another size.
Search find_hidden_differences(const Side& first, const Side& second, const Pairing& pairing, size_t most);
/// The judgement at the large size, where that search found this.
Judgement differing_when_small(const Counterexample& example);
/// The same, where it found nothing. Without a small input that agreed, the lowered programs must be alike.
Judgement without_difference(Judgement judgement, const Search& search);

/// As `judge`, and small inputs decide where the values are too many to compute.
Judgement judge_at_any_size(const Side& first, const Side& second, const Pairing& pairing);

}  // namespace opscope::port
