#pragma once

#include <memory>

#include "dialects/signature.hpp"

namespace opscope {

std::span<const Dialect* const> dialects();
/// Throws `absent` for an unknown id.
const Dialect& dialect_named(std::string_view id);

/// One name of one table row.
struct Overload {
  std::string name;
  const Dialect* dialect;
  Family family;
  const char* parameters;
  Lowering lower;
  int variant;
  /// What `#` stood for, or 0.
  int dimensions;

  /// Parsed on first use.
  const Signature& signature() const;

  mutable std::unique_ptr<Signature> parsed = nullptr;
};

/// Every name of a dialect, with the overloads of one name side by side.
std::span<const Overload> overloads_of(const Dialect& dialect);
/// Empty if the name is not modelled.
std::span<const Overload> find_overloads(const Dialect& dialect, std::string_view name);
/// Throws `absent` or `unmodelled` if the name is not modelled.
std::span<const Overload> require_overloads(const Dialect& dialect, std::string_view name);

}  // namespace opscope
