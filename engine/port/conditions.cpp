#include "port/conditions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "kernels/copy.hpp"
#include "ops/run.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// Up to here float32 holds every integer, with room for a sum.
constexpr double largest_small_integer = 1 << 16;

/// Among more values than this, ties are taken for granted.
constexpr size_t most_sorted = 1 << 13;

void merge(Use& into, const Use& use) {
  const bool is_tighter = use.limit > 0 && (into.limit == 0 || use.limit < into.limit);
  if (use.kind > into.kind || (use.kind == into.kind && is_tighter)) into = use;
}

bool has_repeats(std::vector<int64_t>& numbers) {
  if (numbers.empty()) return false;
  // Any order puts equals together, and std::sort is several kilobytes of code.
  std::qsort(numbers.data(), numbers.size(), sizeof(int64_t),
             [](const void* a, const void* b) { return std::memcmp(a, b, sizeof(int64_t)); });
  return std::ranges::adjacent_find(numbers) != numbers.end();
}

Hazards hazards_in(const Tensor& input, const Use& use) {
  const Tensor wide = kernels::contiguous(input, DType::Float64);
  const auto limit = double(use.limit);
  const double largest_small = std::min(largest_small_integer, Scalar::highest(input.dtype).real / 2);
  std::vector<int64_t> seen;
  Hazards found = 0;
  for (const double value : std::span(wide.as<double>(), size_t(wide.size()))) {
    if (use.kind == Use::Kind::Index) {
      if (value < 0) return NegativeIndices;
      continue;
    }
    if (value == 0) found |= Zeros;
    if (!std::isfinite(value))
      found |= std::isnan(value) ? Nan : Infinity;
    else if (is_float(input.dtype))
      found |= limit > 0 && std::fabs(value) >= limit ? LargeFloats : 0U;
    else if (std::fabs(value) > largest_small)
      found |= LargeIntegers;
    // Adding zero makes -0 and 0 the same bits.
    if (!std::isnan(value) && seen.size() <= most_sorted) seen.push_back(std::bit_cast<int64_t>(value + 0.0));
  }
  return found | (seen.size() > most_sorted || has_repeats(seen) ? Ties : 0U);
}

/// Only the indices are computed, since the node itself may refuse them. Empty if one has no values.
Tensors indices_of(const Program& program, const Tensors& inputs, const Node& node) {
  const std::vector<const Tensor*> arguments = pointers_to(inputs);
  Tensors indices;
  for (size_t i = first_index_input(node); i < node.inputs.size(); ++i) {
    Frame frame;
    frame.run(program, arguments, {.keep_all = true, .only_node = node.inputs[i].id()});
    indices.push_back(frame[node.inputs[i].id()]);
    if (!indices.back().has_values()) return {};
  }
  return indices;
}

/// Each index is judged against its own axis.
bool points_outside(const Node& node, const Tensors& indices) {
  int64_t axis = addressing_of(node).axis;
  for (const Tensor& index : indices) {
    const Tensor wide = kernels::contiguous(index, DType::Float64);
    const auto length = double(node.inputs[0].dim(axis++));
    for (const double value : std::span(wide.as<double>(), size_t(wide.size()))) {
      if (value >= length || value < -length) return true;
    }
  }
  return false;
}

bool has_collision(const Node& node, const Tensors& indices) {
  const std::vector<const Tensor*> pointers = pointers_to(indices);
  std::vector<int64_t> targets;
  each_arrow(addressing_of(node), node.layout, Inputs(pointers),
             [&](const Ints& /*position*/, const Arrow& arrow) {
               if (arrow.lands()) targets.push_back(cell_of(arrow.target, node.layout.shape));
               return true;
             });
  return has_repeats(targets);
}

}  // namespace

