#include "ops/program.hpp"

#include "ops/run.hpp"
#include "ops/work_limit.hpp"

namespace opscope {

Program::Program(std::span<const Tensor* const> arguments) : arguments_(arguments) {
  for (const Tensor* argument : arguments) append(Input{}, {}, *argument, size());
}

Program::~Program() = default;

Ref Program::append(Op&& op, const Refs& inputs, const Layout& layout, int owner) {
  for (const Ref input : inputs) input.node().last_reader = size();
  nodes_.push_back(std::make_unique<Node>(Node{{layout, this, size()}, owner, std::move(op), inputs}));
  return Ref(nodes_.back().get());
}

Ref Program::add(Op op, const Refs& inputs, DType dtype, const Ints& shape) {
  return append(std::move(op), inputs, Layout::contiguous(dtype, shape), size());
}

Ref Program::add_alias(Op op, const Refs& inputs, const Layout& layout) {
  return append(std::move(op), inputs, layout, inputs[0].node().owner);
}

Tensor Program::peek(Ref value) {
  // A dialect reads these a cell at a time, and a broadcast view can have any number.
  check_work(double(value.size()), 2000);
  peeked = true;
  Frame frame;
  frame.run(*this, arguments_, {.only_node = value.id()});
  if (!frame[value.id()].has_values()) unmodelled("engine/needs-values");
  return frame[value.id()];
}

}  // namespace opscope
