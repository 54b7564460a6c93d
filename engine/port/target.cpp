#include "port/target.hpp"

#include <algorithm>
#include <array>

#include "port/views.hpp"

namespace opscope::port {

#define OPSCOPE_DIALECT(name) extern const Target name##_target;
#include "dialects/dialects.inc"
#undef OPSCOPE_DIALECT

const Target& target_named(std::string_view framework) {
  static constexpr std::array targets{
#define OPSCOPE_DIALECT(name) &name##_target,
#include "dialects/dialects.inc"
#undef OPSCOPE_DIALECT
  };
  return *targets[size_t(std::ranges::find(dialects(), &dialect_named(framework)) - dialects().begin())];
}

bool runs_any(const Step& step, bool (*test)(const Node&)) {
  const Program& program = step.lowered->program;
  for (int id = 0; id < program.size(); ++id) {
    if (test(program[id].node())) return true;
  }
  return false;
}

bool has_quirk(const Step& step, const char* rule) {
  return std::ranges::any_of(step.lowered->program.quirks, [&](const Note& quirk) {
    return std::string_view(quirk.rule).starts_with(rule);
  });
}

bool is_integer_power(const Node& node) {
  return computes(node, Function::Power) && !is_float(node.layout.dtype) && !scalar_behind(node.inputs[1]);
}

DType stored_dtype(const Target& target, DType dtype) {
  return target.stored != nullptr ? target.stored(dtype) : dtype;
}

std::string_view take_line(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \n"), rest.size()));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(line.size());
  return line;
}

std::vector<std::string_view> lines_for(const char* table, std::string_view key) {
  std::vector<std::string_view> found;
  for (std::string_view rest = table; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with(key) && line.substr(key.size()).starts_with(": "))
      found.push_back(line.substr(key.size() + 2));
  }
  return found;
}

}  // namespace opscope::port
