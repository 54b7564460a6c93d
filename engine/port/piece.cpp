#include "port/piece.hpp"

#include <algorithm>
#include <cmath>

#include "port/pure.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// Some frameworks take a Python number through a float32 or an int32, so a large one goes as a tensor.
bool is_safe_as_number(Ref input) {
  const std::optional<Scalar> number = scalar_behind(input);
  return number &&
         (input.dtype() == DType::Float32 || std::isinf(number->real) || !(std::fabs(number->real) > 0x1p24));
}

void add_leaf(Ref input, Reach reach, Refs& leaves) {
  if (reach == Reach::Numbers && is_safe_as_number(input)) return;
  if (reach != Reach::Nothing && only_broadcasts(input.node())) input = input.node().inputs[0];
  if (std::ranges::find(leaves, input) == leaves.end()) leaves.push_back(input);
}

class Cloner {
 public:
  Cloner(const Refs& leaves, Program& program)
      : originals_(leaves), clones_(arguments_of(program)), program_(program) {}

  Refs clone_inputs(const Node& node) {
    Refs inputs;
    for (const Ref input : node.inputs) inputs.push_back(clone(input));
    return inputs;
  }

 private:
  Ref clone(Ref original) {
    const auto known = std::ranges::find(originals_, original);
    if (known != originals_.end()) return clones_[size_t(known - originals_.begin())];
    const Ref result = clone_node(original.node(), clone_inputs(original.node()), original.dtype(), program_);
    originals_.push_back(original);
    clones_.push_back(result);
    return result;
  }

  Refs originals_;
  Refs clones_;
  Program& program_;
};

}  // namespace

Refs leaves_of(const Node& node, Reach reach) {
  Refs leaves;
  if (const std::optional<Update> update = as_update(node)) {
    add_leaf(update->base, Reach::Nothing, leaves);
    add_leaf(update->values, reach, leaves);
    return leaves;
  }
  const bool fills = (node.as<View>() || node.as<Cast>()) && scalar_behind(node.inputs[0]);
  if (fills && reach == Reach::Numbers) return leaves;
  const size_t first_index = first_index_input(node);
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    const bool broadcasts = node.as<Elementwise>() || (node.as<Scatter>() && i == 1);
    // Several indices broadcast against each other, as in `x[rows[:, None], index]`.
    const bool is_among_indices =
        i >= first_index && node.inputs.size() > first_index + 1 && !scalar_behind(node.inputs[i]);
    add_leaf(node.inputs[i], broadcasts || is_among_indices ? reach : Reach::Nothing, leaves);
  }
  return leaves;
}

Piece::Piece(const Node& node, const Refs& leaves, const Tensors& values)
    : program(program_over(values)), root(node) {
  root.program = program.get();
  root.inputs = Cloner(leaves, *program).clone_inputs(node);
}

const Node& Piece::finish() {
  const Ref result = clone_node(root, root.inputs, root.layout.dtype, *program);
  program->outputs = {result.id()};
  if (const auto* op = root.as<Window>(); op != nullptr && op->indices) {
    program->outputs.push_back(
        program->add(WindowIndices{}, {result}, op->indices->dtype, result.shape()).id());
  }
  return result.node();
}

}  // namespace opscope::port
