#include "port/python_text.hpp"

#include <algorithm>
#include <cmath>

#include "port/target.hpp"
#include "print/array.hpp"

namespace opscope::port {
namespace {

/// Longer expressions get a line of their own.
constexpr size_t longest_inline = 64;

constexpr const char* operator_symbols = R"(
add: +
sub: -
mul: *
truediv: /
floordiv: //
mod: %
pow: **
matmul: @
and: &
or: |
xor: ^
eq: ==
ne: !=
lt: <
le: <=
gt: >
ge: >=
neg: -
invert: ~
)";

std::string number_text(const Value& number) {
  if (number.is_bool()) return number.truthy() ? "True" : "False";
  if (number.is_int())
    return number.real > 0 ? std::to_string(uint64_t(number.integer)) : std::to_string(number.integer);
  const std::string text = scalar_text(number.real, DType::Float64, {});
  return std::isfinite(number.real) ? text : spliced({"float('", text, "')"});
}

std::string quoted(std::string_view text) {
  std::string out = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\' || c == '\n' || c == '\r') out += '\\';
    out += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return out + "'";
}

}  // namespace

std::string spliced(std::initializer_list<std::string_view> texts) {
  std::string out;
  for (const std::string_view text : texts) out += text;
  return out;
}

std::string joined(const std::vector<std::string>& texts, const char* separator) {
  std::string out;
  for (const std::string& text : texts) out.append(&text == texts.data() ? "" : separator).append(text);
  return out;
}

Listing list_script(const Script& script, const Tensors& inputs, std::vector<std::string> input_names,
                    const std::string& result) {
  Run run(inputs);
  Slots outputs;
  try {
    outputs = run.perform(script);
  } catch (const Failure&) {
    outputs = {run.record_refused(script.calls[run.steps().size()])};
  }
  std::vector<std::string> names = std::move(input_names);
  names.resize(size_t(run.size()));
  for (size_t i = 0; i < outputs.size(); ++i) {
    std::string& name = names[size_t(outputs[i])];
    if (name.empty()) name = i == 0 ? result : result + std::to_string(i + 1);
  }
  PythonWriter writer(run, names);
  const std::string code = writer.write_all();
  return {code, writer.imports()};
}

PythonWriter::PythonWriter(const Run& run, std::vector<std::string> names, std::vector<std::string> reserved)
    : run_(run),
      names_(std::move(names)),
      reserved_(std::move(reserved)),
      readers_(size_t(run.size()), 0),
      needed_steps_(run.steps().size(), 0) {
  names_.resize(readers_.size());
  for (const std::string& name : names_) {
    if (!name.empty()) reserved_.push_back(name);
  }
  for (size_t i = needed_steps_.size(); i-- > 0;) {
    const Step& step = run.steps()[i];
    const auto is_wanted = [&](int slot) { return readers_[size_t(slot)] > 0 || !name_of(slot).empty(); };
    needed_steps_[i] = step.written >= 0 || step.lowered->returned_argument >= 0 ||
                       std::ranges::any_of(step.results, is_wanted);
    if (!needed_steps_[i]) continue;
    for (const int slot : step.arguments) ++readers_[size_t(slot)];
    if (step.written >= 0) ++readers_[size_t(step.written)];
  }
}

std::string PythonWriter::write_until(size_t end) {
  std::string out;
  for (; next_step_ < end; ++next_step_) {
    if (needed_steps_[next_step_]) write_step(run_.steps()[next_step_], out);
  }
  flush(out);
  return out;
}

std::string PythonWriter::imports() const {
  std::vector<std::string_view> left = imports_;
  std::string out;
  // `import` lines, then `from` lines, each in alphabetical order.
  for (; !left.empty(); out += '\n') {
    const auto first = std::ranges::min_element(
        left, {}, [](std::string_view line) { return std::pair(line[0] == 'f', line); });
    out += *first;
    left.erase(first);
  }
  return out;
}

const std::string& PythonWriter::name(int slot) {
  std::string& name = names_[size_t(slot)];
  while (name.empty()) {
    const std::string fresh = "t" + std::to_string(next_temporary_++);
    if (std::ranges::find(reserved_, fresh) == reserved_.end()) name = fresh;
  }
  return name;
}

