#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace opscope::kernels {

/// What a scatter has yet to copy of its input. Copying just ahead of the updates lets them meet their cells
/// in the nearest cache.
struct Backlog {
  std::byte* to = nullptr;
  const std::byte* from = nullptr;
  ptrdiff_t left = 0;

  void skip(ptrdiff_t bytes) {
    to += bytes;
    from += bytes;
    left -= bytes;
  }

  /// Where to read the rows at `place`, which the caller will then write whole. If they are next, and have no
  /// gaps between them, they need no copying.
  const std::byte* take(const std::byte* place, ptrdiff_t rows, ptrdiff_t pitch, ptrdiff_t row_bytes) {
    const ptrdiff_t bytes = (rows - 1) * pitch + row_bytes;
    if (place == to && pitch == row_bytes) {
      skip(bytes);
      return from - bytes;
    }
    copy_up_to(place, bytes);
    return place;
  }

  /// Copies whatever lies less than `reach` bytes past `place`.
  [[gnu::noinline]] void copy_up_to(const std::byte* place, ptrdiff_t reach) {
    if (left == 0 || reach <= to - place) return;
    const ptrdiff_t bytes = std::min(left, reach - (to - place));
    std::memcpy(to, from, size_t(bytes));
    skip(bytes);
  }
};

}  // namespace opscope::kernels
