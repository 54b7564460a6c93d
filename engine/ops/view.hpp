#pragma once

#include "ops/cast.hpp"

// Ops that show the same values another way. None copies unless it says so.
namespace opscope {

/// Input axis `a` is read at `start[a] + step[a] * position[follows[a]]`, or at `start[a]` where `follows[a]`
/// is -1. So a transpose is follows = {1, 0}, a diagonal is {0, 0}, and an output axis that no input axis
/// follows is a broadcast.
struct View {
  Ints follows;
  Ints start;
  Ints step;
  /// An input axis to whose position that of the last output axis is added, as in a sliding window. Or -1.
  int64_t slides = -1;
};

/// The same cells in row-major order. It shares storage when the strides allow, and copies otherwise.
struct Reshape {};

/// Writes input 1 into input 0, in place. The node is input 0 afterwards.
struct Assign {};

// Axes are already in [0, rank).
Ref view(Ref x, const View& op, const Ints& shape);
Ref permute(Ref x, const Ints& order);
Ref swap_axes(Ref x, int64_t a, int64_t b);
Ref move_axis(Ref x, int64_t from, int64_t to);
/// Removes axes of size 1.
Ref squeeze(Ref x, const Ints& axes);
/// `axes` are positions in the result.
Ref unsqueeze(Ref x, const Ints& axes);
Ref slice(Ref x, int64_t axis, int64_t start, int64_t count, int64_t step = 1);
/// The leading corner of `x` that has this shape.
Ref crop(Ref x, const Ints& shape);
/// Fixes one axis at an index, and removes it.
Ref select(Ref x, int64_t axis, int64_t index);
Ref flip(Ref x, const Ints& axes);
/// Every run of `size` cells on an axis, along a new last axis.
Ref windows_along(Ref x, int64_t axis, int64_t size);
Ref broadcast_to(Ref x, const Ints& shape);
Ref reshape(Ref x, const Ints& shape);

/// Sets `Layout::weak`, which no other op passes on but views.
Ref with_weak_dtype(Ref x, bool weak);
/// Sets `Layout::read_only`.
Ref read_only(Ref x);
/// `values` is broadcast and cast to `target`.
Ref assign(Ref target, Ref values);

/// The order that undoes a permutation.
Ints inverse_permutation(const Ints& order);

void trace(const View& op, const Cell& cell, Trace& out);
void trace(const Reshape& op, const Cell& cell, Trace& out);
void trace(const Assign& op, const Cell& cell, Trace& out);
void compute(const Reshape& op, const Work& work);
void compute(const Assign& op, const Work& work);

}  // namespace opscope
