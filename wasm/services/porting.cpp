// Comparing and porting, for wasm/src/python/porting/.

#ifdef OPSCOPE_FULL

#include <algorithm>

#include "../boundary/service.hpp"
#include "inspect/describe.hpp"
#include "ops/run.hpp"
#include "port/differences.hpp"
#include "port/fields.hpp"
#include "port/naive.hpp"
#include "port/python_text.hpp"
#include "port/search.hpp"
#include "port/snippet.hpp"
#include "port/translate.hpp"

namespace opscope::port {
namespace {

std::vector<int> numbers(const Value& list) {
  std::vector<int> all;
  for (const Value& item : list.items) all.push_back(int(item.integer));
  return all;
}

std::vector<std::string> texts(const Value& list) {
  std::vector<std::string> all;
  for (const Value& item : list.items) all.push_back(item.text);
  return all;
}

std::optional<Random> distribution_of(const Request& request, const Value& encoded) {
  Tensors values;
  const Call call = request.call(encoded, values);
  const std::vector<const Tensor*> arguments = pointers_to(values);
  Lowered lowered(arguments);
  lower(call, lowered);
  for (int id = 0; id < lowered.program.size(); ++id) {
    if (const auto* op = lowered.program[id].node().as<Random>()) return *op;
  }
  return std::nullopt;
}

/// A list of actions, each a call, its arguments' objects, its results' objects, and perhaps the
/// call that drew its values.
Snippet read_snippet(const Request& request, const Value& actions) {
  Snippet snippet;
  for (const Value& action : actions.items) {
    Tensors values;
    const Call call = request.call(action[0], values);
    snippet.actions.push_back({call, values, numbers(action[1]), numbers(action[2])});
    if (action.size() > 3) snippet.actions.back().drawn = distribution_of(request, action[3]);
  }
  return snippet;
}

/// Its actions, its output object, its title, and the input objects that may be replaced.
Side read_side(const Request& request, const Value& side) {
  const Snippet snippet = read_snippet(request, side[0]);
  Side result{snippet.script(int(side[1].integer)), snippet.input_values(), side[2]};
  for (const int object : snippet.input_objects())
    result.replaceable.push_back(std::ranges::count(side[3].items, Value(object)) > 0);
  return result;
}

/// The second is a side too, or the framework to which the first's one call is ported naively.
struct Pair {
  Side first;
  Side second;
  Pairing pairing;
  std::optional<NaivePort> naive;

  explicit Pair(const Request& request) : first(read_side(request, request[0])) {
    if (!request[1].is_text()) {
      second = read_side(request, request[1]);
      pairing = pair_inputs(first, second);
      return;
    }
    naive = naive_port(first.script.calls[0], first.inputs, request[1].text);
    if (!naive) return;
    second = {naive->script, first.inputs, request[2]};
    pairing.channel_move = naive->channel_move;
    for (int i = 0; i < int(first.inputs.size()); ++i)
      pairing.links.push_back({i, Ints::range(0, first.inputs[size_t(i)].rank())});
  }

  bool exists() const { return !second.script.calls.empty() || !second.script.outputs.empty(); }
};

Value describe(const Judgement& judgement) {
  return fields_of({{"verdict", name_of(judgement.verdict)},
                    {"cause", judgement.cause ? opscope::describe(*judgement.cause) : Value()}});
}

Value describe(const Listing& listing) {
  return fields_of({{"code", listing.code.c_str()}, {"imports", listing.imports.c_str()}});
}

/// For each tensor its shape, and the statements that make it under the name `$`.
Value describe_inputs(const Tensors& inputs, const Value& frameworks) {
  Value all = Value::list();
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Script script = translate_values(inputs[i], frameworks[int64_t(i)].text).script;
    all.add(describe(list_script(script, {}, {}, "$")).add("shape", inputs[i].shape));
  }
  return all;
}

/// After the pair: for each side, the framework of each input.
Value describe(const Counterexample& example, const Request& request) {
  return describe(example.judgement)
      .add("inputs", Value::list({describe_inputs(example.first, request[3]),
                                  describe_inputs(example.second, request[4])}));
}

const Service judge_sides("port.judge", [](Request& request) {
  const Pair pair(request);
  return describe(judge_at_any_size(pair.first, pair.second, pair.pairing));
});

/// A snippet may compute an argument from its input's shape, so a small input that differs counts only once
/// the snippets have run on it. `otherwise` is the judgement if none of them can run.
const Service judge_snippets("port.judgeSnippets", [](Request& request) {
  const Pair pair(request);
  const Judgement judgement = judge(pair.first, pair.second, pair.pairing);
  Value reply = describe(judgement);
  if (!judgement.values_unseen) return reply;
  Search search = find_hidden_differences(pair.first, pair.second, pair.pairing, size_t(request[5].integer));
  Value found = Value::list();
  for (Counterexample& example : search.found) {
    example.judgement = differing_when_small(example);
    found.add(describe(example, request));
  }
  return reply.add(
      "small", fields_of({{"found", found}, {"otherwise", describe(without_difference(judgement, search))}}));
});

/// After the pair: the inputs' names and the result's. The counterpart comes back with tensors of its own.
const Service naive("port.naive", [](Request& request) {
  const Pair pair(request);
  if (!pair.naive) return Value();
  const Script& script = pair.naive->script;
  Run prepared(pair.first.inputs);
  for (size_t i = 0; i < pair.naive->main_call; ++i) prepared.perform(script.calls[i]);
  Call call = script.calls[pair.naive->main_call];
  each_tensor(call, [&](int64_t& slot) { slot = request.give(prepared[int(slot)]).integer; });
  const Value about =
      describe(judge_at_any_size(pair.first, pair.second, pair.pairing))
          .add("divisor", pair.naive->main_call + 1 < script.calls.size()
                              ? script.calls.back().arguments.positional[1]
                              : Value())
          .add("listing",
               describe(list_script(script, pair.first.inputs, texts(request[3]), request[4].text)));
  return Value::list({about, call.framework.c_str(), call.name.c_str(), call.arguments.positional,
                      call.arguments.keywords, call.init.positional, call.init.keywords});
});

/// After the pair and the frameworks: how many to find.
const Service search("port.search", [](Request& request) {
  const Pair pair(request);
  Value found = Value::list();
  const Search search =
      pair.exists() ? find_counterexamples(pair.first, pair.second, pair.pairing, size_t(request[5].integer))
                    : Search();
  for (const Counterexample& example : search.found) found.add(describe(example, request));
  return fields_of(
      {{"found", found}, {"searched", said("compare/searched", {{"longest", longest_searched_axis}})}});
});

const Service inputs("port.inputs", [](Request& request) {
  Tensors tensors;
  for (const Tensor* tensor : request.tensors) tensors.push_back(*tensor);
  return describe_inputs(tensors, request[1]);
});

const Service port("port.snippet", [](Request& request) {
  const SnippetLayout layout{texts(request[2]), texts(request[3]), numbers(request[4]), request[5].truthy(),
                             request[6].truthy()};
  const SnippetPort ported = port_snippet(read_snippet(request, request[0]), request[1].text, layout);
  Value code = Value::list();
  for (const std::string& group : ported.code) code.add(group.c_str());
  return fields_of({{"code", code},
                    {"imports", ported.imports.c_str()},
                    {"conditions", opscope::describe(conditions_of(ported.hazards))}});
});

}  // namespace
}  // namespace opscope::port

#endif
