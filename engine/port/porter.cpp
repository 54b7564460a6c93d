#include "port/porter.hpp"

#include <algorithm>

#include "ops/run.hpp"
#include "port/piece.hpp"
#include "port/pure.hpp"
#include "port/recipes.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// Light recipes that may be stacked on one node.
constexpr int most_light_recipes = 4;
/// Pieces that one call may try to spell, which bounds the time spent on one that has no port.
constexpr int most_pieces = 4000;

std::span<const Recipe> recipes_for(const Node& node) {
  if (node.as<Window>()) return window_recipes();
  if (node.as<Gather>() || node.as<Scatter>()) return indexing_recipes();
  if (node.as<Contract>()) return contraction_recipes();
  return node.as<Elementwise>() || node.as<Reduce>() ? arithmetic_recipes() : moving_recipes();
}

/// The recipes that a node is inside of, innermost first. They limit which may be tried next.
struct Inside {
  const Inside* outer;
  size_t op;
  const Recipe* recipe;
  /// For a light recipe: how many more may be stacked on it.
  int light_left;

  bool uses(const Recipe* other, size_t other_op) const {
    return (recipe == other && op == other_op) || (outer != nullptr && outer->uses(other, other_op));
  }
};

struct Job {
  const Speller& speller;
  Hazards present;
  int pieces_left = most_pieces;
};

class Porter {
 public:
  Porter(Job& job, const Program& program, const Tensors& inputs, const Flags& varies, const Inside* inside)
      : job_(job),
        program_(program),
        inside_(inside),
        run_(inputs),
        slots_(first_slots(int(inputs.size()))),
        varies_(varies) {
    slots_.resize(size_t(program.size()), -1);
    for (int id = program.argument_count(); id < program.size(); ++id) {
      const Refs& read = program[id].node().inputs;
      varies_.push_back(std::ranges::any_of(read, [&](Ref input) { return varies_[size_t(input.id())]; }));
    }
  }

  std::optional<Spelling> port() {
    Slots outputs;
    for (const int id : program_.outputs) {
      if (!emit(program_[id].node())) return std::nullopt;
      outputs.push_back(slots_[size_t(id)]);
    }
    return Spelling{run_.script(outputs), hazards_};
  }

 private:
  /// A node's leaves, once they are ported.
  struct Leaves {
    Refs refs;
    Slots slots = {};
    Tensors values = {};
    Flags varies = {};
  };

  std::optional<Leaves> emit_leaves(const Refs& refs) {
    Leaves leaves{refs};
    for (const Ref leaf : refs) {
      if (!emit(leaf.node())) return std::nullopt;
      leaves.slots.push_back(slots_[size_t(leaf.id())]);
      leaves.values.push_back(run_[leaves.slots.back()]);
      leaves.varies.push_back(varies_[size_t(leaf.id())]);
    }
    return leaves;
  }

  bool emit(const Node& node) {
    if (slots_[size_t(node.id)] >= 0) return true;
    if (node.as<WindowIndices>() && node.layout.size() > 0) return emit(node.inputs[0].node());
    if (!node.inputs.empty() && !scalar_behind(node.inputs[0]) && reads_nothing(node))
      return emit_constant(node);

    std::optional<Refs> tried;
    for (const Reach reach : {Reach::Numbers, Reach::Broadcasts, Reach::Nothing}) {
      const Refs refs = leaves_of(node, reach);
      if (tried == refs) continue;
      tried = refs;
      const std::optional<Leaves> leaves = emit_leaves(refs);
      if (leaves && adopt(node, *leaves, by_phrase(node, *leaves))) return true;
    }
    const std::optional<Leaves> leaves =
        emit_leaves(leaves_of(node, node.as<Elementwise>() ? Reach::Broadcasts : Reach::Nothing));
    return leaves && adopt(node, *leaves, by_recipe(node, *leaves));
  }

  /// Frameworks refuse empty tensors in many ways, and then there is nothing to compute.
  static bool reads_nothing(const Node& node) {
    return node.layout.size() == 0 ||
           std::ranges::all_of(node.inputs, [](Ref input) { return input.size() == 0; });
  }

  bool emit_constant(const Node& node) {
    Scalar value;
    if (node.layout.size() > 0) {
      Tensors empties;
      const Refs leaves = leaves_of(node, Reach::Nothing);
      for (const Ref leaf : leaves) empties.push_back(Tensor::empty(leaf.dtype(), leaf.shape()));
      Piece piece(node, leaves, empties);
      piece.finish();
      value = Behaviour(*piece.program)(empties)[0].at_cell(0);
    }
    const std::unique_ptr<Program> filled = program_over({});
    filled->outputs = {broadcast_to(scalar(*filled, node.layout.dtype, value), node.layout.shape).id()};
    return adopt(node, {}, Porter(job_, *filled, {}, {}, nullptr).port());
  }

