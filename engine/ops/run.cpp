#include "ops/run.hpp"

#include <algorithm>

namespace opscope {
namespace {

std::vector<int> needed_for(const Program& program, int target) {
  std::vector<int> needed(size_t(program.size()));
  needed[size_t(target)] = 1;
  for (int id = target; id >= 0; --id) {
    if (needed[size_t(id)] == 0) continue;
    for (const Ref input : program[id].node().inputs) needed[size_t(input.id())] = 1;
  }
  return needed;
}

bool has_node_over(const Program& program, int64_t most_elements) {
  for (int id = program.argument_count(); id < program.size(); ++id) {
    if (program[id].node().owner == id && program[id].size() > most_elements) return true;
  }
  return false;
}

bool is_output(const Program& program, int id) {
  return std::find(program.outputs.begin(), program.outputs.end(), id) != program.outputs.end();
}

/// A quick look at the whole storage, where that is no more than the tensor, to spare most tensors the walk.
bool may_hold(const Tensor& tensor, double value) {
  const int64_t count = tensor.storage->size() / int64_t(sizeof(float));
  if (tensor.dtype != DType::Float32 || count > tensor.size()) return true;
  const float* stored = tensor.storage->as<float>();
  for (int64_t i = 0; i < count; ++i) {
    if (stored[i] == value || stored[i] != stored[i]) return true;
  }
  return false;
}

bool holds(const Tensor& tensor, const Scalar& value) {
  if (value.integral == is_float(tensor.dtype) || tensor.size() == 0 || !may_hold(tensor, value.real))
    return false;
  Ints position = Ints::filled(tensor.rank(), 0);
  for (bool more = true; more; more = advance(position, tensor.shape)) {
    if (tensor.at(position) == value) return true;
  }
  return false;
}

bool is_row_major(Ref x) { return x.layout().offset == 0 && x.layout().is_contiguous(); }

/// Whether the node is a scatter of a few updates that the program, as its last step, assigns back to the
/// same tensor. It can then write there at once, in time that does not depend on the tensor's size.
bool scatters_in_place(const Program& program, const Node& node) {
  const auto* scatter = node.as<Scatter>();
  const Node& last = program[program.size() - 1].node();
  // These need scratch memory, and to run out of it halfway would leave the tensor changed.
  if (scatter == nullptr || !last.as<Assign>() || scatter->combiner == Combiner::Mean ||
      !scatter->include_old)
    return false;
  for (int id = node.id + 1; id < last.id; ++id) {
    if (program[id].node().owner != node.id || program[id].node().as<Assign>()) return false;
  }
  for (const int id : program.outputs) {
    if (program[id].node().owner == node.id) return false;
  }
  const Ref x = node.inputs[0];
  return last.owner == x.node().owner && last.inputs[1].node().owner == node.id && is_row_major(x) &&
         is_row_major(last.inputs[0]) && is_row_major(last.inputs[1]) && last.layout.size() == x.size() &&
         node.inputs[1].size() < x.size() / 4;
}

bool shares_first_storage(const Inputs& inputs) {
  for (int i = 1; i < inputs.size(); ++i) {
    if (inputs[i].storage == inputs[0].storage) return true;
  }
  return false;
}

void allocate(Tensor& tensor, bool unspecified) {
  tensor.storage = std::make_shared<Storage>(tensor.size() * byte_width(tensor.dtype));
  tensor.storage->unspecified = unspecified;
}

}  // namespace

bool Trace::add(const Source& source) {
  truncated = sources.size() >= most_sources;
  if (!truncated) sources.push_back(source);
  return !truncated;
}

bool Inputs::have_values() const { return std::ranges::all_of(tensors_, &Tensor::has_values); }

std::vector<const Tensor*> pointers_to(std::span<const Tensor> tensors) {
  std::vector<const Tensor*> pointers;
  for (const Tensor& tensor : tensors) pointers.push_back(&tensor);
  return pointers;
}

void Frame::run(const Program& program, std::span<const Tensor* const> arguments, const RunOptions& options) {
  clear();
  arguments_ = arguments;
  met_.clear();
  used_ = size_t(program.size()) - arguments.size();
  if (tensors_.size() < used_) tensors_.resize(used_);
  for (int id = program.argument_count(); id < program.size(); ++id) {
    static_cast<Layout&>(slot(id)) = program[id].layout();
  }

  bool shapes_only = options.most_elements < INT64_MAX && has_node_over(program, options.most_elements);
  const bool partial = options.only_node >= 0;
  const std::vector<int> needed = partial ? needed_for(program, options.only_node) : std::vector<int>();
  // A constant as large as a shape-only argument could not be held either.
  for (const Tensor* argument : arguments) shapes_only |= !partial && !argument->has_values();

  for (int id = program.argument_count(); id < program.size(); ++id) {
    if (partial && needed[size_t(id)] == 0) continue;
    const Node& node = program[id].node();
    evaluate(program, node, options, shapes_only);
    if (options.keep_all || partial) continue;
    for (const Ref input : node.inputs) {
      const Node& read = input.node();
      if (read.last_reader == id && !read.as<Input>() && !is_output(program, read.id))
        slot(read.id).storage.reset();
    }
  }
}

void Frame::evaluate(const Program& program, const Node& node, const RunOptions& options, bool shapes_only) {
  const Inputs inputs = inputs_of(node);
  bool unspecified = program.unspecified;
  for (int i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].has_values()) {
      // Skipping the write would leave stale values in its target.
      if (i > 0 && node.as<Assign>() && !options.keep_all) unmodelled("engine/needs-values");
      return;
    }
    unspecified |= inputs[i].storage->unspecified;
    for (const ValueQuirk& quirk : program.value_quirks) {
      const bool looks_here =
          options.mark_unspecified && (!quirk.within || quirk.within == node.inputs[size_t(i)]);
      if (!looks_here || !holds(inputs[i], quirk.value)) continue;
      unspecified |= quirk.unspecified;
      meet(quirk.rule);
    }
  }
  Tensor& output = slot(node.id);
  Work work{inputs, output, nullptr, options.mark_unspecified};
  if (node.owner != node.id) {
    output.storage = inputs[0].storage;
    if (!node.as<Assign>()) return;
    if (options.keep_all) output.storage = output.storage->clone();
    output.storage->unspecified = unspecified;
  } else if (shapes_only || node.as<WindowIndices>()) {
    return;
  } else if (!options.keep_all && options.only_node < 0 && scatters_in_place(program, node) &&
             !shares_first_storage(inputs)) {
    output.storage = inputs[0].storage;
  } else {
    allocate(output, unspecified);
  }
  if (const auto* window = node.as<Window>(); window && window->indices) {
    allocate(slot(node.id + 1), unspecified);
    work.indices = &slot(node.id + 1);
  }
  try {
    std::visit(
        [&](const auto& op) {
          if constexpr (requires { compute(op, work); }) compute(op, work);
        },
        node.op);
    if (options.mark_unspecified && node.as<Cast>()) meet(quirk_of(*node.as<Cast>(), work));
    if (const auto* op = node.as<Elementwise>(); op && output.storage->unspecified && !unspecified)
      meet(op->overflow_crashes ? "arithmetic/lowest-over-minus-one" : op->overflow_quirk);
  } catch (...) {
    output.storage.reset();
    throw;
  }
  output.storage->unspecified |= unspecified;
}

