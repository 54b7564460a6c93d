#pragma once

#include "port/conditions.hpp"

namespace opscope::port {

/// One way in which two lowered programs differ, and the inputs on which that shows.
struct Difference {
  /// Its `first` and `second` details are the two programs' own values.
  Note note;
  Hazard shows_on;
  /// No other op is likely to make up for it, as a division can for a sum in place of a mean.
  bool is_decisive = false;
};

/// Adds a difference with this rule, unless the two are equal.
void add_difference(const char* rule, const Value& first, const Value& second, std::vector<Difference>& out,
                    Hazard shows_on = Always);
/// A phrase, as a detail of another note.
Value said(const char* rule, Details details = {});

/// The nodes that compute something, in order. Views, casts and constants are not among them.
using Outline = std::vector<const Node*>;
Outline outline_of(const Program& program);
Outline outline_of(const Run& run);

/// Reads no values, so it works at any size. The likeliest causes come first.
std::vector<Difference> differences(const Outline& first, const Outline& second);

/// For inputs too large to probe: the hazards that the differences show on. Outlines that do not run the same
/// ops cannot be told to agree.
Hazards hazards_between(const Outline& first, const Outline& second);

/// Whether two runs have the same kinds of op in order, the same constants, and views that pick the same
/// cells.
bool are_built_alike(const Run& first, const Run& second);

}  // namespace opscope::port
