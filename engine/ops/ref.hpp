#pragma once

#include <vector>

#include "tensor/failure.hpp"
#include "tensor/tensor.hpp"

namespace opscope {

class Program;
struct Node;

/// What a node is to its readers. It stands apart from `Node` so that `Ref` can read it inline, and so stay
/// in a register, without every file including every op.
struct NodeHead {
  /// First, so that a node's address is its shape's, which hundreds of callers pass on.
  Layout layout;
  Program* program;
  int id;
};

/// A tensor in a program that is being lowered: its layout is known, its values are not yet computed.
/// Canonical ops take and return these. They assume valid arguments; refusing bad ones is the dialect's job.
class Ref {
 public:
  Ref() = default;
  explicit Ref(NodeHead* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Ref& other) const = default;
  [[gnu::always_inline]] operator Value() const { return value_of(node_); }

  [[gnu::always_inline]] Node& node() const { return whole(node_); }
  Program& program() const { return *node_->program; }
  int id() const { return node_->id; }
  const Layout& layout() const { return node_->layout; }
  DType dtype() const { return layout().dtype; }
  const Ints& shape() const { return layout().shape; }
  [[gnu::always_inline]] int rank() const { return shape().size(); }
  /// A negative axis counts from the end.
  [[gnu::always_inline]] int64_t dim(int64_t axis) const { return shape().at(axis); }
  [[gnu::always_inline]] int64_t size() const { return shape().product(); }

  /// The values, now. Only for arguments that decide a shape, such as a mask or a tensor of pad widths:
  /// a call that peeks is lowered afresh each time, and cannot be answered from shapes.
  [[gnu::always_inline]] Tensor peek() const { return values_of(node_); }

 private:
  static Node& whole(NodeHead* node) noexcept;
  static Value value_of(NodeHead* node) noexcept;
  static Tensor values_of(NodeHead* node);

  NodeHead* node_ = nullptr;
};

/// A vector whose commonest operations are out of line, so that each of hundreds of callers stays small.
struct Refs : std::vector<Ref> {
  using vector::vector;
  [[gnu::always_inline]] Refs(std::initializer_list<Ref> refs) : Refs(refs.begin(), refs.size()) {}

  void push_back(Ref ref);

 private:
  Refs(const Ref* refs, size_t count);
};

}  // namespace opscope
