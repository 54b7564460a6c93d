#pragma once

#include <span>

#include "dialects/names.hpp"
#include "dialects/table.hpp"
#include "ops/cast.hpp"

namespace opscope {

struct Arithmetic;

/// One framework at one version, on a CPU, in eager mode.
struct Dialect {
  const char* id;
  const char* title;
  const char* version;
  std::span<const Table* const> tables;
  /// What the real framework has, to tell `unmodelled` from `absent`.
  NameFilter names = {};
  /// Raised for a missing, repeated or unknown argument.
  const char* binding_error = type_error;
  /// Raised by the accessors in `Args`.
  const char* argument_type_error = type_error;
  /// False if results never share storage with arguments: any that would is copied.
  bool has_views = true;
  /// Turns a Python number, list or tuple given in place of a tensor into one. Without it they are refused.
  Ref (*to_tensor)(Args&, const Value&) = nullptr;
  /// Set by dialects that list `operator_table` (common/arithmetic.hpp).
  const Arithmetic* arithmetic = nullptr;
  /// For every cast from a float to an integer. Null for `Overflow::Wrap`.
  OverflowRule overflow = nullptr;
  /// Whether a number becomes a 16-bit float by way of float32, and so is rounded twice.
  bool halves_via_float32 = false;
};

}  // namespace opscope
