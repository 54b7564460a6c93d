#include "dialects/call.hpp"

#include "dialects/args.hpp"
#include "ops/run.hpp"

namespace opscope {
namespace {

/// Turns the node numbers in a result into positions among the program's outputs.
void collect_outputs(Value& result, Program& program, bool copy_views) {
  for (Value& item : result.items) collect_outputs(item, program, copy_views);
  if (!result.is_tensor()) return;
  Ref output = program[result.integer];
  if (copy_views && (output.node().owner < program.argument_count() || output.layout().overlaps_itself())) {
    output = with_weak_dtype(copy(output), output.layout().weak);
  }
  result.integer = int64_t(program.outputs.size());
  program.outputs.push_back(output.id());
}

}  // namespace

void lower(const Call& call, Lowered& into) {
  const Binding binding = bind(call);
  into.overload = binding.overload;
  Args args(binding, into);
  into.program.overflow = args.dialect().overflow;
  into.program.halves_via_float32 = args.dialect().halves_via_float32;
  into.result = binding.overload->lower(args);
  collect_outputs(into.result, into.program, !args.dialect().has_views && into.returned_argument < 0);
}

Outcome invoke(const Call& call, std::span<Tensor> tensors) {
  const std::vector<const Tensor*> arguments = pointers_to(tensors);
  Lowered lowered(arguments);
  lower(call, lowered);
  Frame frame;
  frame.run(lowered.program, arguments, {.mark_unspecified = true});

  Outcome outcome{lowered.result, {}, frame.quirks(lowered.program), lowered.program.unspecified};
  for (const int id : lowered.program.outputs) {
    outcome.tensors.push_back(frame[id]);
    outcome.unspecified |= frame[id].has_values() && frame[id].storage->unspecified;
  }
  // An assignment has no output, and marks the argument that it wrote to.
  for (const Tensor& tensor : tensors)
    outcome.unspecified |= tensor.has_values() && tensor.storage->unspecified;
  if (lowered.returned_argument >= 0 && !outcome.tensors.empty())
    tensors[size_t(lowered.returned_argument)] = outcome.tensors[0];
  return outcome;
}

}  // namespace opscope
