#include "port/rounding.hpp"

#include <algorithm>
#include <cmath>

#include "ops/run.hpp"
#include "port/differences.hpp"
#include "port/probes.hpp"
#include "port/pure.hpp"
#include "port/values.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

bool has_float_over(const Tensors& tensors, double size) {
  return std::ranges::any_of(tensors,
                             [&](const Tensor& tensor) { return largest_float(tensor, size) > size; });
}

/// Whether large terms of both signs swallow the others in one order, or overflow in one, and not in another.
bool hangs_on_order(const Node& node, const Tensors& tensors) {
  constexpr double least_large = 0x1p18;
  const Ref input = node.inputs[0];
  const Ints& axes = node.as<Reduce>()->axes;
  const auto count = double(input.shape().pick(axes).product());
  if (count < 3) return false;
  Frame frame;
  const std::vector<const Tensor*> arguments = pointers_to(tensors);
  frame.run(*node.program, arguments, {.keep_all = true, .only_node = input.id()});
  if (!frame[input.id()].has_values()) return false;
  const Tensors terms{converted(frame[input.id()], DType::Float64)};
  const std::unique_ptr<Program> program = program_over(terms);
  for (const Reducer reducer : {Reducer::Max, Reducer::Min, Reducer::Sum})
    program->outputs.push_back(reduce((*program)[0], axes, {reducer}).id());
  const Tensors found = Behaviour(*program)(terms);
  // How many times the sum a term may be, before its last bit is more than the sums may differ by.
  const double harmless = (input.dtype() == DType::Float64 ? 0x1p21 : 0x1p9) / std::min(count, 8.0);
  const double highest = Scalar::highest(std::max(input.dtype(), DType::Float32)).real;
  for (int64_t cell = 0; cell < found[0].size(); ++cell) {
    const double above = found[0].as<double>()[cell];
    const double below = -found[1].as<double>()[cell];
    const double cancelled = std::min(above, below);
    if (!(cancelled >= least_large) || std::isinf(cancelled)) continue;
    if (cancelled > harmless * std::fabs(found[2].as<double>()[cell]) || cancelled * count > highest)
      return true;
  }
  return false;
}

}  // namespace

bool adds_floats(const Node& node) {
  const auto* op = node.as<Reduce>();
  return op != nullptr && is_float(node.layout.dtype) &&
         (op->reduction.reducer == Reducer::Sum || op->reduction.reducer == Reducer::Mean);
}

bool hangs_on_rounding(const Program& program, const Tensors& tensors) {
  const Outline outline = outline_of(program);
  const bool gives_integers = !program.outputs.empty() && is_integer(program[program.outputs[0]].dtype());
  return std::ranges::any_of(outline, [&](const Node* node) {
    if (computes(*node, Function::Power)) return !is_power_of_integers(*node) && gives_integers;
    if (adds_floats(*node)) return hangs_on_order(*node, tensors);
    if (const auto* window = node->as<Window>()) return window->divisor == 0;
    return outline[0]->as<Window>() != nullptr && computes(*node, Function::Divide) &&
           scalar_behind(node->inputs[1]) == Scalar(0);
  });
}

bool has_coarse_sum(const Program& program, const Tensors& tensors) {
  constexpr double harmless_factor = 2;
  constexpr double harmless_term = 100;
  return std::ranges::any_of(outline_of(program), [&](const Node* node) {
    if (!is_half(node->layout.dtype)) return false;
    if (node->as<Contract>()) return has_float_over(tensors, harmless_factor);
    return adds_floats(*node) && has_float_over(tensors, harmless_term);
  });
}

}  // namespace opscope::port
