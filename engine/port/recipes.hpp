#pragma once

#include <span>

#include "port/conditions.hpp"

namespace opscope::port {

/// A way to compute one canonical op from others, for a target that has no call for it. It names no
/// framework.
struct Recipe {
  /// Builds the node's results from `inputs`, which stand for its own. Returns nothing if it does not apply.
  Refs (*build)(const Node& node, const Refs& inputs);
  /// A light recipe leads to a simpler op of the same kind, and several may be combined, in their order here.
  /// A heavy one does without that op, and is the last resort.
  bool heavy = false;
  /// What it adds, for inputs too large to probe.
  Hazards hazards = 0;
};

std::span<const Recipe> window_recipes();
std::span<const Recipe> indexing_recipes();
std::span<const Recipe> contraction_recipes();
std::span<const Recipe> moving_recipes();
std::span<const Recipe> arithmetic_recipes();

/// A window's values, and its indices if it has any.
Refs pooled(const Window& op, Ref x);
/// The same op on other inputs, whose dtype the result takes. A window's indices come second.
Refs redo(const Node& node, const Refs& inputs);

/// The same op in another dtype, cast back afterwards.
Refs through_dtype(const Node& node, const Refs& inputs, DType dtype);
template <DType Wider>
Refs through(const Node& node, const Refs& inputs) {
  return through_dtype(node, inputs, Wider);
}

/// For a maximum or minimum: its NaN rule or starting value, from an op that has the plain one.
Refs with_plain_extreme(const Node& node, const Refs& inputs);
/// A maximum or minimum in which NaN propagates, from one in which it may not.
Refs with_nan_restored(const Node& node, const Refs& inputs);

/// Floats, as float64, that saturate when they are cast to this integer dtype, whatever the cast does.
Ref clamped(Ref x, DType dtype);
/// One step of a reduction.
Ref combined(Reducer reducer, Ref a, Ref b);
/// For each cell of a view in turn, where it lies in its storage.
Ref cell_table(Ref viewed, DType dtype = DType::Int64);
/// A copy of `base` with `values` in these row-major cells.
Ref written_at(Ref base, Ref cells, Ref values);
/// Slices along one axis, by index.
Ref take(Ref x, Ref index, int64_t axis = 0);
Ref flat(Ref x);
/// A tensor of rank 1 as the first of `rank` axes.
Ref as_column(Ref x, int64_t rank);

/// 0, 1, ... along one axis of `shape`, broadcast over the others.
Ref positions_along(Program& program, const Ints& shape, int64_t axis);
Ref broadcast_number(Ref like, const Scalar& value);

}  // namespace opscope::port
