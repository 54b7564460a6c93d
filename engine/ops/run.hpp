#pragma once

#include "ops/program.hpp"

namespace opscope {

struct RunOptions {
  /// See `Work::mark_unspecified`.
  bool mark_unspecified = false;
  /// Keep every node's tensor, instead of freeing each after its last reader. A write in place goes to a
  /// copy.
  bool keep_all = false;
  /// If the program would make a tensor of more elements, its results are shape-only.
  int64_t most_elements = INT64_MAX;
  /// Run only this node and those that it needs.
  int only_node = -1;
};

std::vector<const Tensor*> pointers_to(std::span<const Tensor> tensors);

/// The tensor of each node of a program. After a failure it holds those that were computed before it.
class Frame {
 public:
  /// Whatever depends on a shape-only argument is shape-only.
  void run(const Program& program, std::span<const Tensor* const> arguments, const RunOptions& options = {});
  /// Lets go of the tensors, and keeps the frame's own memory for the next run.
  void clear();
  /// The quirks that the last run of this program met.
  std::vector<Note> quirks(const Program& program) const;

  const Tensor& operator[](int id) const {
    return size_t(id) < arguments_.size() ? *arguments_[size_t(id)]
                                          : tensors_[size_t(id) - arguments_.size()];
  }
  /// Valid until the next call.
  Inputs inputs_of(const Node& node);

  /// The inputs that feed one cell, with the winner marked where values are known.
  Trace trace(const Node& node, const Ints& position, size_t most_sources = SIZE_MAX);
  /// One cell's value from its trace alone: the reference that kernels are tested against. Not for sources
  /// and elementwise ops, whose `compute` is already the definition.
  Scalar reference(const Node& node, const Ints& position);

 private:
  Tensor& slot(int id) { return tensors_[size_t(id) - arguments_.size()]; }
  static Scalar fold_trace(const Node& node, const Cell& cell, Trace& trace);
  void evaluate(const Program& program, const Node& node, const RunOptions& options, bool shapes_only);
  void meet(const char* rule);

  /// The arguments are borrowed, and the other nodes' tensors are in `tensors_`.
  std::span<const Tensor* const> arguments_;
  std::vector<Tensor> tensors_;
  std::vector<const Tensor*> inputs_;
  size_t used_ = 0;
  /// The rules of the value quirks that the last run met.
  std::vector<const char*> met_;
};

}  // namespace opscope
