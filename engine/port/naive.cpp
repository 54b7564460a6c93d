#include "port/naive.hpp"

#include <algorithm>

#include "dialects/binding.hpp"
#include "inspect/describe.hpp"
#include "ops/run.hpp"
#include "port/differences.hpp"
#include "port/fields.hpp"
#include "port/pairing.hpp"
#include "port/phrase.hpp"
#include "port/speller.hpp"

namespace opscope::port {
namespace {

using Passing = Parameter::Passing;

/// Parameter names that mean the same thing.
constexpr const char* synonyms = R"(
x input a self data input_x params tensor arr array operand input_tensor X input_params input_data object m x1 A
other y b x2 B Y mat2
operands tensors arrays inputs Inputs values sequences batch samples
axis dim dims axes dimension dimensions perm order
index indices input_indices ind I
src values updates value source v
kernel_size ksize pool_size kernel_shape
stride strides
dilation dilations
return_indices return_mask
keepdim keepdims keep_dims
shape size new_sizes
pad padding paddings pad_width pads
value constant_values padding_value constant_value
reduce reduction
start_dim start_axis
end_dim stop_axis
)";

bool are_synonyms(std::string_view a, std::string_view b) {
  for (std::string_view rest = synonyms; !rest.empty() && a != b;) {
    int found = 0;
    for (std::string_view line = take_line(rest); !line.empty();) {
      const std::string_view word = take_until(line, ' ');
      found += word == a || word == b ? 1 : 0;
    }
    if (found == 2) return true;
  }
  return a == b;
}

/// "nn.MaxPool1D" and "ops.max_pool1d" are both "maxpool1d". The mark of an in-place call stays.
std::string word_of(std::string_view name) {
  name.remove_prefix(name.rfind('.') + 1);
  std::string word;
  for (const char c : name) {
    if (c != '_') word += c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  }
  return name.ends_with('_') ? word + '_' : word;
}

/// The word that other frameworks use for this name.
std::string common_word(const Overload& overload) {
  for (std::string_view rest = target_named(overload.dialect->id).counterparts; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string_view word = take_until(line, ':');
    while (!line.empty()) {
      const std::string_view entry = take_until(line, ' ');
      if (!entry.empty() && word_of(entry.substr(0, entry.find('('))) == word_of(overload.name))
        return std::string(word);
    }
  }
  return word_of(overload.name);
}

struct Argument {
  std::string_view name;
  Value value;
  bool by_keyword;
  bool of_constructor;
};

/// What the caller passed, by name. Whatever `*rest` took is one list, after an equation at its front.
std::vector<Argument> given_arguments(const Call& call, const Binding& binding) {
  std::vector<Argument> given;
  const Signature& signature = binding.overload->signature();
  for (size_t i = 0; i < binding.given.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const bool of_constructor = int(i) < signature.init_count;
    Value value = binding.value(i);
    if (parameter.passing == Passing::MoreKeywords) {
      for (int k = 0; k < value.size(); ++k)
        given.push_back({binding.more_keywords.keys[size_t(k)].text, value[k], true, of_constructor});
    } else if (parameter.passing == Passing::Variadic && value.size() > 0) {
      if (value[0].is_text()) {
        given.push_back({"equation", value[0], false, of_constructor});
        value.items.erase(value.items.begin());
      }
      given.push_back({parameter.name(), value.size() == 1 && value[0].is_sequence() ? value[0] : value,
                       false, of_constructor});
    } else if (binding.given[i] != nullptr && !parameter.has_type("Ignored")) {
      const std::vector<Value>& positional = (of_constructor ? call.init : call.arguments).positional.items;
      const bool by_position =
          std::ranges::any_of(positional, [&](const Value& item) { return &item == binding.given[i]; });
      given.push_back({parameter.name(), value, !by_position, of_constructor});
    }
  }
  return given;
}

/// The arguments under one overload's names. `misfits` counts those left over and the required ones left out.
Call arranged(const Overload& overload, std::vector<Argument> given, int& misfits) {
  const Signature& signature = overload.signature();
  Call call{overload.dialect->id, overload.name, {}};
  const auto take = [&](const Parameter& parameter, bool is_first) -> std::optional<Argument> {
    auto found = std::ranges::find_if(
        given, [&](const Argument& argument) { return parameter.is_named(argument.name); });
    const auto has_own_place = [&](const Argument& argument) {
      return std::ranges::any_of(signature.parameters,
                                 [&](const Parameter& other) { return other.is_named(argument.name); });
    };
    if (found == given.end())
      found = std::ranges::find_if(given, [&](const Argument& argument) {
        return are_synonyms(argument.name, parameter.name()) && !has_own_place(argument);
      });
    if (found == given.end() && is_first && parameter.default_text.empty())
      found = std::ranges::find_if(
          given, [](const Argument& argument) { return !slots_in(argument.value).empty(); });
    if (found == given.end()) return std::nullopt;
    const Argument argument = *found;
    given.erase(found);
    return argument;
  };
  bool in_order = true;
  for (int i = 0; i < int(signature.parameters.size()); ++i) {
    const Parameter& parameter = signature.parameters[size_t(i)];
    Arguments& into = i < signature.init_count ? call.init : call.arguments;
    in_order |= i == signature.init_count;
    if (parameter.passing == Passing::MoreKeywords) continue;
    const bool takes_equation = std::ranges::any_of(
        signature.parameters, [](const Parameter& other) { return other.is_named("equation"); });
    if (parameter.passing == Passing::Variadic && !takes_equation) {
      if (const std::optional<Argument> equation = take(Signature("equation").parameters[0], false))
        into.positional.add(equation->value);
    }
    const std::optional<Argument> argument =
        take(parameter, i == signature.init_count && !parameter.has_type("str"));
    if (!argument) {
      misfits += parameter.default_text.empty() && parameter.passing < Passing::Variadic ? 1 : 0;
      in_order = false;
    } else if (parameter.passing == Passing::Variadic && argument->value.is_sequence()) {
      for (const Value& item : argument->value.items) into.positional.add(item);
    } else if ((i == 0 && overload.name.starts_with("Tensor.")) || parameter.passing == Passing::Positional ||
               parameter.passing == Passing::Variadic ||
               (in_order && !argument->by_keyword && parameter.passing == Passing::Either)) {
      into.positional.add(argument->value);
    } else {
      into.keywords.add(parameter.name(), argument->value);
      in_order = false;
    }
  }
  misfits += int(given.size());
  for (const Argument& argument : given)
    (signature.is_layer ? call.init : call.arguments).keywords.add(argument.name, argument.value);
  return call;
}

/// How early the target lists this name's namespace.
int namespace_rank(const Overload& overload) {
  int rank = 0;
  for (std::string_view rest = target_named(overload.dialect->id).namespaces; !rest.empty(); ++rank) {
    std::string_view line = take_line(rest);
    if (overload.name.starts_with(take_until(line, ' '))) break;
  }
  return rank;
}

std::optional<Call> counterpart(const Call& call, const Binding& binding, const std::string& framework) {
  const Overload& source = *binding.overload;
  if (source.name.starts_with("Tensor.__") && !find_overloads(dialect_named(framework), source.name).empty())
    return Call{framework, source.name, call.arguments};
  std::string word = common_word(source);
  std::vector<Argument> given = given_arguments(call, binding);
  for (std::string_view line : lines_for(target_named(framework).counterparts, word)) {
    std::string_view entry = take_until(line, ' ');
    const size_t open = entry.find('(');
    word = word_of(entry.substr(0, open));
    if (open == std::string_view::npos) continue;
    entry = entry.substr(open + 1, entry.size() - open - 2);
    while (!entry.empty()) {
      std::string_view value = take_until(entry, ',');
      const std::string_view name = take_until(value, '=');
      given.push_back({name, parse_literal(value), true, false});
    }
  }
  std::optional<Call> best;
  int least = INT32_MAX;
  for (const Overload& overload : overloads_of(dialect_named(framework))) {
    // The last letters are compared first, to spare most overloads a string.
    if (((overload.name.back() ^ word.back()) & ~' ') != 0 || word_of(overload.name) != word) continue;
    int misfits = 0;
    const Call candidate = arranged(overload, given, misfits);
    const bool other_form = overload.signature().is_layer != source.signature().is_layer ||
                            overload.name.starts_with("Tensor.") != source.name.starts_with("Tensor.");
    const int cost = (other_form ? 1000 : 0) + 100 * namespace_rank(overload) + 10 * std::min(misfits, 9) +
                     int(std::ranges::count(overload.name, '.'));
    if (cost >= least) continue;
    least = cost;
    best = candidate;
  }
  return best;
}

/// Ints where the target wants a tensor become one, as nobody would pass them otherwise.
void make_tensors(Call& call, const Speller& speller, Run& run) {
  if (speller.target().has_operators) return;
  for (Value& value : call.arguments.positional.items) {
    if (value.is_tensor() || value.is_none() || !slots_in(value).empty()) continue;
    const Value values = value.is_int() ? Value::list({value}) : value;
    const DType dtype = value.is_float() ? DType::Float32 : DType::Int64;
    value =
        speller.perform("literal", fields_of({{"values", values}, {"dtype", dtype}}), run).value_or(value);
  }
}

std::optional<NaivePort> naive_pooling(const Node& window, const Tensors& tensors, const Speller& speller,
                                       bool stride_given) {
  const Window& op = *window.as<Window>();
  Wording wording;
  add_window_fields(window, wording);
  const Value* channels = wording.fields.find("channels");
  const bool adaptive = std::ranges::any_of(op.axes, &WindowAxis::adaptive);
  wording.offer("naive.", adaptive ? "adaptive_" : "", name_of(op.reduction.reducer));
  const std::vector<std::string> phrases = speller.phrases(wording.idioms.items.back().text);
  if (channels == nullptr || phrases.empty() || window.inputs[0].shape() != tensors[0].shape)
    return std::nullopt;

  NaivePort naive;
  Run run(tensors);
  Value x = Value::tensor(0);
  if (*channels == "channels_last" && phrases[0].find("$channels") == std::string::npos &&
      phrases[0].find("$all_") == std::string::npos) {
    naive.channel_move = -1;
    x = speller
            .perform("permute", fields_of({{"x", x}, {"order", channel_order(tensors[0].rank(), -1)}}), run)
            .value_or(x);
  }
  if (const Value* strides = wording.fields.find("strides"); strides != nullptr && stride_given)
    wording.set({{"given_strides", *strides}});
  wording.set({{"x", x}});
  const Call last = prepare_phrase(phrases[0], speller.framework(), wording.fields, run);
  naive.script = run.script({});
  naive.script.calls.push_back(last);
  const auto pools = [](const Step& step) { return !outline_of(step.lowered->program).empty(); };
  naive.main_call = size_t(std::ranges::find_if(run.steps(), pools) - run.steps().begin());
  return naive;
}

}  // namespace

std::optional<NaivePort> naive_port(const Call& call, const Tensors& tensors, const std::string& framework) {
  if (call.framework == framework) return NaivePort{script_of(call, int(tensors.size()))};
  try {
    const Binding binding = bind(call);
    const Speller speller(framework, {.layers = binding.overload->signature().is_layer});
    if (binding.overload->family == Family::Pooling &&
        !(speller.target().pools_by_name && target_named(call.framework).pools_by_name)) {
      const std::vector<const Tensor*> arguments = pointers_to(tensors);
      Lowered lowered(arguments);
      lower(call, lowered);
      const auto names_stride = [](const Argument& argument) {
        return are_synonyms(argument.name, "stride") || argument.name == "window_strides";
      };
      for (const Node* node : outline_of(lowered.program)) {
        if (node->as<Window>())
          return naive_pooling(*node, tensors, speller,
                               std::ranges::any_of(given_arguments(call, binding), names_stride));
      }
    }
    std::optional<Call> found = counterpart(call, binding, framework);
    if (!found) return std::nullopt;
    Run run(tensors);
    make_tensors(*found, speller, run);
    NaivePort naive{run.script({}), run.steps().size()};
    naive.script.calls.push_back(*found);
    return naive;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace opscope::port
