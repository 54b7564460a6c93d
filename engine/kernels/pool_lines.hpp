#pragma once

#include "kernels/pool_pass.hpp"

namespace opscope::kernels {

/// Consecutive output rows of a pass whose windows have two or three taps a side. Each input row is folded
/// across once; what the next output row needs of it again is kept in a line buffer. A row's last vector runs
/// over into cells that are written later.
struct Lines {
  const Pass& pass;
  std::byte* out;
  /// The input rows that the first output row is the first to read, at its first window's last two taps.
  std::array<const std::byte*, 2> in;
  ptrdiff_t count;
  /// In each row.
  ptrdiff_t windows;
  /// The rows before those, folded across and oldest first. The kernel rotates them.
  std::array<std::byte*, 2> kept;
  Divisor divisor;
  /// Whether the first window's first tap is padding, and the last window's last. Never with several
  /// channels.
  bool starts_padded;
  bool ends_padded;
  /// Two rows read side by side defeat the processor's prefetcher. So where the input `is_far`, as many bytes
  /// of it as the lines read are touched in the order of memory, from here on.
  const std::byte* ahead;
};

/// False as `pool_directly` is.
using LinesKernel = bool (*)(Lines&);

/// Null unless size and stride are 2 and 2, 3 and 2, or 3 and 1: along the columns, and along the rows if
/// they are pooled.
LinesKernel lines_kernel(const Pass& pass);

/// Runs the kernel on the columns that suit it, and pools the others directly.
bool pool_by_lines(const Pass& pass, LinesKernel kernel, Scratch& scratch);

}  // namespace opscope::kernels