std::vector<Note> conditions_of(Hazards hazards) {
  static constexpr std::array rules{"port/declined",
                                    "port/if-no-nan",
                                    "port/if-finite",
                                    "port/if-no-ties",
                                    "port/if-small-integers",
                                    "port/if-no-negative-index",
                                    "port/if-index-in-range",
                                    "port/if-no-repeated-index",
                                    "port/if-same-settings",
                                    "port/if-narrow-values",
                                    "port/if-same-random-values",
                                    "port/if-no-zeros",
                                    "port/if-floats-fit"};
  std::vector<Note> notes;
  for (size_t bit = 0; bit < rules.size(); ++bit) {
    if ((hazards >> bit & 1) != 0) notes.emplace_back(rules[bit], Details{});
  }
  return notes;
}

Uses uses_of(const Program& program, const Uses& of_outputs) {
  Uses uses(size_t(program.size()));
  for (size_t i = 0; i < program.outputs.size(); ++i)
    merge(uses[size_t(program.outputs[i])], of_outputs.empty() ? Use{Use::Kind::Data} : of_outputs[i]);
  for (int id = program.size() - 1; id >= 0; --id) {
    const Node& node = program[id].node();
    if (node.as<Assign>()) merge(uses[size_t(id)], {Use::Kind::Data});
    const Use use = uses[size_t(id)];
    const size_t first_index = first_index_input(node);
    for (size_t i = 0; i < node.inputs.size() && use.kind != Use::Kind::Fixed; ++i) {
      const Ref input = node.inputs[i];
      Use passed = is_integer(input.dtype()) || use.kind == Use::Kind::Data ? use : Use{Use::Kind::Data};
      if (truncates(node))
        merge(passed,
              {Use::Kind::Data, int64_t(std::min(Scalar::highest(node.layout.dtype).real + 1, 0x1p31))});
      if (i >= first_index)
        passed = {Use::Kind::Index, node.inputs[0].dim(addressing_of(node).axis + int64_t(i - first_index))};
      merge(uses[size_t(input.id())], passed);
    }
  }
  uses.resize(size_t(program.argument_count()));
  return uses;
}

Uses uses_of(const Run& run, const Slots& outputs) {
  Uses uses(size_t(run.size()));
  for (const int slot : outputs) uses[size_t(slot)] = {Use::Kind::Data};
  for (auto step = run.steps().rbegin(); step != run.steps().rend(); ++step) {
    Uses of_results;
    for (const int slot : step->results) of_results.push_back(uses[size_t(slot)]);
    const Uses of_arguments = uses_of(step->lowered->program, of_results);
    for (size_t i = 0; i < of_arguments.size(); ++i) merge(uses[size_t(step->arguments[i])], of_arguments[i]);
  }
  uses.resize(size_t(run.input_count()));
  return uses;
}

Hazards possible_hazards(const Tensors& inputs, const Uses& uses) {
  Hazards possible = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (uses[i].kind == Use::Kind::Index) possible |= Always | index_hazards;
    if (uses[i].kind != Use::Kind::Data) continue;
    const Hazards of_floats = Nan | Infinity | (uses[i].limit > 0 ? LargeFloats : 0U);
    possible |= Always | Ties | Zeros | (is_float(inputs[i].dtype) ? of_floats : LargeIntegers);
  }
  return possible;
}

Hazards hazards_in(const Program& program, const Tensors& inputs, const Uses& uses) {
  Hazards found = Always;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (uses[i].kind != Use::Kind::Fixed && inputs[i].has_values()) found |= hazards_in(inputs[i], uses[i]);
  }
  const bool takes_index = (possible_hazards(inputs, uses) & IndexOutOfRange) != 0;
  for (int id = 0; id < program.size(); ++id) {
    const Node& node = program[id].node();
    const Tensors indices = takes_index || node.as<Scatter>() ? indices_of(program, inputs, node) : Tensors();
    if (indices.empty()) continue;
    if (takes_index && points_outside(node, indices)) found |= IndexOutOfRange;
    if (node.as<Scatter>() && has_collision(node, indices)) found |= RepeatedIndex;
  }
  return found;
}

}  // namespace opscope::port