void Frame::meet(const char* rule) {
  if (rule != nullptr && std::ranges::find(met_, rule) == met_.end()) met_.push_back(rule);
}

std::vector<Note> Frame::quirks(const Program& program) const {
  std::vector<Note> met = program.quirks;
  for (const char* rule : met_) met.push_back({rule, {}});
  return met;
}

void Frame::clear() {
  for (size_t i = 0; i < used_; ++i) tensors_[i].storage.reset();
  used_ = 0;
}

Inputs Frame::inputs_of(const Node& node) {
  inputs_.resize(node.inputs.size());
  for (size_t i = 0; i < inputs_.size(); ++i) inputs_[i] = &(*this)[node.inputs[i].node().id];
  return Inputs(inputs_);
}

Trace Frame::trace(const Node& node, const Ints& position, size_t most_sources) {
  const Cell cell{inputs_of(node), node.layout, position};
  Trace result;
  result.most_sources = most_sources;
  std::visit(
      [&](const auto& op) {
        if constexpr (requires { opscope::trace(op, cell, result); }) opscope::trace(op, cell, result);
      },
      node.op);
  if (!result.truncated && (*this)[node.id].has_values()) fold_trace(node, cell, result);
  return result;
}

Scalar Frame::reference(const Node& node, const Ints& position) {
  if (node.as<WindowIndices>()) {
    const Node& window = node.inputs[0].node();
    return winner_index(*window.as<Window>(), trace(window, position));
  }
  Trace sources = trace(node, position);
  return fold_trace(node, {inputs_of(node), node.layout, position}, sources).as(node.layout.dtype);
}

Scalar Frame::fold_trace(const Node& node, const Cell& cell, Trace& trace) {
  return std::visit(
      [&](const auto& op) -> Scalar {
        if constexpr (requires { fold(op, cell, trace); }) {
          return fold(op, cell, trace);
        } else {
          // The rest move one cell, or fill.
          if constexpr (requires { op.fill; }) {
            if (trace.sources[0].role == Role::Padding) return op.fill;
          }
          return trace.sources.empty() ? Scalar() : cell.inputs.value_of(trace.sources[0]);
        }
      },
      node.op);
}

}  // namespace opscope
