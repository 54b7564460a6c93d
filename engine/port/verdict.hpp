#pragma once

#include "port/pairing.hpp"

namespace opscope::port {

/// From best to worst. `Unknown`: opscope does not model one side.
enum class Verdict : uint8_t { Same, DType, Values, Shape, Error, Unknown };
const char* name_of(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::Same;
  std::optional<Note> cause = std::nullopt;
  /// Both sides raise, which is no disagreement.
  bool both_refuse = false;
  /// The results were too large to compute, and neither their shapes nor their ops settle whether the values
  /// differ.
  bool values_unseen = false;
  /// If so: whether the two have the same ops, parameters, constants and views.
  bool built_alike = false;
  /// Or the rule of a difference in their ops, which other ops may make up for.
  const char* suspected = "";
};

Judgement judge(const Side& first, const Side& second, const Pairing& pairing);

}  // namespace opscope::port
