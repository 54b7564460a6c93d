#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dialects/dialect.hpp"

namespace opscope {

struct Parameter {
  enum class Passing : uint8_t { Positional, Either, Keyword, Variadic, MoreKeywords };

  /// The name, then its aliases, joined by `|`.
  std::string_view names;
  /// Joined by `|`.
  std::string_view types;
  /// Python text; empty if the argument is required.
  std::string_view default_text;
  Value default_value;
  Passing passing = Passing::Either;

  std::string_view name() const { return names.substr(0, names.find('|')); }
  bool is_named(std::string_view name) const noexcept;
  bool has_type(std::string_view type) const;
  /// Whether the value is of one of the types.
  bool fits(const Value& value) const;
};

/// An `Entry`'s parameter text, parsed.
struct Signature {
  /// A layer's constructor parameters come first.
  std::vector<Parameter> parameters;
  int init_count = 0;
  bool is_layer = false;
  bool is_property = false;
  bool documented_only = false;
  bool is_native = false;
  std::string_view returns;

  explicit Signature(std::string_view text);
};

/// None, a bool, a number, a quoted word, or a tuple or list of those.
Value parse_literal(std::string_view text);

/// Cuts the text up to the next separator off the front of `rest`, and returns it without outer spaces.
/// A separator inside brackets or quotes does not count.
std::string_view take_until(std::string_view& rest, char separator) noexcept;

}  // namespace opscope
