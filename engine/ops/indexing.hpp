#pragma once

#include "ops/reducer.hpp"
#include "ops/ref.hpp"
#include "ops/trace.hpp"

namespace opscope {

enum class NegativeIndex : uint8_t {
  /// -1 is the last; below -length is out of range.
  Wrap,
  OutOfRange,
};

enum class OutOfRange : uint8_t {
  Error,
  /// A write is skipped; a read yields the fill value.
  Drop,
  Clamp,
  /// Modulo the length.
  Wrap,
  /// As Drop, and so is every later cell in row-major order.
  Stop,
};

/// What happens to an index.
struct IndexRules {
  NegativeIndex negative = NegativeIndex::OutOfRange;
  OutOfRange out_of_range = OutOfRange::Error;
  /// The exception class for `OutOfRange::Error`.
  const char* error_type = index_error;
  /// An index out of range makes the real result depend on stray memory.
  bool out_of_range_is_unspecified = false;
  /// If set, an index past the end raises this, and the rules above hold only for one that is too low.
  const char* past_end_error_type = nullptr;
};

/// How the cells of the "walk" (a gather's output, or a scatter's updates) point into the indexed tensor `x`.
struct Addressing {
  enum class Form : uint8_t {
    /// One index tensor, of the walk's shape and of x's rank: walk[i, j] is x[i, index[i, j]] for axis 1.
    /// On the other axes the walk may be shorter than x.
    Elements,
    /// K index tensors of one shape, for axes `axis` to `axis + K - 1`; the other axes are taken whole. The
    /// walk's
    /// shape is x.shape[:axis] + index.shape[batch_axes:] + x.shape[axis + K:].
    Slices,
  };

  Form form = Form::Elements;
  int64_t axis = 0;
  /// Leading axes that x and the indices share. At most `axis`.
  int64_t batch_axes = 0;
  IndexRules rules = {};

  Ints walk_shape(const Ints& x, const Ints& index, int index_count) const;
  /// For each axis of x, the axis of the walk that it follows, or -1 where an index decides.
  Ints x_follows(int x_rank, int index_rank, int index_count) const;
  /// For each axis of the indices, the axis of the walk that it follows.
  Ints index_follows(int index_rank) const;
};

/// Inputs: x, then the indices, of any integer dtype.
struct Gather {
  Addressing addressing;
  Scalar fill = 0;
};

enum class Combiner : uint8_t { Replace, Add, Multiply, Max, Min, Mean };

/// A copy of x with updates applied in row-major order. Inputs: x, the updates, then the indices.
struct Scatter {
  Addressing addressing;
  Combiner combiner = Combiner::Replace;
  /// Whether x's value takes part, in cells that get an update.
  bool include_old = true;
  /// For Max and Min.
  NanRule nan = NanRule::Propagate;
  /// Whether the framework promises that the last of several replacements wins.
  bool ordered = false;
};

Ref gather(Ref x, const Refs& indices, const Gather& op);
/// `updates` has the walk's shape and x's dtype. An integer mean rounds down.
Ref scatter(Ref x, Ref updates, const Refs& indices, const Scatter& op);
// The same for one index, with the list made here and not at each of many callers.
Ref gather(Ref x, Ref index, const Gather& op);
Ref scatter(Ref x, Ref updates, Ref index, const Scatter& op);

/// A mean is a sum until it is divided.
Reducer reducer_of(Combiner combiner);
/// Where a gather's or scatter's indices start among its inputs; for another op, past the last.
size_t first_index_input(const Node& node);
/// Of a gather or a scatter.
const Addressing& addressing_of(const Node& node);

enum class Fate : uint8_t { Direct, Wrapped, Clamped, Dropped, Refused };

struct ResolvedIndex {
  int64_t index;
  Fate fate;
};

ResolvedIndex resolve(const IndexRules& rules, int64_t index, int64_t length);
[[noreturn]] void refuse_index(const IndexRules& rules, int64_t index, int64_t axis, int64_t length);

/// Where one cell of the walk points. `follow` leaves `Stop` to `each_arrow`, which sees the cells in order.
struct Arrow {
  Ints index_position;
  Ints index;
  Ints target;
  Fate fate;

  bool lands() const { return fate < Fate::Dropped; }
};

Arrow follow(const Addressing& addressing, const Layout& x, Inputs indices, const Ints& walk_position);

/// Calls `visit(walk_position, arrow)` in row-major order, until it returns false.
template <class Visit>
void each_arrow(const Addressing& addressing, const Layout& x, Inputs indices, Visit visit) {
  const Ints walk = addressing.walk_shape(x.shape, indices[0].shape, indices.size());
  if (walk.contains(0)) return;
  Ints position = Ints::filled(walk.size(), 0);
  bool stopped = false;
  do {
    Arrow arrow = follow(addressing, x, indices, position);
    stopped |= !arrow.lands() && addressing.rules.out_of_range == OutOfRange::Stop;
    if (stopped) arrow.fate = Fate::Dropped;
    if (!visit(position, arrow)) return;
  } while (advance(position, walk));
}

void trace(const Gather& op, const Cell& cell, Trace& out);
void trace(const Scatter& op, const Cell& cell, Trace& out);
Scalar fold(const Gather& op, const Cell& cell, Trace& trace);
Scalar fold(const Scatter& op, const Cell& cell, Trace& trace);
void compute(const Gather& op, const Work& work);
void compute(const Scatter& op, const Work& work);

}  // namespace opscope
