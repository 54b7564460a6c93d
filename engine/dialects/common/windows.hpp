#pragma once

#include "dialects/args.hpp"

// The ways in which frameworks arrive at a Window's leading pad, count and divisor.
namespace opscope {

enum class Rounding : uint8_t {
  Floor,
  /// The last window may start past the input, and be empty.
  Ceil,
  /// As Ceil, but a last window that would start past the input is dropped.
  CeilStartingInside,
  /// C's division: as Floor, except that a window slightly larger than the input still gives one.
  TowardZero,
};

/// Axes `first_axis`, `first_axis + 1`, ..., without padding or counts. Empty dilations are all 1.
Window sliding_window(Reducer reducer, int64_t first_axis, const Ints& sizes, const Ints& strides,
                      const Ints& dilations = {});
Window adaptive_window(Reducer reducer, int64_t first_axis, const Ints& counts);

/// Sets each axis's padding and count. A count may come out below 1: see `require_windows`.
void pad_explicitly(Window& op, const Ints& shape, const Ints& before, const Ints& after, Rounding rounding);
void pad_valid(Window& op, const Ints& shape, Rounding rounding = Rounding::Floor);
/// ceil(length / stride) windows, with the padding that takes. An odd cell goes after, unless
/// `odd_cell_first`.
void pad_same(Window& op, const Ints& shape, bool odd_cell_first = false);
/// Refuses a count below `fewest`.
void require_windows(const Window& op, const Ints& shape, int64_t fewest, const char* error);
/// Refuses padding of more than half the window's size.
void require_pad_within_half(const Window& op, const char* error);

/// Whether some sliding window has no tap inside the input.
bool has_empty_window(const WindowAxis& along, int64_t length);

enum class Counted : uint8_t { Input, InputAndPadding, WholeWindow };
/// Sets which cells count in a mean's divisor. Call it after the padding is set.
void count_cells(Window& op, const Ints& shape, Counted counted);

/// Weights that number the pooled axes in row-major order, and ignore the others.
Ints spatial_weights(const Window& op, const Ints& shape);

/// Writes each value of `x` at its index among the last `spatial.size()` axes, into zeros.
Ref unpool(Ref x, Ref indices, const Ints& spatial, const IndexRules& rules);

}  // namespace opscope
