#pragma once

#include "port/conditions.hpp"

namespace opscope::port {

/// How a framework is written in Python, and what to propose when porting to it. Its folder's port.cpp
/// defines one, named after the dialect: `torch_dialect_target`. Nothing here says what a call does: each
/// proposal is checked by the dialect's own lowering.
struct Target {
  /// A line for each namespace: its prefix in call names, its prefix in Python, and the import that this
  /// needs. The first that matches is used, and `.` is the root.
  const char* namespaces = "";
  /// A dtype in Python, with `$` for its name; and the call-name prefix whose import that needs.
  const char* dtype_text = "$";
  const char* dtype_namespace = ".";
  /// Lines of `idiom: phrase`, best first. fields.cpp lists the idioms, and phrase.hpp has the syntax.
  const char* spellings = "";
  /// Lines of `word: call`, where the naive port of what others call `word` is named otherwise here. A call
  /// may carry keywords that it always needs. Further names on the line only map the other way.
  const char* counterparts = "";
  /// Its pooling takes a kernel, stride and padding as PyTorch's does, so that arguments carry over by name.
  /// Between other frameworks the naive port is the `naive.max` or `naive.mean` spelling.
  bool pools_by_name = false;
  /// Whether `a + b` and `x[i]` mean this dialect.
  bool has_operators = true;
  /// The dtype that stands in for one that the framework lacks.
  DType (*stored)(DType) = nullptr;
  /// Writes a call that is not spelled `name(arguments)`. Each argument is Python text already. The last line
  /// is the expression.
  std::string (*write_call)(const Run& run, const Step& step, const std::vector<std::string>& positional,
                            const std::vector<std::string>& keywords) = nullptr;
  /// The inputs on which this call would not do what the dialect says, when the ported code is really run.
  Hazards (*risks)(const Step& step) = nullptr;
  /// Throws an `unmodelled` failure where one call of a whole port would spoil a later one.
  void (*check_program)(const Run& run) = nullptr;
};

/// Whether any op of the call passes the test, for `Target::risks`.
bool runs_any(const Step& step, bool (*test)(const Node&));
/// Whether the call has a quirk whose rule starts with this.
bool has_quirk(const Step& step, const char* rule);
/// An integer power with a tensor as its exponent, which some frameworks compute in floats.
bool is_integer_power(const Node& node);

const Target& target_named(std::string_view framework);
DType stored_dtype(const Target& target, DType dtype);
/// The text after `key:` in each line that has that key.
std::vector<std::string_view> lines_for(const char* table, std::string_view key);
/// Cuts the next line that is not empty off the front of `rest`.
std::string_view take_line(std::string_view& rest);

}  // namespace opscope::port
