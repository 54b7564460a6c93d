#include "kernels/pool_lines.hpp"

#include <utility>

namespace opscope::kernels {
namespace {

/// One output row in the making. It reads `Fresh` input rows and `Kept` line buffers.
template <class F, ptrdiff_t Fresh, ptrdiff_t Kept>
struct Line {
  using T = typename F::T;
  T* out;
  std::array<const T*, Fresh> in;
  /// Each vector of the row has the next place in these, so one that overlaps another disturbs nothing.
  std::array<T*, Kept> kept;

  /// Writes a vector of the output, and moves on by `in_step` cells of the input.
  [[gnu::always_inline]] void fold_down(F& fold, const std::array<Vector<T>, Fresh>& across,
                                        ptrdiff_t in_step) {
    const auto begun = [&](Vector<T> row) { return F::sums ? fold.started(row) : row; };
    Vector<T> folded = begun(across[0]);
    if constexpr (Kept > 0) {
      folded = load<T>(kept[0]);
      store_vector(kept[0], begun(across.back()));
    }
    if constexpr (Kept > 1) folded = fold(folded, load<T>(kept[1]));
    for (ptrdiff_t r = Kept > 0 ? 0 : 1; r < Fresh; ++r) folded = fold(folded, across[r]);
    store_vector(out, fold.finished(folded));
    out += lanes<T>;
    for (const T*& row : in) row += in_step;
    for (T*& place : kept) place += lanes<T>;
  }
};

// One channel, so a vector is neighbouring windows. At stride 2, a b c d and e f g h split into a c e g and
// b d f h: the last two taps of four windows. A third tap before them is a vector that is there already,
// moved up by a lane, with the last lane of the previous step let in.
template <ptrdiff_t Size, ptrdiff_t Stride, bool Prefetches, class F, ptrdiff_t Fresh, ptrdiff_t Kept>
[[gnu::always_inline]] inline void fold_windows(F& fold, Line<F, Fresh, Kept> line, ptrdiff_t count,
                                                bool starts_padded, ptrdiff_t inside_lanes,
                                                const std::byte* ahead) {
  using T = typename F::T;
  using V = Vector<T>;
  std::array<V, Fresh> previous;
  for (ptrdiff_t r = 0; Size == 3 && r < Fresh; ++r) {
    previous[r] = fold.start;
    if (!starts_padded) fold.watch(std::array{previous[r] = splat<T>(line.in[r] - 1)});
    if constexpr (Stride == 1) fold.watch(std::array{load<T>(line.in[r])});
  }
  const T* const end = line.out + count;
  const T* const padded = inside_lanes < lanes<T> ? end - 1 - inside_lanes : nullptr;
  do {
    std::array<V, Fresh> middle;
    std::array<V, Fresh> last;
    std::array<V, Stride * Fresh> seen;
    for (ptrdiff_t r = 0; r < Fresh; ++r) {
      const V low = seen[r] = load<T>(line.in[r]);
      const V high = seen[(Stride - 1) * Fresh + r] = load<T>(line.in[r] + (Stride == 2 ? lanes<T> : 1));
      middle[r] = Stride == 2 ? lanes_from<0, 2>(low, high) : low;
      last[r] = Stride == 2 ? lanes_from<1, 2>(low, high) : high;
    }
    fold.watch(seen);
    if constexpr (Prefetches) prefetch(std::exchange(ahead, ahead + Fresh * Stride * vector_bytes));
    if (Size == 3 && line.out == padded) [[unlikely]] {
      stay_a_branch();
      const V inside = first_lanes<T>(inside_lanes);
      for (V& taps : last) taps = (taps & inside) | xsimd::bitwise_andnot(fold.start, inside);
    }
    std::array<V, Fresh> across = middle;
    for (ptrdiff_t r = 0; r < Fresh; ++r) {
      if constexpr (Size == 3) {
        const V shifted = Stride == 2 ? last[r] : middle[r];
        across[r] =
            fold(lanes_from<lanes<T> - 1, 1>(std::exchange(previous[r], shifted), shifted), middle[r]);
      }
      across[r] = fold(across[r], last[r]);
    }
    line.fold_down(fold, across, Stride * lanes<T>);
  } while (line.out < end);
}

/// Windows of three taps, with vectors along the channels.
template <ptrdiff_t Stride, class F, ptrdiff_t Fresh, ptrdiff_t Kept>
[[gnu::always_inline]] inline void fold_channels(F& fold, Line<F, Fresh, Kept> line, ptrdiff_t count,
                                                 ptrdiff_t channels) {
  using T = typename F::T;
  // Each window watches the taps that it is the first to read.
  for (ptrdiff_t cell = 0; cell < (3 - Stride) * channels; cell += lanes<T>) {
    for (const T* row : line.in) fold.watch(std::array{load<T>(row - channels + cell)});
  }
  // At stride 1 the windows' channels follow each other, and are one run.
  const ptrdiff_t run = Stride == 1 ? count * channels : channels;
  const ptrdiff_t excess = -run & (lanes<T> - 1);
  for (ptrdiff_t left = Stride == 1 ? 1 : count; left > 0; --left) {
    const T* const end = line.out + run + excess;
    do {
      std::array<Vector<T>, Fresh> across;
      std::array<Vector<T>, Fresh * Stride> seen;
      for (ptrdiff_t r = 0; r < Fresh; ++r) {
        const Vector<T> middle = seen[r] = load<T>(line.in[r]);
        const Vector<T> last = seen[(Stride - 1) * Fresh + r] = load<T>(line.in[r] + channels);
        across[r] = fold(fold(load<T>(line.in[r] - channels), middle), last);
      }
      fold.watch(seen);
      line.fold_down(fold, across, lanes<T>);
    } while (line.out != end);
    line.out -= excess;
    for (const T*& row : line.in) row += channels - excess;
  }
}

/// What is pooled: single rows, planes, planes that come from main memory, or planes with channels.
enum Form : uint8_t { Row, Plane, FarPlane, Channels };

template <class F, ptrdiff_t Size, ptrdiff_t Stride, Form What>
bool fold_lines(Lines& lines) {
  using T = typename F::T;
  constexpr ptrdiff_t fresh = What == Row ? 1 : Stride;
  constexpr ptrdiff_t kept = What == Row ? 0 : Size - Stride;
  const Pass& pass = lines.pass;
  const ptrdiff_t channels = What == Channels ? pass.channels : 1;
  const ptrdiff_t windows = lines.windows;
  const ptrdiff_t out_step = pass.columns().count * channels;
  const ptrdiff_t in_step = fresh * pass.columns().length * channels;
  const bool starts_padded = lines.starts_padded;
  // Of the last vector's last taps.
  const ptrdiff_t inside_lanes = lines.ends_padded ? (windows - 1) & (lanes<T> - 1) : lanes<T>;
  const std::byte* ahead = lines.ahead;
  F fold(pass, lines.divisor);
  Line<F, fresh, kept> line;
  line.out = reinterpret_cast<T*>(lines.out);
  for (ptrdiff_t r = 0; r < fresh; ++r) line.in[r] = reinterpret_cast<const T*>(lines.in[r]);
  for (ptrdiff_t k = 0; k < kept; ++k) line.kept[k] = reinterpret_cast<T*>(lines.kept[k]);
  ptrdiff_t left = lines.count;
  do {
    if constexpr (What == Channels)
      fold_channels<Stride>(fold, line, windows, channels);
    else
      fold_windows<Size, Stride, What == FarPlane>(fold, line, windows, starts_padded, inside_lanes, ahead);
    if constexpr (What == FarPlane) ahead += in_step * width_of<T>;
    line.out += out_step;
    for (const T*& row : line.in) row += in_step;
    if constexpr (kept > 1) std::swap(line.kept[0], line.kept[1]);
  } while (--left > 0);
  if constexpr (kept > 1)
    lines.kept = {reinterpret_cast<std::byte*>(line.kept[0]), reinterpret_cast<std::byte*>(line.kept[1])};
  return fold.met_only_finite();
}

enum Shape : uint8_t {
  Plane2By2,
  Plane3By2,
  Far2By2,
  Far3By2,
  Plane3By1,
  Row2By2,
  Row3By2,
  Channels3By2,
  Channels3By1,
  Other
};

Shape shape_of(const Pass& pass) {
  const Slide& rows = pass.rows();
  const Slide& columns = pass.columns();
  const bool by_two = columns.stride == 2;
  const bool is_small = columns.size == 3 ? columns.stride <= 2 : columns.size == 2 && by_two;
  if (!is_small || !columns.is_regular() || columns.even_count() < 2) return Other;
  if (rows.passes_through())
    return pass.channels > 1 || !by_two ? Other : columns.size == 2 ? Row2By2 : Row3By2;
  if (rows.size != columns.size || rows.stride != columns.stride || !rows.is_regular()) return Other;
  if (columns.size == 2) return pass.channels > 1 ? Other : pass.is_far ? Far2By2 : Plane2By2;
  if (pass.channels > 1) return by_two ? Channels3By2 : Channels3By1;
  return !by_two ? Plane3By1 : pass.is_far ? Far3By2 : Plane3By2;
}

using Kernels = std::array<LinesKernel, Other + 1>;

// float32 has them all. The other dtypes have those without which they would be several times slower than it.
template <class F>
constexpr Kernels kernels_of{fold_lines<F, 2, 2, Plane>, fold_lines<F, 3, 2, Plane>,
                             fold_lines<F, 2, 2, Plane>, fold_lines<F, 3, 2, Plane>};
template <class F>
  requires std::is_same_v<typename F::T, float>
constexpr Kernels kernels_of<F>{
    fold_lines<F, 2, 2, Plane>,    fold_lines<F, 3, 2, Plane>,    fold_lines<F, 2, 2, FarPlane>,
    fold_lines<F, 3, 2, FarPlane>, fold_lines<F, 3, 1, Plane>,    fold_lines<F, 2, 2, Row>,
    fold_lines<F, 3, 2, Row>,      fold_lines<F, 3, 2, Channels>, fold_lines<F, 3, 1, Channels>};

}  // namespace

LinesKernel lines_kernel(const Pass& pass) {
  return (*with_folding(pass.dtype, pass.fold, []<class F>(F*) { return &kernels_of<F>; }))[shape_of(pass)];
}

}  // namespace opscope::kernels
