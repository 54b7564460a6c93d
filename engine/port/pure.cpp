#include "port/pure.hpp"

#include "ops/run.hpp"
#include "port/recipes.hpp"
#include "port/rounding.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// `outer` applied to the result of `inner`.
View composed(View inner, const View& outer) {
  for (int axis = 0; axis < inner.follows.size(); ++axis) {
    const int64_t middle = inner.follows[axis];
    if (middle < 0) continue;
    inner.start[axis] += inner.step[axis] * outer.start[middle];
    inner.step[axis] *= outer.step[middle];
    inner.follows[axis] = outer.follows[middle];
  }
  return inner;
}

Ref plain_view(Ref x, const View& op, const Ints& shape) {
  const Ref result = view(x, op, shape);
  if (shape == x.shape() && keeps_order(result.node())) return x;
  const Node& before = x.node();
  const auto* inner = before.as<View>();
  // A broadcast stays apart, since most calls do it by themselves.
  const bool stays = only_broadcasts(result.node()) && result.size() != x.size() && !only_broadcasts(before);
  if (inner == nullptr || before.inputs.size() > 1 || inner->slides >= 0 || op.slides >= 0 || stays)
    return result;
  return plain_view(before.inputs[0], composed(*inner, op), shape);
}

Ref plain_reshape(Ref x, const Ints& shape) {
  if (x.node().as<Reshape>() || keeps_order(x.node())) return plain_reshape(x.node().inputs[0], shape);
  return shape == x.shape() ? x : reshape(x, shape);
}

Ref plain_cast(Ref x, DType dtype) {
  if (x.dtype() == dtype) return x;
  const Node& before = x.node();
  if (const auto* values = before.as<Constant>())
    return constant(x.program(), dtype, x.shape(), values->values);
  if (only_broadcasts(before))
    return view(plain_cast(before.inputs[0], dtype), *before.as<View>(), x.shape());
  return copy(x, dtype);
}

/// The floor of a quotient, by the target's own floor division: a quotient that is one bit short floors to
/// one less.
Ref floored(Ref x) {
  const Refs& in = x.node().inputs;
  if (computes(x.node(), Function::Divide)) return binary(Function::FloorDivide, in[0], in[1]);
  return computes(x.node(), Function::Where) ? where(in[0], floored(in[1]), unary(Function::Floor, in[2]))
                                             : unary(Function::Floor, x);
}

class Purifier {
 public:
  Purifier(const Program& source, const Target& target, const Purity& purity, Program& into)
      : source_(source), target_(target), purity_(purity), into_(into), refs_(arguments_of(into)) {}

  void run() {
    for (int id = source_.argument_count(); id < source_.size(); ++id)
      refs_.push_back(rewrite(source_[id].node()));
    for (const int id : source_.outputs) {
      const Ref output = refs_[size_t(id)];
      const bool had_own = source_[id].node().owner >= source_.argument_count();
      const bool has_own =
          output.node().owner >= into_.argument_count() && !output.layout().overlaps_itself();
      const bool is_argument = output.id() < into_.argument_count();
      into_.outputs.push_back(
          (had_own && !has_own && (purity_.keeps_copies || is_argument) ? copy(output) : output).id());
    }
    if (const int written = written_argument(source_); written >= 0)
      into_.outputs.push_back(refs_[size_t(written)].id());
  }

 private:
  Ref rewrite(const Node& node) {
    Refs inputs;
    for (const Ref input : node.inputs) inputs.push_back(refs_[size_t(input.id())]);
    const DType dtype = stored_dtype(target_, node.layout.dtype);
    if (node.as<Assign>()) return write(node, plain_cast(inputs[1], dtype));
    if (node.as<View>()) return plain_view(inputs[0], *node.as<View>(), node.layout.shape);
    if (node.as<Reshape>()) return plain_reshape(inputs[0], node.layout.shape);
    if (const auto* op = node.as<Cast>()) {
      // Another framework's float power may fall just short of the whole number.
      if (const Node& power = inputs[0].node(); truncates(node) && is_power_of_integers(power)) {
        const auto operand = [&](size_t i) { return plain_cast(integers_behind(power.inputs[i]), dtype); };
        return broadcast_to(binary(Function::Power, operand(0), operand(1)), node.layout.shape);
      }
      // And so may its mean.
      if (const Node& mean = inputs[0].node();
          truncates(node) && adds_floats(mean) && mean.inputs[0].size() > 0) {
        if (const Ref integers = integers_behind(mean.inputs[0]))
          return clone_node(mean, {plain_cast(integers, dtype)}, dtype, into_);
      }
      if (op->overflow == Overflow::Wrap) return plain_cast(inputs[0], dtype);
      // A dtype that stands in for another saturates at other values.
      const bool clamps = op->overflow == Overflow::Saturate && dtype != node.layout.dtype;
      return clamps ? cast(clamped(inputs[0], node.layout.dtype), dtype)
                    : copy(inputs[0], dtype, op->overflow);
    }
    if (computes(node, Function::Floor) && dtype != node.layout.dtype) return floored(inputs[0]);
    if ((node.as<Contract>() || adds_floats(node)) && purity_.widens_sums && is_half(dtype)) {
      for (Ref& input : inputs) input = plain_cast(input, DType::Float32);
      return copy(clone_node(node, inputs, DType::Float32, into_), dtype);
    }
    if (const Ref updated = node.as<Scatter>() ? scatter_as_update(*node.as<Scatter>(), inputs) : Ref())
      return updated;
    return clone_node(node, inputs, dtype, into_);
  }