  bool adopt(const Node& node, const Leaves& leaves, const std::optional<Spelling>& spelling) {
    if (!spelling) return false;
    const Slots results = run_.perform(spelling->script, leaves.slots);
    std::ranges::copy(results, slots_.begin() + node.id);
    hazards_ |= spelling->hazards;
    return true;
  }

  std::optional<Spelling> by_phrase(const Node& node, const Leaves& leaves) {
    if (--job_.pieces_left < 0) return std::nullopt;
    Piece piece(node, leaves.refs, leaves.values);
    const Node& root = piece.finish();
    const auto [uses, fatal] = what_to_probe(*piece.program, leaves);
    return job_.speller.spell(root, leaves.values, uses, fatal);
  }

  /// Which leaves to vary, and the hazards that a spelling must withstand because these values have them.
  std::pair<Uses, Hazards> what_to_probe(const Program& piece, const Leaves& leaves) const {
    Uses uses = uses_of(piece);
    for (size_t i = 0; i < uses.size(); ++i) {
      if (!leaves.varies[i]) uses[i] = {};
    }
    return {uses, hazards_in(piece, leaves.values, uses) & (job_.present | index_hazards)};
  }

  std::optional<Spelling> by_recipe(const Node& node, const Leaves& leaves) {
    const std::span<const Recipe> recipes = recipes_for(node);
    // The node that a light recipe leads to goes on from there, and leaves the last resorts to the outermost
    // one.
    const bool stacked = inside_ != nullptr && inside_->op == node.op.index() && !inside_->recipe->heavy &&
                         recipes.data() != moving_recipes().data();
    const Recipe* first = stacked ? inside_->recipe + 1 : recipes.data();
    const int deepest = stacked ? inside_->light_left : most_light_recipes;
    for (int depth = stacked ? std::max(deepest, 1) : 1; depth <= deepest; ++depth) {
      for (const Recipe& recipe : std::span(first, recipes.data() + recipes.size())) {
        if (std::optional<Spelling> found =
                recipe.heavy ? std::nullopt : follow(recipe, node, leaves, depth - 1))
          return found;
      }
    }
    for (const Recipe& recipe : recipes) {
      if (std::optional<Spelling> found =
              recipe.heavy && !stacked ? follow(recipe, node, leaves, 0) : std::nullopt)
        return found;
    }
    return std::nullopt;
  }

  std::optional<Spelling> follow(const Recipe& recipe, const Node& node, const Leaves& leaves,
                                 int light_left) {
    if (job_.pieces_left < 0 || (inside_ != nullptr && inside_->uses(&recipe, node.op.index())))
      return std::nullopt;
    try {
      Piece piece(node, leaves.refs, leaves.values);
      for (const Ref result : recipe.build(piece.root, piece.root.inputs))
        piece.program->outputs.push_back(result.id());
      if (piece.program->outputs.empty()) return std::nullopt;
      // Purifying would put a view that was taken apart together again.
      const bool splits_view =
          node.as<View>() && !recipe.heavy && (*piece.program)[piece.program->outputs[0]].node().as<View>();
      if (!splits_view) piece.program = purified(*piece.program, job_.speller.target());
      const Inside inside{inside_, node.op.index(), &recipe, light_left};
      std::optional<Spelling> found =
          Porter(job_, *piece.program, leaves.values, leaves.varies, &inside).port();
      if (!found) return found;
      if (!is_float(node.layout.dtype)) found->hazards |= recipe.hazards;
      return agrees(node, leaves, *found) ? found : std::nullopt;
    } catch (const Failure&) {
      return std::nullopt;
    }
  }

  /// A recipe is a proposal too: it may be wrong for a policy that it does not mention.
  bool agrees(const Node& node, const Leaves& leaves, const Spelling& spelling) const {
    Piece piece(node, leaves.refs, leaves.values);
    piece.finish();
    if (!can_probe(*piece.program, leaves.values)) return true;
    const auto [uses, fatal] = what_to_probe(*piece.program, leaves);
    return (Probes(*piece.program, leaves.values, uses, fatal).failures(spelling.script, fatal) & fatal) == 0;
  }

  Job& job_;
  const Program& program_;
  const Inside* inside_;
  Run run_;
  /// By node: its slot in the run, or -1.
  Slots slots_;
  /// By node: whether it depends on the call's tensors. The others are probed only with the values that they
  /// have.
  Flags varies_;
  Hazards hazards_ = 0;
};

}  // namespace

std::optional<Spelling> port_program(const Speller& speller, const Program& program, const Tensors& inputs,
                                     Hazards present) {
  Job job{speller, present};
  return Porter(job, program, inputs, Flags(inputs.size(), 1), nullptr).port();
}

}  // namespace opscope::port
