#pragma once

#include "kernels/move.hpp"
#include "kernels/simd.hpp"

namespace opscope::kernels {

/// Takes the slices four at a time, if each is one vector in the indexed tensor while the walk has its
/// neighbours side by side instead. `visit(slice, lanes)` gets the walk's elements for a slice, or fills them
/// in if it `Gathers`. Returns the slices that are left.
template <bool Gathers, class Visit>
[[gnu::always_inline]] inline Transfer each_square(Transfer transfer, Visit visit) {
  auto& [walk, walk_step, indexed, offsets, count, slice] = transfer;
  if (walk_step != width_of<float> || slice.step[1] != width_of<float> || slice.length != lanes<float>)
    return transfer;
  for (; count >= lanes<float>; count -= lanes<float>, offsets += lanes<float>, walk += vector_bytes) {
    Square<float> square;
    if constexpr (!Gathers) {
      for (ptrdiff_t i = 0; i < lanes<float>; ++i) square[i] = load<float>(walk + i * slice.step[0]);
      transpose<float>(square);
    }
    for (ptrdiff_t i = 0; i < lanes<float>; ++i) visit(indexed + offsets[i], square[i]);
    if constexpr (Gathers) {
      transpose<float>(square);
      for (ptrdiff_t i = 0; i < lanes<float>; ++i) store_vector(walk + i * slice.step[0], square[i]);
    }
  }
  return transfer;
}

}  // namespace opscope::kernels
