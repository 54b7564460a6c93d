#include "dialects/binding.hpp"

namespace opscope {
namespace {

using Passing = Parameter::Passing;

/// Matches one list of arguments to a run of parameters: a layer's constructor, or a call.
/// Returns what is wrong, if anything; trying overloads must not cost an exception each.
class Matcher {
 public:
  Matcher(Binding& binding, size_t first, size_t end)
      : binding_(binding), parameters_(binding.parameters()), first_(first), end_(end) {}

  std::optional<Note> match(const Arguments& arguments) {
    size_t next = first_;
    for (const Value& value : arguments.positional.items) {
      if (next < end_ && parameters_[next].passing == Passing::Variadic)
        binding_.more_positional.add(value);
      else if (next < end_ && parameters_[next].passing <= Passing::Either)
        binding_.given[next++] = &value;
      else
        return Note("call/too-many", {{"most", next - first_}, {"count", arguments.positional.size()}});
    }
    for (int i = 0; i < arguments.keywords.size(); ++i) {
      if (auto problem = match_keyword(arguments.keywords.keys[size_t(i)], arguments.keywords[i]))
        return problem;
    }
    for (size_t i = first_; i < end_; ++i) {
      const Parameter& parameter = parameters_[i];
      if (binding_.given[i] == nullptr && parameter.default_text.empty() &&
          parameter.passing < Passing::Variadic) {
        return Note("call/missing", {{"argument", Value(parameter.name())}});
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Note> match_keyword(const Value& keyword, const Value& value) {
    Value known = Value::list();
    for (size_t i = first_; i < end_; ++i) {
      const Parameter& parameter = parameters_[i];
      if (parameter.passing == Passing::MoreKeywords) {
        binding_.more_keywords.add(keyword, value);
        return std::nullopt;
      }
      if (parameter.passing == Passing::Positional || parameter.passing == Passing::Variadic) continue;
      if (!parameter.is_named(keyword.text)) continue;
      if (binding_.given[i] != nullptr) return Note("call/repeated", {{"argument", keyword}});
      binding_.given[i] = &value;
      return std::nullopt;
    }
    for (size_t i = first_; i < end_; ++i) {
      const Passing passing = parameters_[i].passing;
      if (passing == Passing::Either || passing == Passing::Keyword) known.add(parameters_[i].name());
    }
    return Note("call/unknown-keyword", {{"argument", keyword}, {"known", known}});
  }

  Binding& binding_;
  const std::vector<Parameter>& parameters_;
  size_t first_;
  size_t end_;
};

std::optional<Note> match(const Call& call, BindStage stage, Binding& binding) {
  const size_t count = binding.parameters().size();
  const auto init_count = size_t(binding.signature->init_count);
  binding.given.resize(count);
  std::optional<Note> problem = Matcher(binding, 0, init_count).match(call.init);
  if (problem || stage == BindStage::ConstructorOnly) return problem;
  return Matcher(binding, init_count, count).match(call.arguments);
}

bool types_fit(const Binding& binding) {
  for (size_t i = 0; i < binding.given.size(); ++i) {
    const Parameter& parameter = binding.parameters()[i];
    if (binding.given[i] != nullptr && !parameter.fits(*binding.given[i])) return false;
    if (parameter.passing != Passing::Variadic) continue;
    for (const Value& item : binding.more_positional.items) {
      if (!parameter.fits(item)) return false;
    }
  }
  return true;
}

void refuse_unmodelled(const Binding& binding) {
  for (size_t i = 0; i < binding.given.size(); ++i) {
    const Parameter& parameter = binding.parameters()[i];
    if (parameter.types != "Unmodelled") continue;
    const Value& value = binding.value(i);
    if (parameter.passing >= Passing::Variadic ? value.items.empty() : value == parameter.default_value)
      continue;
    const Value name = parameter.passing == Passing::MoreKeywords ? value.keys[0] : Value(parameter.name());
    unmodelled("call/unmodelled-argument", {{"argument", name}});
  }
}

}  // namespace

const Value& Binding::value(size_t parameter) const noexcept {
  const Parameter& declared = parameters()[parameter];
  if (declared.passing == Passing::Variadic) return more_positional;
  if (declared.passing == Passing::MoreKeywords) return more_keywords;
  return given[parameter] != nullptr ? *given[parameter] : declared.default_value;
}

Binding bind(const Call& call, BindStage stage) {
  const Dialect& dialect = dialect_named(call.framework);
  const std::span<const Overload> overloads = require_overloads(dialect, call.name);
  std::optional<Note> first_problem;
  // If the types fit no overload, the first whose names fit gets to say which type is wrong.
  Binding chosen;
  for (const Overload& overload : overloads) {
    Binding binding;
    binding.overload = &overload;
    binding.signature = &overload.signature();
    if (std::optional<Note> problem = match(call, stage, binding)) {
      if (!first_problem) first_problem = std::move(problem);
      continue;
    }
    const bool fits = overloads.size() == 1 || types_fit(binding);
    if (fits || chosen.overload == nullptr) chosen = std::move(binding);
    if (fits) break;
  }
  if (chosen.overload == nullptr) {
    const char* error =
        overloads[0].signature().is_native ? dialect.argument_type_error : dialect.binding_error;
    throw Failure(Failure::Kind::Rejected, error, first_problem.value_or(Note()));
  }
  refuse_unmodelled(chosen);
  return chosen;
}

}  // namespace opscope
