#pragma once

#include <memory>
#include <variant>

#include "ops/collate.hpp"
#include "ops/contract.hpp"
#include "ops/elementwise.hpp"
#include "ops/indexing.hpp"
#include "ops/pad.hpp"
#include "ops/reduce.hpp"
#include "ops/source.hpp"
#include "ops/view.hpp"
#include "ops/window.hpp"

namespace opscope {

using Op = std::variant<Input, Constant, Sequence, Random, View, Reshape, Cast, Assign, Window, WindowIndices,
                        Gather, Scatter, Contract, Pad, Collate, Concat, Elementwise, Reduce>;

struct Node : NodeHead {
  /// The node whose storage this one shares; its own id if it owns one.
  int owner;
  Op op;
  Refs inputs;
  /// The last node that reads this one.
  int last_reader = -1;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&op);
  }
};

/// A quirk that a call meets only if an input holds some value, such as NaN. Lowering cannot know that, so
/// the value is looked for when the program runs.
struct ValueQuirk {
  const char* rule;
  Scalar value;
  /// The real result is then not guaranteed.
  bool unspecified = false;
  /// The one tensor to look in, such as a divisor. Left out, it is every input of every op.
  Ref within = {};
};

/// A short straight-line program of canonical ops: what a framework's call means. Running, shape inference,
/// drawing, comparing and porting all read it. Building one allocates no tensor.
class Program {
 public:
  /// The arguments become the first nodes. They are borrowed until lowering ends, for `Ref::peek`.
  explicit Program(std::span<const Tensor* const> arguments);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// A node with contiguous storage of its own.
  Ref add(Op op, const Refs& inputs, DType dtype, const Ints& shape);
  /// A node that shares its first input's storage.
  Ref add_alias(Op op, const Refs& inputs, const Layout& layout);

  int size() const { return int(nodes_.size()); }
  int argument_count() const { return int(arguments_.size()); }
  Ref operator[](int64_t id) const { return Ref(nodes_[size_t(id)].get()); }
  Tensor peek(Ref value);

  std::vector<int> outputs;
  std::vector<Note> quirks;
  /// The real result depends on threads or stray memory, or the real process crashes.
  bool unspecified = false;
  std::vector<ValueQuirk> value_quirks;
  /// The policy of each cast that is added. Null for `Overflow::Wrap`.
  OverflowRule overflow = nullptr;
  /// For each cast and constant that is added.
  bool halves_via_float32 = false;
  /// Lowering read an argument's values, so the program holds for those values only.
  bool peeked = false;

 private:
  Ref append(Op&& op, const Refs& inputs, const Layout& layout, int owner);

  std::span<const Tensor* const> arguments_;
  std::vector<std::unique_ptr<Node>> nodes_;
};

}  // namespace opscope
