#pragma once

#include "dialects/call.hpp"
#include "ops/run.hpp"

namespace opscope {

struct NodeCell {
  int node;
  /// Row-major; -1 outside the node.
  int64_t cell;

  bool operator==(const NodeCell& other) const = default;
};

struct Gradient {
  std::string equation;
  Tensor values;
};

/// One call, lowered and run with every intermediate kept. It never changes its arguments, and it keeps a
/// refusal instead of throwing it.
class Explanation {
 public:
  Explanation(const Call& call, std::vector<Tensor> arguments);

  const Lowered& lowered() const { return lowered_; }
  const Program& program() const { return lowered_.program; }
  const std::optional<Failure>& failure() const { return failure_; }
  bool has_values() const;
  bool unspecified() const;
  /// Those of the call, and those that its values met.
  std::vector<Note> quirks() const { return frame_.quirks(program()); }

  /// Refuses a number that is no node's.
  const Node& node(int64_t id) const;
  const Tensor& tensor(int id) const { return frame_[id]; }
  /// A node as it is once the call has written into its storage; `tensor` keeps it as it was first made.
  Tensor final_tensor(const Node& node) const;
  Inputs inputs_of(const Node& node) { return frame_.inputs_of(node); }

  Trace trace(const Node& node, int64_t cell, size_t most_sources = SIZE_MAX);
  /// Follows a cell back through ops that only move it. It stops at a cell that padding filled.
  NodeCell origin(const Node& node, int64_t cell);
  /// The cells of `node` that read `from`, directly or through other nodes.
  std::vector<int64_t> reach(NodeCell from, const Node& node);
  std::vector<Gradient> gradients(const Node& node);

 private:
  std::vector<Tensor> arguments_;
  std::vector<const Tensor*> pointers_;
  Lowered lowered_;
  Frame frame_;
  std::optional<Failure> failure_;
};

template <class T>
const T& require_op(const Node& node) {
  if (node.as<T>() == nullptr) reject(type_error, "inspect/other-op", {{"node", node.id}});
  return *node.as<T>();
}

/// Whether each cell of the node is one cell of an input, or a fill value.
bool only_moves(const Node& node);

}  // namespace opscope
