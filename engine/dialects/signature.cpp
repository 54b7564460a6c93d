#include "dialects/signature.hpp"

#include <algorithm>
#include <cstring>

namespace opscope {
namespace {

bool lists(std::string_view joined, std::string_view word) {
  while (!joined.empty()) {
    if (take_until(joined, '|') == word) return true;
  }
  return false;
}

/// Out of line, because a comparison of two views takes far more code than a call.
[[gnu::noinline]] bool is(const std::string_view& text, const char* word) { return text == word; }

bool take_prefix(std::string_view& text, const char* prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(std::strlen(prefix));
  return true;
}

/// Digits with an optional sign and point, which is all that a default needs.
Value parse_number(std::string_view text) {
  const int64_t sign = take_prefix(text, "-") ? -1 : 1;
  int64_t digits = 0;
  double scale = 0;
  for (const char digit : text) {
    expect(digit == '.' || (digit >= '0' && digit <= '9'), "a default is a plain literal");
    scale = digit == '.' ? 1 : scale * 10;
    if (digit != '.') digits = digits * 10 + (digit - '0');
  }
  return scale == 0 ? Value(sign * digits) : Value(double(sign * digits) / scale);
}

void parse_parameters(std::string_view text, std::vector<Parameter>& parameters) {
  using Passing = Parameter::Passing;
  const size_t first = parameters.size();
  Passing passing = Passing::Either;
  while (!text.empty()) {
    std::string_view rest = take_until(text, ',');
    if (is(rest, "/")) {
      for (size_t i = first; i < parameters.size(); ++i) parameters[i].passing = Passing::Positional;
      continue;
    }
    Parameter parameter;
    parameter.passing = passing;
    if (take_prefix(rest, "*")) {
      passing = Passing::Keyword;
      if (rest.empty()) continue;
      parameter.passing = take_prefix(rest, "*") ? Passing::MoreKeywords : Passing::Variadic;
    }
    parameter.types = take_until(rest, '=');
    parameter.names = take_until(parameter.types, ':');
    parameter.default_text = rest;
    parameter.default_value = parse_literal(rest);
    parameters.push_back(std::move(parameter));
  }
}

bool is_of_type(const Value& value, std::string_view type) {
  const auto all = [&](const char* item_type) {
    return value.is_sequence() && std::all_of(value.items.begin(), value.items.end(),
                                              [&](const Value& item) { return is_of_type(item, item_type); });
  };
  if (is(type, "Tensor") || is(type, "Index"))
    return value.is_tensor() || value.kind == Value::Kind::Sequence;
  if (is(type, "Tensors")) return all("Tensor");
  if (is(type, "int")) return value.is_int();
  if (is(type, "Ints")) return value.is_int() || all("int");
  if (is(type, "float")) return value.is_number();
  if (is(type, "bool")) return value.is_bool();
  if (is(type, "None")) return value.is_none();
  if (is(type, "dtype")) return value.is_text() && dtype_named(value.text).has_value();
  if (is(type, "Data")) return value.is_number() || value.is_sequence() || value.is_tensor();
  // A wrong word still picks its overload, which then says what is wrong with it.
  if (is(type, "str") || type.starts_with('\'')) return value.is_text();
  return true;
}

}  // namespace

Value parse_literal(std::string_view text) {
  if (text.empty() || is(text, "None")) return {};
  if (is(text, "True") || is(text, "False")) return is(text, "True");
  std::string_view inner = text.substr(1, text.size() - 2);
  if (text[0] == '\'') return inner;
  if (text[0] != '(' && text[0] != '[') return parse_number(text);
  Value sequence(text[0] == '(' ? Value::Kind::Tuple : Value::Kind::List);
  while (!inner.empty()) sequence.add(parse_literal(take_until(inner, ',')));
  return sequence;
}

std::string_view take_until(std::string_view& rest, char separator) noexcept {
  size_t end = 0;
  int depth = 0;
  for (bool quoted = false; end < rest.size() && (quoted || depth > 0 || rest[end] != separator); ++end) {
    const char next = rest[end];
    quoted ^= next == '\'';
    if (!quoted) depth += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
  }
  std::string_view taken = rest.substr(0, end);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  while (taken.starts_with(' ')) taken.remove_prefix(1);
  while (taken.ends_with(' ')) taken.remove_suffix(1);
  return taken;
}

bool Parameter::is_named(std::string_view name) const noexcept {
  // Every argument is looked up many times, and few have a second name.
  return names.find('|') == std::string_view::npos ? names == name : lists(names, name);
}

bool Parameter::has_type(std::string_view type) const { return lists(types, type); }

bool Parameter::fits(const Value& value) const {
  for (std::string_view rest = types; !rest.empty();) {
    if (is_of_type(value, take_until(rest, '|'))) return true;
  }
  return types.empty();
}

Signature::Signature(std::string_view text) {
  documented_only = take_prefix(text, "@documented ");
  is_native = take_prefix(text, "@native ");
  is_property = take_prefix(text, "@property ");
  if (const size_t arrow = text.find(" -> "); arrow != std::string_view::npos) {
    returns = text.substr(arrow + 4);
    text = text.substr(0, arrow);
  }
  is_layer = text.find(';') != std::string_view::npos;
  if (is_layer) parse_parameters(take_until(text, ';'), parameters);
  init_count = int(parameters.size());
  parse_parameters(text, parameters);
}

}  // namespace opscope
