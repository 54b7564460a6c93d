#pragma once

#include "port/conditions.hpp"

namespace opscope::port {

/// What a Python program did with tensors, as the evaluator recorded it. An "object" is one Python tensor: an
/// in-place call changes it and does not make another.
struct Snippet {
  struct Action {
    /// Its tensors are numbered from 0.
    Call call;
    /// Their values at that moment, and their objects.
    Tensors values;
    std::vector<int> arguments;
    std::vector<int> results;
    /// Where the values that it is given were drawn at random: how.
    std::optional<Random> drawn = std::nullopt;
  };

  std::vector<Action> actions;

  /// The objects that no action made, in order of first use, and their values then.
  std::vector<int> input_objects() const;
  Tensors input_values() const;
  /// Its output is this object, or for -1 the last action's results.
  Script script(int output_object) const;
};

struct SnippetPort {
  /// The code for each group of actions.
  std::vector<std::string> code;
  std::string imports;
  Hazards hazards = 0;
};

struct SnippetLayout {
  /// By object. One with a name is kept to the end; "" is none.
  std::vector<std::string> names;
  /// Other names that temporaries must avoid.
  std::vector<std::string> reserved;
  /// For each group of actions, where it ends.
  std::vector<int> group_ends;
  /// The inputs exist under their names already. Otherwise they are written out.
  bool inputs_given = false;
  bool without_einsum = false;
};

/// Throws an `unmodelled` failure that says why, where there is no port.
SnippetPort port_snippet(const Snippet& snippet, const std::string& framework, const SnippetLayout& layout);

}  // namespace opscope::port