  /// A scatter whose index is a subscript of the numbers of the cells is a write to that subscript. Else
  /// null.
  Ref scatter_as_update(const Scatter& op, const Refs& inputs) {
    const Node& index = inputs[2].node();
    if (inputs[0].rank() != 1 || !op.include_old || op.combiner == Combiner::Mean ||
        op.nan != NanRule::Propagate || !subscript_of(index))
      return {};
    const Ref numbers = index.inputs[0];
    const auto* counting =
        (numbers.node().as<Reshape>() ? numbers.node().inputs[0] : numbers).node().as<Sequence>();
    if (counting == nullptr || counting->start != 0 || counting->step != 1 ||
        numbers.size() != inputs[0].size())
      return {};
    const Ref base = plain_reshape(inputs[0], numbers.shape());
    const auto part_of = [&](Ref x) { return view(x, *index.as<View>(), index.layout.shape); };
    const Ref values = op.combiner == Combiner::Replace
                           ? inputs[1]
                           : combined(reducer_of(op.combiner), part_of(base), inputs[1]);
    return plain_reshape(update(part_of(copy(base)), values), inputs[0].shape());
  }

  /// `target` is a view of a copy.
  Ref update(Ref target, Ref values) {
    const Ref fresh = target.node().inputs[0];
    return into_.add_alias(identity_view(fresh.rank()), {assign(target, values), fresh}, fresh.layout());
  }

  /// Gives the owner of the written storage its new value, and returns what was written.
  Ref write(const Node& node, Ref values) {
    Ref& base = refs_[size_t(node.owner)];
    const Ref fresh = copy(base);
    const Ref target = replay(node.inputs[0].node(), fresh);
    if (target.node().owner != fresh.id()) unmodelled("port/strided-write");
    if (target == fresh) {
      base = values;
    } else if (target.node().as<View>() && target.node().inputs[0] == fresh && subscript_of(target.node())) {
      base = update(target, values);
    } else {
      if (target.size() > longest_table) unmodelled("port/strided-write");
      base = written_at(base, cell_table(target, stored_dtype(target_, DType::Int64)), values);
    }
    return values;
  }

  /// The same chain of views, on another tensor.
  Ref replay(const Node& node, Ref onto) const {
    if (node.owner == node.id) return onto;
    const Ref before = replay(node.inputs[0].node(), onto);
    if (node.as<Assign>()) return before;
    return node.as<View>() ? plain_view(before, *node.as<View>(), node.layout.shape)
                           : plain_reshape(before, node.layout.shape);
  }

  const Program& source_;
  const Target& target_;
  const Purity& purity_;
  Program& into_;
  /// By the source's node.
  Refs refs_;
};

}  // namespace

std::unique_ptr<Program> program_over(const Tensors& inputs) {
  Tensors layouts;
  for (const Tensor& input : inputs) layouts.emplace_back(Layout::contiguous(input.dtype, input.shape));
  return std::make_unique<Program>(pointers_to(layouts));
}

Refs arguments_of(const Program& program) {
  Refs refs;
  for (int id = 0; id < program.argument_count(); ++id) refs.push_back(program[id]);
  return refs;
}

Ref clone_node(const Node& node, const Refs& inputs, DType dtype, Program& program) {
  if (as_update(node)) return program.add_alias(node.op, inputs, inputs[1].layout());
  if (node.as<View>()) return view(inputs[0], *node.as<View>(), node.layout.shape);
  if (node.as<Reshape>()) return reshape(inputs[0], node.layout.shape);
  if (node.as<Assign>()) return assign(inputs[0], inputs[1]);
  return program.add(node.op, inputs, dtype, node.layout.shape);
}

std::unique_ptr<Program> purified(const Program& program, const Target& target, const Purity& purity) {
  Tensors inputs;
  for (const Ref argument : arguments_of(program))
    inputs.emplace_back(Layout::contiguous(stored_dtype(target, argument.dtype()), argument.shape()));
  std::unique_ptr<Program> result = program_over(inputs);
  Purifier(program, target, purity, *result).run();
  return result;
}

std::optional<Update> as_update(const Node& node) {
  if (!node.as<View>() || node.inputs.size() != 2) return std::nullopt;
  const Refs& written = node.inputs[0].node().inputs;
  return Update{node.inputs[1].node().inputs[0], written[0], written[1]};
}

}  // namespace opscope::port
