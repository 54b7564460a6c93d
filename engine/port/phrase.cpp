#include "port/phrase.hpp"

#include <algorithm>
#include <utility>

#include "dialects/binding.hpp"

namespace opscope::port {
namespace {

/// Cuts `(...)` off the front of `rest`, and returns what is inside.
std::string_view take_brackets(std::string_view& rest) {
  rest.remove_prefix(1);
  return take_until(rest, ')');
}

void drop_default_keywords(Arguments& arguments, const Signature& signature) {
  Value kept = Value::dict();
  for (int i = 0; i < arguments.keywords.size(); ++i) {
    const Value& name = arguments.keywords.keys[size_t(i)];
    const Value& value = arguments.keywords[i];
    const auto is_default = [&](const Parameter& p) {
      return p.is_named(name.text) && !p.default_text.empty() && p.default_value == value;
    };
    if (std::ranges::none_of(signature.parameters, is_default)) kept.add(name, value);
  }
  arguments.keywords = kept;
}

class PhraseReader {
 public:
  PhraseReader(std::string_view framework, const Value& fields, Run& run)
      : framework_(framework), fields_(fields), run_(run) {}

  Value read(std::string_view text) {
    if (text.starts_with('$')) return field(text.substr(1));
    if (text == "...") return Value(Value::Kind::Ellipsis);
    if (text.starts_with('[')) return arguments(text.substr(1, text.size() - 2)).positional;
    if (text.starts_with('\'') || !text.ends_with(')')) return parse_literal(text);
    return run_.perform(call(text));
  }

  Call call(std::string_view text) {
    std::string_view name = text.substr(0, text.find('('));
    text.remove_prefix(name.size());
    const std::string_view framework =
        name.find(':') == std::string_view::npos ? framework_ : take_until(name, ':');
    Call result{std::string(framework), std::string(name), arguments(take_brackets(text))};
    if (const size_t at = name.find('#'); at != std::string_view::npos)
      result.name[at] = char('0' + field("d").integer);
    if (!text.empty()) result.init = std::exchange(result.arguments, arguments(take_brackets(text)));

    // In Python a method's receiver decides whose method it is.
    const Value& positional = result.arguments.positional;
    if (name.starts_with("Tensor.") && !positional[0].is_tensor()) unmodelled("port/phrase-does-not-apply");
    // And a reflected operator is reached only if its left operand is no tensor.
    if (name.starts_with("Tensor.__r") && positional[1].is_tensor()) unmodelled("port/phrase-does-not-apply");
    const Signature& signature = bind(result).overload->signature();
    drop_default_keywords(result.arguments, signature);
    drop_default_keywords(result.init, signature);
    return result;
  }

 private:
  const Value& field(std::string_view name) const {
    const Value* found = fields_.find(name);
    if (found == nullptr) unmodelled("port/phrase-does-not-apply");
    return *found;
  }

  Arguments arguments(std::string_view text) {
    Arguments result;
    while (!text.empty()) {
      std::string_view value = take_until(text, ',');
      const std::string_view head = take_until(value, '=');
      if (value.starts_with("$?")) {
        if (const Value* found = fields_.find(value.substr(2))) result.keywords.add(head, *found);
      } else if (!value.empty()) {
        result.keywords.add(head, read(value));
      } else if (head.starts_with('*')) {
        for (const Value& item : read(head.substr(1)).items) result.positional.add(item);
      } else {
        result.positional.add(read(head));
      }
    }
    return result;
  }

  std::string_view framework_;
  const Value& fields_;
  Run& run_;
};

}  // namespace

std::vector<std::string> expand_phrase(std::string_view phrase) {
  const size_t open = phrase.find('{');
  if (open == std::string_view::npos) return {std::string(phrase)};
  const size_t close = phrase.find('}', open);
  std::vector<std::string> all;
  for (const std::string& tail : expand_phrase(phrase.substr(close + 1))) {
    for (std::string_view choices = phrase.substr(open + 1, close - open - 1); !choices.empty();) {
      all.push_back(std::string(phrase.substr(0, open)).append(take_until(choices, '|')) + tail);
    }
  }
  return all;
}

Value perform_phrase(std::string_view phrase, std::string_view framework, const Value& fields, Run& run) {
  return PhraseReader(framework, fields, run).read(phrase);
}

Call prepare_phrase(std::string_view phrase, std::string_view framework, const Value& fields, Run& run) {
  return PhraseReader(framework, fields, run).call(phrase);
}

}  // namespace opscope::port
