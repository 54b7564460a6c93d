#include "dialects/registry.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace opscope {

#define OPSCOPE_DIALECT(name) extern const Dialect name;
#include "dialects/dialects.inc"
#undef OPSCOPE_DIALECT

namespace {

constexpr std::array registered{
#define OPSCOPE_DIALECT(name) &name,  // NOLINT(bugprone-macro-parentheses)
#include "dialects/dialects.inc"
#undef OPSCOPE_DIALECT
};

/// The place after the last overload of this name, or where it would be.
size_t place_after(std::span<const Overload> sorted, std::string_view name) {
  const auto is_up_to = [&](const Overload& overload) { return name.compare(overload.name) >= 0; };
  return size_t(std::partition_point(sorted.begin(), sorted.end(), is_up_to) - sorted.begin());
}

void add_sorted(std::vector<Overload>& sorted, Overload overload) {
  const size_t place = place_after(sorted, overload.name);
  sorted.emplace_back();
  for (size_t i = sorted.size() - 1; i > place; --i) sorted[i] = std::move(sorted[i - 1]);
  sorted[place] = std::move(overload);
}

void add_table(std::vector<Overload>& sorted, const Dialect& dialect, const Table& table) {
  const char* text = table.rows.texts;
  for (size_t row = 0; row < table.rows.lowerings.size(); ++row) {
    std::string_view names = text;
    const char* parameters = text + names.size() + 1;
    text = parameters + std::strlen(parameters) + 1;
    while (!names.empty()) {
      const std::string_view pattern = take_until(names, ' ');
      const bool numbered = pattern.find('#') != std::string_view::npos;
      for (int dimensions = numbered ? 1 : 0; dimensions <= (numbered ? 3 : 0); ++dimensions) {
        std::string name(pattern);
        std::replace(name.begin(), name.end(), '#', char('0' + dimensions));
        add_sorted(sorted, {std::move(name), &dialect, table.family, parameters, table.rows.lowerings[row],
                            table.rows.variants[row], dimensions});
      }
    }
  }
}

}  // namespace

std::span<const Dialect* const> dialects() { return registered; }

const Dialect& dialect_named(std::string_view id) {
  for (const Dialect* dialect : registered) {
    if (id == dialect->id) return *dialect;
  }
  Value known = Value::list();
  for (const Dialect* dialect : registered) known.add(dialect->id);
  throw Failure(Failure::Kind::Absent, "",
                {"name/unknown-framework", {{"framework", Value(id)}, {"known", known}}});
}

const Signature& Overload::signature() const {
  if (!parsed) parsed = std::make_unique<Signature>(parameters);
  return *parsed;
}

std::span<const Overload> overloads_of(const Dialect& dialect) {
  static std::array<std::vector<Overload>, registered.size()> by_dialect;
  auto& overloads = by_dialect[size_t(std::ranges::find(registered, &dialect) - registered.begin())];
  if (overloads.empty()) {
    for (const Table* table : dialect.tables) add_table(overloads, dialect, *table);
  }
  return overloads;
}

std::span<const Overload> find_overloads(const Dialect& dialect, std::string_view name) {
  const std::span<const Overload> all = overloads_of(dialect);
  const size_t end = place_after(all, name);
  size_t first = end;
  while (first > 0 && all[first - 1].name == name) --first;
  return all.subspan(first, end - first);
}

std::span<const Overload> require_overloads(const Dialect& dialect, std::string_view name) {
  const std::span<const Overload> found = find_overloads(dialect, name);
  if (!found.empty()) return found;
  const bool exists = dialect.names.may_have(name);
  throw Failure(exists ? Failure::Kind::Unmodelled : Failure::Kind::Absent, exists ? "" : "AttributeError",
                {exists ? "name/unmodelled" : "name/absent",
                 {{"name", Value(name)}, {"framework", dialect.title}, {"version", dialect.version}}});
}

}  // namespace opscope