void PythonWriter::flush(std::string& out) {
  for (const auto& [slot, expression] : pending_) out += spliced({name(slot), " = ", expression.text, "\n"});
  pending_.clear();
}

void PythonWriter::write_step(const Step& step, std::string& out) {
  const Expression expression = call_text(step);
  const Value& result = step.lowered->result;
  const bool is_named = std::ranges::any_of(step.results, [&](int slot) { return !name_of(slot).empty(); });
  const bool has_effect = step.written >= 0 || step.lowered->returned_argument >= 0;
  if (result.is_tensor() && !is_named && !has_effect && readers_[size_t(step.results[0])] == 1 &&
      expression.text.size() <= longest_inline && expression.text.find('\n') == std::string::npos) {
    pending_.emplace_back(step.results[0], expression);
    return;
  }
  // An expression that is still waiting may read what this line changes.
  if (is_named || has_effect) flush(out);
  const bool unpacks =
      result.is_sequence() && result.size() > 1 && std::ranges::all_of(result.items, &Value::is_tensor);
  std::vector<std::string> targets;
  for (const int slot : step.results) {
    const bool is_wanted = readers_[size_t(slot)] > 0 || !name_of(slot).empty();
    if (unpacks || (is_wanted && targets.empty())) targets.push_back(is_wanted ? name(slot) : "_");
  }
  // Lines that prepare the call come before its assignment.
  std::string text = expression.text;
  out += text.insert(text.rfind('\n') + 1, targets.empty() ? "" : joined(targets) + " = ") + "\n";
}

std::string PythonWriter::qualified(std::string_view framework, std::string_view name) {
  for (std::string_view rest = target_named(framework).namespaces; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string_view prefix = take_until(line, ' ');
    if (prefix != "." && !name.starts_with(prefix)) continue;
    const std::string_view written = take_until(line, ' ');
    while (!line.empty()) {
      const std::string_view import = take_until(line, ';');
      if (std::ranges::find(imports_, import) == imports_.end()) imports_.push_back(import);
    }
    return std::string(written).append(name.substr(prefix == "." ? 0 : prefix.size()));
  }
  return std::string(name);
}

PythonWriter::Expression PythonWriter::call_text(const Step& step) {
  const Call& call = step.call;
  if (call.name.empty()) return value_text(step, Value::tensor(step.arguments[0]));
  if (const std::optional<Expression> method = method_text(step)) return *method;
  std::string text = qualified(call.framework, call.name);
  if (const auto write_call = target_named(call.framework).write_call) {
    return {write_call(run_, step, item_texts(step, call.arguments.positional),
                       item_texts(step, call.arguments.keywords))};
  }
  if (step.lowered->overload->signature().is_layer) text += arguments_text(step, call.init);
  return {text + arguments_text(step, call.arguments)};
}

std::optional<PythonWriter::Expression> PythonWriter::method_text(const Step& step) {
  const Call& call = step.call;
  if (!call.name.starts_with("Tensor.")) return std::nullopt;
  const std::string method = call.name.substr(7);
  const Value& items = call.arguments.positional;
  if (items.size() == 0) return std::nullopt;
  const std::string self = operand_text(step, items[0]);
  const bool has_key = method.ends_with("etitem__") || method.starts_with("at.");
  if (has_key && items.size() >= (method == "__setitem__" ? 3 : 2)) {
    const std::string key = key_text(step, items[1]);
    if (method == "__getitem__") return {{self + key}};
    if (method == "__setitem__") return {{spliced({self, key, " = ", value_text(step, items[2]).text})}};
    return {{spliced({self, ".at", key, method.c_str() + 2, arguments_text(step, call.arguments, 2)})}};
  }
  if (method == "__abs__") return {{spliced({"abs(", self, ")"})}};
  if (method.starts_with("__")) {
    const std::string_view word = std::string_view(method).substr(2, method.size() - 4);
    for (const std::string_view symbol : lines_for(operator_symbols, word)) {
      if (items.size() == 1) return {{spliced({symbol, self}), true}};
      return {{spliced({self, " ", symbol, " ", operand_text(step, items[1])}), true}};
    }
    for (const std::string_view symbol : lines_for(operator_symbols, word.substr(1))) {
      if (word[0] == 'r' && items.size() == 2)
        return {{spliced({operand_text(step, items[1]), " ", symbol, " ", self}), true}};
    }
  }
  const bool is_property = step.lowered->overload->signature().is_property;
  return {{spliced({self, ".", method, is_property ? "" : arguments_text(step, call.arguments, 1)})}};
}

