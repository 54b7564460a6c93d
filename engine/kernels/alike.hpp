#pragma once

#include "kernels/callback.hpp"
#include "kernels/nest.hpp"
#include "kernels/simd.hpp"
#include "kernels/slide.hpp"

namespace opscope::kernels {

/// A cell's index is `first_index`, plus its plane's offset in `planes`, plus position × weight on the other
/// axes.
struct Numbering {
  ptrdiff_t first_index = 0;
  Nest<1> planes;
  std::array<ptrdiff_t, Pooling::axes> weights{};
  ptrdiff_t channel_weight = 0;
};

/// Windows of one shape, evenly spaced: `runs` of `cells`. Vectors go along the cells.
struct Alike {
  /// The operands of the loops: bytes of the output and of the input, and the index of the input's cell.
  enum Operand : size_t { Out, In, Index };

  /// Of the first window.
  std::array<ptrdiff_t, 3> offset;
  Loop<3> runs;
  Loop<3> cells;
  std::array<Loop<3>, Pooling::axes> taps;
  /// The cells that each window counts.
  double counted;
};

struct Range {
  ptrdiff_t from = 0;
  ptrdiff_t to = 0;
};

/// Hands over all windows, shape by shape, so that those at an edge fill vectors too. It leaves out the
/// `skipped` columns, which are none or all of the even ones.
void each_alike(const Pooling& pooling, const Numbering& numbering, Range skipped,
                Callback<const Alike&> visit);

/// Calls `visit(out, in, index)` for the first window of each run.
template <class Visit>
[[gnu::always_inline]] inline void each_run(const Pooling& pooling, const Alike& alike, Visit visit) {
  using enum Alike::Operand;
  auto [left, step] = alike.runs;
  std::byte* out = pooling.out + alike.offset[Out];
  const std::byte* in = pooling.in + alike.offset[In];
  ptrdiff_t index = alike.offset[Index];
  do {
    visit(out, in, index);
    out += step[Out];
    in += step[In];
    index += step[Index];
  } while (--left > 0);
}

/// The same for each `size` cells of a run, or for all if there are fewer. The last block overlaps the one
/// before.
template <class Visit>
[[gnu::always_inline]] inline void each_block(const Pooling& pooling, const Alike& alike, ptrdiff_t size,
                                              Visit visit) {
  using enum Alike::Operand;
  const Loop<3> cells = alike.cells;
  const ptrdiff_t last = std::max<ptrdiff_t>(cells.length - size, 0);
  each_run(pooling, alike, [&](std::byte* out, const std::byte* in, ptrdiff_t index) {
    for (ptrdiff_t cell = 0;; cell = std::min(cell + size, last)) {
      visit(out + cell * cells.step[Out], in + cell * cells.step[In], index + cell * cells.step[Index]);
      if (cell == last) break;
    }
  });
}

/// Deals the windows out again so that a run has at most `lane_count` cells. Each lane gets its own stretch
/// of the longer loop, which makes it a steady stream for the prefetcher.
void deal_to_lanes(const Alike& alike, ptrdiff_t lane_count, Callback<const Alike&> visit);

/// Where the lanes of a vector lie in one operand of a loop. Lanes past the loop's end repeat its last cell.
template <class T>
class Spacing {
 public:
  Spacing(const Loop<3>& loop, Alike::Operand operand) {
    for (ptrdiff_t i = 0; i < lanes<T>; ++i) offsets_[i] = std::min(i, loop.length - 1) * loop.step[operand];
  }

  ptrdiff_t operator[](ptrdiff_t lane) const { return lane == 0 ? 0 : offsets_[lane]; }

  Vector<T> load(const std::byte* from) const {
    return from_lanes<T>([&](ptrdiff_t i) { return read<T>(from + (*this)[i]); });
  }

  template <class Vector>
  void store(std::byte* to, Vector value) const {
    std::array<typename Vector::value_type, lanes<T>> lane;
    store_vector(lane.data(), value);
    for (ptrdiff_t i = 0; i < lanes<T>; ++i) write(to + (*this)[i], lane[i]);
  }

 private:
  std::array<ptrdiff_t, lanes<T>> offsets_;
};

/// Folds in flight: enough to hide the latency of one.
inline constexpr size_t block_vectors = 4;

/// Where each vector of a block starts, in a run of `bytes`. Those past its end repeat the last.
[[gnu::always_inline]] inline std::array<ptrdiff_t, block_vectors> block_offsets(ptrdiff_t bytes) {
  std::array<ptrdiff_t, block_vectors> offsets{};
  for (size_t v = 1; v < block_vectors; ++v)
    offsets[v] = std::min(ptrdiff_t(v) * vector_bytes, bytes - vector_bytes);
  return offsets;
}

}  // namespace opscope::kernels
