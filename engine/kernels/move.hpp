#pragma once

#include "kernels/nest.hpp"

// Moving elements without looking at them: only their width in bytes matters.
namespace opscope::kernels {

/// Copies `rows` × `columns` elements. Operand 0 of the loops is `to`, and a step of 0 in `from` fills.
void move(int width, std::byte* to, const std::byte* from, const Loop<2>& rows, const Loop<2>& columns);

/// Copies rows of `bytes` adjacent bytes in rising order, and fills what lies between them in `to`, from
/// `filled` on, with copies of the element `fill`. Returns the end of the last row.
std::byte* move_and_fill_gaps(int width, std::byte* to, const std::byte* from, const Loop<2>& rows,
                              ptrdiff_t bytes, std::byte* filled, const std::byte* fill);

/// Slices of the `indexed` tensor, paired with evenly spaced slices of the `walk`.
struct Transfer {
  std::byte* walk;
  ptrdiff_t walk_step;
  std::byte* indexed;
  /// In bytes, one for each slice.
  const int32_t* offsets;
  ptrdiff_t count;
  /// Operand 0 is the walk.
  Loop<2> slice;
};

/// Calls `visit(walk, indexed)` for each element, with the slices in order. If `Unrolls`, it goes by fours:
/// of a slice's elements where they last, which keeps to a few rows of a tensor, and else of slices.
template <bool Unrolls, class Visit>
[[gnu::always_inline]] inline void each_element(const Transfer& transfer, Visit visit) {
  constexpr ptrdiff_t four = 4;
  const auto [first_walk, walk_step, first_indexed, offsets, count, slice] = transfer;
  const int32_t* const end = offsets + count;
  for (ptrdiff_t element = 0; element < slice.length;) {
    std::byte* walk = first_walk + element * slice.step[0];
    std::byte* const indexed = first_indexed + element * slice.step[1];
    const int32_t* offset = offsets;
    if (Unrolls && slice.length - element >= four) {
      for (; offset != end; ++offset, walk += walk_step) {
        std::byte* const cell = indexed + *offset;
        for (ptrdiff_t i = 0; i < four; ++i) visit(walk + i * slice.step[0], cell + i * slice.step[1]);
      }
      element += four;
      continue;
    }
    for (; Unrolls && end - offset >= four; offset += four) {
      for (ptrdiff_t i = 0; i < four; ++i, walk += walk_step) visit(walk, indexed + offset[i]);
    }
    for (; offset != end; ++offset, walk += walk_step) visit(walk, indexed + *offset);
    ++element;
  }
}

void gather(int width, const Transfer& transfer);
/// In order, so the last of several writes to a cell stays.
void scatter(int width, const Transfer& transfer);

}  // namespace opscope::kernels