std::vector<std::string> PythonWriter::item_texts(const Step& step, const Value& items, int first) {
  std::vector<std::string> texts;
  for (int i = first; i < items.size(); ++i) {
    const Value& item = items[i];
    const std::string keyword = items.keys.empty() ? "" : items.keys[size_t(i)].text + "=";
    // A function is passed to the engine by its name.
    const std::string_view word = std::string_view(item.text).substr(item.text.rfind('.') + 1);
    const bool is_function =
        step.call.name == "lax.reduce_window" && (word == "max" || word == "min" || word == "add");
    texts.push_back(keyword + (is_function ? qualified(step.call.framework, "lax." + std::string(word))
                                           : value_text(step, item).text));
  }
  return texts;
}

std::string PythonWriter::arguments_text(const Step& step, const Arguments& arguments, int first) {
  std::vector<std::string> texts = item_texts(step, arguments.positional, first);
  for (std::string& keyword : item_texts(step, arguments.keywords)) texts.push_back(std::move(keyword));
  return spliced({"(", joined(texts), ")"});
}

std::string PythonWriter::key_text(const Step& step, const Value& key) {
  std::vector<std::string> texts;
  for (const Value& item : key.is_tuple() ? std::span(key.items) : std::span(&key, 1)) {
    const auto part = [&](int which) {
      return item[which].is_none() ? "" : value_text(step, item[which]).text;
    };
    if (item.kind != Value::Kind::Slice)
      texts.push_back(value_text(step, item).text);
    else
      texts.push_back(spliced({part(0), ":", part(1), item[2].is_none() ? "" : ":", part(2)}));
  }
  const bool needs_comma = key.is_tuple() && key.size() == 1 && key[0].is_sequence();
  return spliced({"[", texts.empty() ? "()" : "", joined(texts), needs_comma ? ",]" : "]"});
}

std::string PythonWriter::operand_text(const Step& step, const Value& value) {
  const Expression expression = value_text(step, value);
  return expression.compound ? spliced({"(", expression.text, ")"}) : expression.text;
}

PythonWriter::Expression PythonWriter::value_text(const Step& step, const Value& value) {
  if (value.is_tensor()) {
    const auto waiting = std::ranges::find(pending_, int(value.integer), &std::pair<int, Expression>::first);
    if (waiting == pending_.end()) return {name(int(value.integer))};
    const Expression expression = waiting->second;
    pending_.erase(waiting);
    return expression;
  }
  if (value.is_number()) return {number_text(value), value.real < 0};
  if (value.is_text() && dtype_named(value.text)) {
    const Target& target = target_named(step.call.framework);
    std::string text = target.dtype_text;
    qualified(step.call.framework, target.dtype_namespace);
    return {text.replace(text.find('$'), 1, value.text)};
  }
  if (value.is_text()) return {quoted(value.text)};
  if (value.is_none() || value.kind == Value::Kind::Ellipsis) return {value.is_none() ? "None" : "..."};

  std::vector<std::string> texts;
  for (int i = 0; i < value.size(); ++i) {
    const std::string key =
        value.kind == Value::Kind::Dict ? value_text(step, value.keys[size_t(i)]).text + ": " : "";
    texts.push_back(key + value_text(step, value[i]).text);
  }
  const bool is_dict = value.kind == Value::Kind::Dict;
  const char* open = is_dict                            ? "{"
                     : value.is_list()                  ? "["
                     : value.kind == Value::Kind::Slice ? "slice("
                                                        : "(";
  const char* close = is_dict ? "}" : value.is_list() ? "]" : texts.size() == 1 ? ",)" : ")";
  return {spliced({open, joined(texts), close})};
}

}  // namespace opscope::port
