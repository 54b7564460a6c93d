#include "port/translate.hpp"

#include <algorithm>
#include <cmath>

#include "dialects/binding.hpp"
#include "ops/run.hpp"
#include "port/differences.hpp"
#include "port/naive.hpp"
#include "port/porter.hpp"
#include "port/pure.hpp"
#include "port/rounding.hpp"
#include "port/values.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// Its outputs are the call's results, and then the argument that it wrote to.
Script effects_of(const Call& call, const Lowered& lowered) {
  Script script = script_of(call, lowered.program.argument_count());
  for (size_t i = slots_in(lowered.result).size(); i > 0; --i)
    script.outputs.push_back(script.input_count + int(script.outputs.size()));
  if (const int written = written_argument(lowered.program); written >= 0) script.outputs.push_back(written);
  return script;
}

/// A dtype and a shape that every framework's own tests and users have tried each call on.
bool is_everyday(const Tensor& tensor) {
  return contains(dtypes::full_floats | dtypes::indices, tensor.dtype) && tensor.rank() > 0 &&
         tensor.size() > 0;
}

/// Whether a number would have to be rounded or wrapped to go into such a tensor.
bool is_misfit(const Value& value, DType dtype) {
  if (!value.is_float() && !value.is_int()) return false;
  if (!is_float(dtype) && value.is_float()) return true;
  return std::isfinite(value.real) && std::fabs(value.real) > std::min(Scalar::highest(dtype).real, 0x1p31);
}

/// The oracle vouches for a dialect on the arguments that people pass. Only those are carried over unread.
bool has_plain_arguments(const Call& call, DType dtype) {
  const Binding binding = bind(call);
  for (size_t i = 0; i < binding.given.size(); ++i) {
    const Parameter& parameter = binding.parameters()[i];
    const Value& value = binding.value(i);
    const bool is_passed = binding.given[i] != nullptr || parameter.passing == Parameter::Passing::Variadic;
    if (is_passed && (is_misfit(value, dtype) || (value.is_sequence() && value.size() == 0) ||
                      (binding.given[i] != nullptr && !parameter.fits(value))))
      return false;
  }
  return true;
}

