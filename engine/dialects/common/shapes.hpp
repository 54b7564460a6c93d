#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// Fills in the one -1 of a requested shape, and refuses a shape that does not hold x's elements.
Ints infer_shape(Ref x, const Ints& requested, const char* error);
/// Merges axes `first` to `last`, both included and normalised.
Ref flatten(Ref x, int64_t first, int64_t last);
/// With leading axes of size 1, as many as it lacks.
Ref with_least_rank(Ref x, int64_t rank);
/// The axes of size 1.
Ints unit_axes(Ref x);
/// Removes those of `axes` that have size 1. Another size raises `error`; if that is null the axis stays.
Ref squeeze_axes(Ref x, const Ints& axes, const char* error);
/// A target shape in which -1 keeps x's size on that axis, counted from the end.
Ints keep_sizes(Ref x, const Ints& requested);
/// Puts each of `sources` at its destination, and keeps the order of the other axes. Both are normalised.
Ref with_axes_moved(Ref x, const Ints& sources, const Ints& destinations);
/// Reverses the axes.
Ref transposed(Ref x);
/// A tuple of views of this length along the axis, of which the last may be shorter. A length of -1 removes
/// the axis.
Value pieces_of(Ref x, int64_t dim, int64_t count, int64_t length);
/// A tuple of views, one for each position on the axis.
Value slices_of(Ref x, int64_t dim);

/// Ones on one diagonal of a matrix, counted upwards from the main one. A negative size raises `error`.
Ref eye_matrix(Args& args, const Ints& shape, DType dtype, const char* error, int64_t diagonal = 0);

/// Widths from a flat list that starts at the last axis: before, after, then the axis before it.
Pad pad_from_last_axis(const Ints& widths, int rank);
/// Widths from a flat list that starts at the first axis: before, after, then the next axis.
Pad pad_from_first_axis(const Ints& widths);

}  // namespace opscope
