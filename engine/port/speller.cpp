#include "port/speller.hpp"

#include <algorithm>
#include <bit>

#include "inspect/explanation.hpp"
#include "port/differences.hpp"
#include "port/fields.hpp"
#include "port/phrase.hpp"
#include "port/pure.hpp"

namespace opscope::port {
namespace {

/// For targets with operators. They come before the target's own.
constexpr const char* operator_spellings = R"(
add: Tensor.__add__($x, $y)
add: Tensor.__radd__($y, $x)
subtract: Tensor.__sub__($x, $y)
subtract: Tensor.__rsub__($y, $x)
multiply: Tensor.__mul__($x, $y)
multiply: Tensor.__rmul__($y, $x)
divide: Tensor.__truediv__($x, $y)
divide: Tensor.__rtruediv__($y, $x)
floor_divide: Tensor.__floordiv__($x, $y)
remainder: Tensor.__mod__($x, $y)
power: Tensor.__pow__($x, $y)
and: Tensor.__and__($x, $y)
or: Tensor.__or__($x, $y)
xor: Tensor.__xor__($x, $y)
equal: Tensor.__eq__($x, $y)
not_equal: Tensor.__ne__($x, $y)
less: Tensor.__lt__($x, $y)
less_equal: Tensor.__le__($x, $y)
greater: Tensor.__gt__($x, $y)
greater_equal: Tensor.__ge__($x, $y)
negate: Tensor.__neg__($x)
invert: Tensor.__invert__($x)
matmul: Tensor.__matmul__($x, $y)
slice: Tensor.__getitem__($x, $key)
gather_subscript: Tensor.__getitem__($x, $key)
)";

/// Frameworks agree least about narrow and unsigned indices, and a cast costs one word.
bool has_rare_index(const Program& program) {
  const Uses uses = uses_of(program);
  for (int id = 0; id < program.argument_count(); ++id) {
    if (uses[size_t(id)].kind == Use::Kind::Index && !contains(dtypes::indices, program[id].dtype()))
      return true;
  }
  return false;
}

/// What the lowered programs show, where a node is too large to probe.
Hazards hazards_unprobed(const Node& node, const Run& run) {
  // A subscript means the same cells in every framework, however its dialect writes to them.
  if (as_update(node)) return run.steps().back().lowered->program.quirks.empty() ? 0U : Always;
  Outline ours = outline_of(run);
  // Several indices are passed as one stack.
  if (node.as<Gather>() || node.as<Scatter>())
    std::erase_if(ours, [](const Node* op) { return op->as<Collate>(); });
  return hazards_between(outline_of(*node.program), ours);
}

bool is_layer_phrase(const std::string& phrase) { return phrase.find(")(") != std::string::npos; }

}  // namespace

bool can_probe(const Program& program, const Tensors& inputs) {
  for (int id = 0; id < program.size(); ++id) {
    if (program[id].size() > Probes::most_elements || program[id].node().as<Random>()) return false;
  }
  return std::ranges::all_of(inputs, &Tensor::has_values);
}

std::vector<std::string> Speller::phrases(std::string_view idiom) const {
  std::vector<std::string> all;
  if (idiom == "einsum" && style_.without_einsum) return all;
  for (const bool later : {false, true}) {
    for (const char* table : {target_.has_operators ? operator_spellings : "", target_.spellings}) {
      for (const std::string_view line : lines_for(table, idiom)) {
        for (std::string& phrase : expand_phrase(line)) {
          if (later == (style_.layers && !is_layer_phrase(phrase))) all.push_back(std::move(phrase));
        }
      }
    }
  }
  return all;
}

Hazards Speller::risks(const Run& run) const {
  Hazards found = 0;
  for (const Step& step : run.steps()) {
    const bool lacks_kernel = step.lowered->overload->signature().documented_only;
    const bool unwanted_einsum = step.call.name.ends_with("insum") && (lacks_kernel || style_.without_einsum);
    if (step.lowered->program.unspecified || unwanted_einsum || has_rare_index(step.lowered->program))
      found |= Always;
    // A call that wraps negative indices in place changes the caller's tensor.
    if (step.written >= 0 && step.written < run.input_count())
      found |= is_integer(run[step.written].dtype) ? NegativeIndices : Always;
    if (target_.risks != nullptr) found |= target_.risks(step);
  }
  return found;
}

std::optional<Value> Speller::perform(std::string_view idiom, const Value& fields, Run& run) const {
  for (const std::string& phrase : phrases(idiom)) {
    try {
      Run trial = run;
      const Value result = perform_phrase(phrase, framework_, fields, trial);
      run = std::move(trial);
      return result;
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the next phrase may do
    }
  }
  return std::nullopt;
}

std::optional<Slots> Speller::attempt(std::string_view phrase, const Value& fields, const Program& program,
                                      Run& run, bool& recast) const {
  try {
    Slots outputs = slots_in(perform_phrase(phrase, framework_, fields, run));
    if (outputs.size() < program.outputs.size()) return std::nullopt;
    outputs.resize(program.outputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Layout& wanted = program[program.outputs[i]].layout();
      if (run[outputs[i]].shape != wanted.shape) return std::nullopt;
      if (run[outputs[i]].dtype == wanted.dtype) continue;
      const std::optional<Value> cast =
          perform("cast", fields_of({{"x", Value::tensor(outputs[i])}, {"dtype", wanted.dtype}}), run);
      if (!cast || run[int(cast->integer)].dtype != wanted.dtype) return std::nullopt;
      outputs[i] = int(cast->integer);
      recast = true;
    }
    return outputs;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

std::optional<Spelling> Speller::spell(const Node& node, const Tensors& inputs, const Uses& uses,
                                       Hazards fatal) const {
  const Program& program = *node.program;
  const Wording wording = wording_for(node);
  const bool probing = can_probe(program, inputs);
  // What only moves cells treats all values alike.
  const bool moves =
      only_moves(node) && !node.as<Cast>() &&
      std::ranges::all_of(inputs, [&](const Tensor& input) { return input.dtype == node.layout.dtype; });
  Probes probes(program, inputs, uses, moves ? unsigned{Always} : ~0U);

  std::optional<Spelling> best;
  // Fewer hazards matter most, then not needing a cast.
  const auto cost = [](Hazards hazards, bool recast) {
    return 2 * std::popcount(hazards) + (recast ? 1 : 0);
  };
  int least = INT32_MAX;
  for (const Value& idiom : wording.idioms.items) {
    for (const std::string& phrase : phrases(idiom.text)) {
      Run run(inputs);
      bool recast = false;
      const std::optional<Slots> outputs = attempt(phrase, wording.fields, program, run, recast);
      Hazards hazards = outputs ? risks(run) : Always;
      if (!outputs || (hazards & fatal) != 0) continue;
      const Script script = run.script(*outputs);
      hazards |= probing ? probes.failures(script, fatal)
                         : hazards_unprobed(node, run) & (Always | possible_hazards(inputs, uses));
      if ((hazards & fatal) != 0 || cost(hazards, recast) >= least) continue;
      least = cost(hazards, recast);
      best = {script, hazards};
      if (least == 0) return best;
    }
  }
  return best;
}

}  // namespace opscope::port