/// The same arguments under the target's name are the best port, where they are one.
std::optional<Script> usable_naive_port(const Call& call, const Tensors& ported, const Program& pure,
                                        const Speller& speller, Hazards& hazards) {
  const std::optional<NaivePort> naive = naive_port(call, ported, speller.framework());
  if (!naive || naive->channel_move != 0) return std::nullopt;
  try {
    if (!has_plain_arguments(naive->script.calls[naive->main_call], pure[pure.outputs[0]].dtype()))
      return std::nullopt;
    Run run(ported);
    const Slots outputs = run.perform(naive->script);
    const auto same_layout = [&](int slot, int id) {
      return run[slot].shape == pure[id].shape() && run[slot].dtype == pure[id].dtype();
    };
    const Step& last = run.steps().back();
    const Value& result = last.lowered->result;
    const bool is_flat = result.is_tensor() || (result.size() > 1 && result.is_sequence() &&
                                                std::ranges::all_of(result.items, &Value::is_tensor));
    const bool in_place = last.written >= 0 || last.lowered->returned_argument >= 0;
    if (!is_flat || in_place || !std::ranges::equal(outputs, pure.outputs, same_layout)) return std::nullopt;
    // Without probes, only the outline vouches for it.
    hazards =
        outline_of(pure).empty() ? unsigned{Always} : hazards_between(outline_of(pure), outline_of(run));
    return run.script(outputs);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

Hazards fixed_hazards(const Program& program, const Uses& uses, const Target& target) {
  Hazards hazards = 0;
  if (program.peeked && std::ranges::find(uses, Use::Kind::Fixed, &Use::kind) != uses.end())
    hazards |= OtherSettings;
  for (const Ref argument : arguments_of(program)) {
    const bool narrows = byte_width(stored_dtype(target, argument.dtype())) < byte_width(argument.dtype());
    if (narrows && uses[size_t(argument.id())].kind == Use::Kind::Data) hazards |= WideValues;
  }
  return hazards;
}

/// The indices on which the source's own result is left open, so that no port can promise to match it.
Hazards unchecked_indices(const Program& program) {
  Hazards hazards = 0;
  for (int id = 0; id < program.size(); ++id) {
    const Node& node = program[id].node();
    if (first_index_input(node) == node.inputs.size()) continue;
    const IndexRules& rules = addressing_of(node).rules;
    if (rules.out_of_range_is_unspecified)
      hazards |= IndexOutOfRange | (rules.negative == NegativeIndex::Wrap ? 0U : NegativeIndices);
  }
  return hazards;
}

bool has_open_result(const Program& program, const Tensors& tensors) {
  if (!std::ranges::all_of(tensors, &Tensor::has_values)) return false;
  return std::ranges::any_of(Behaviour(program)(tensors), [](const Tensor& result) {
    return result.has_values() && result.storage->unspecified;
  });
}

}  // namespace

Spelling translate(const Call& call, const Tensors& tensors, const Tensors& ported,
                   const std::string& framework, const Options& options) {
  const std::vector<const Tensor*> arguments = pointers_to(tensors);
  Lowered source(arguments);
  lower(call, source);
  const Program& program = source.program;
  if (program.unspecified) unmodelled("port/unspecified");
  if (hangs_on_rounding(program, tensors)) unmodelled("port/hangs-on-rounding");
  if (written_arguments(program).size() > 1) unmodelled("port/several-writes");
  const Speller speller(framework, {source.overload->signature().is_layer, options.without_einsum});
  const Purity purity{options.keeps_copies, has_coarse_sum(program, tensors)};
  const std::unique_ptr<Program> pure = purified(program, speller.target(), purity);
  const Uses uses = uses_of(program);
  const Hazards present = hazards_in(program, tensors, uses);
  const Hazards unchecked = unchecked_indices(program) & possible_hazards(tensors, uses);
  if ((unchecked & present) != 0 && has_open_result(program, tensors)) unmodelled("port/unspecified");
  const Hazards fixed = fixed_hazards(program, uses, speller.target()) | unchecked;

  const bool probing = can_probe(*pure, ported) && std::ranges::all_of(tensors, &Tensor::has_values);
  Tensors inputs = ported;
  for (Tensor& input : inputs) {
    if (input.size() > Probes::most_elements) input.storage.reset();
  }
  // Probes take the narrower of the two sides' dtypes, so that both get the same values.
  Tensors shared = inputs;
  for (size_t i = 0; i < shared.size(); ++i) {
    if (byte_width(tensors[i].dtype) <= byte_width(shared[i].dtype))
      shared[i] = converted(shared[i], tensors[i].dtype);
  }
  const Script effects = effects_of(call, source);
  Probes probes({effects, &tensors}, shared, uses);
  const auto checked = [&](Spelling spelling) -> std::optional<Spelling> {
    if (probing) spelling.hazards = probes.failures({spelling.script, &inputs}, present);
    if ((spelling.hazards & present) != 0) return std::nullopt;
    Run run(inputs);
    run.perform(spelling.script);
    spelling.hazards |= speller.risks(run);
    if ((spelling.hazards & present) != 0) return std::nullopt;
    spelling.hazards |= fixed;
    return spelling;
  };

  std::optional<Spelling> naive;
  Hazards naive_hazards = 0;
  const bool is_plain_call = source.overload->family != Family::Support && (fixed & OtherSettings) == 0 &&
                             written_argument(program) < 0 && !purity.widens_sums;
  const bool may_be_naive = is_plain_call && !inputs.empty() && speller.target().has_operators &&
                            (!options.keeps_copies || !outline_of(program).empty()) && !pure->outputs.empty();
  if (const std::optional<Script> script =
          may_be_naive ? usable_naive_port(call, inputs, *pure, speller, naive_hazards) : std::nullopt) {
    naive = checked({*script, naive_hazards});
  }
  // Elsewhere the phrases go first: they are few, and each has run in the real target many times.
  if (naive && naive->script.calls.size() == 1 && std::ranges::all_of(inputs, is_everyday)) return *naive;
  if (pure->outputs.empty()) return {{int(inputs.size())}, fixed};
  if (const std::optional<Spelling> found = port_program(speller, *pure, inputs, present)) {
    if (const std::optional<Spelling> accepted = checked(*found)) return *accepted;
  }
  if (naive) return *naive;
  unmodelled("port/no-spelling",
             {{"call", call.name.c_str()}, {"framework", dialect_named(framework).title}});
}

Spelling translate_values(const Tensor& tensor, const std::string& framework,
                          const std::optional<Random>& drawn) {
  const Speller speller(framework, {});
  const auto does_not_fit = [&] {
    unmodelled("port/does-not-fit", {{"dtype", tensor.dtype}, {"framework", dialect_named(framework).title}});
  };
  const DType dtype = stored_dtype(speller.target(), tensor.dtype);
  const std::unique_ptr<Program> program = program_over({});
  Hazards hazards = 0;
  if (tensor.has_values() && tensor.size() <= longest_literal) {
    if (dtype != tensor.dtype && first_different_cell(tensor, converted(tensor, dtype)) >= 0) does_not_fit();
    std::vector<Scalar> values;
    for (int64_t cell = 0; cell < tensor.size(); ++cell) values.push_back(tensor.at_cell(cell));
    program->outputs = {constant(*program, dtype, tensor.shape, values).id()};
  } else {
    const Random how =
        drawn.value_or(is_float(dtype) ? Random{Random::Kind::Normal} : Random{Random::Kind::Integer, 0, 2});
    Ref values = random(*program, dtype, tensor.shape, how);
    // The phrases draw floats from the standard distributions.
    if (how.kind != Random::Kind::Integer) {
      const double spread = how.kind == Random::Kind::Normal ? how.second : how.second - how.first;
      if (spread != 1) values = binary(Function::Multiply, values, spread);
      if (how.first != 0) values = binary(Function::Add, values, how.first);
    }
    program->outputs = {values.id()};
    hazards = OtherRandomValues;
  }
  const std::optional<Spelling> found = port_program(speller, *program, {}, Always);
  if (!found) does_not_fit();
  return {found.value().script, hazards};
}

}  // namespace opscope::port
