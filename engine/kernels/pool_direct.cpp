#include "kernels/pool_pass.hpp"

namespace opscope::kernels {
namespace {

using enum Alike::Operand;

/// From this length on, a window is quicker with vectors along it.
constexpr ptrdiff_t long_window = 7;
/// A block for long runs of float32, which spreads the cost of its loops over more cells.
constexpr size_t wide_vectors = 2 * block_vectors;

/// Calls `visit(tap)` in row-major order.
template <class Visit>
[[gnu::always_inline]] inline void each_tap(const std::byte* in, const Loop<3>& rows, const Loop<3>& columns,
                                            Visit visit) {
  for (ptrdiff_t rows_left = rows.length; rows_left > 0; --rows_left, in += rows.step[In]) {
    const std::byte* tap = in;
    for (ptrdiff_t left = columns.length; left > 0; --left, tap += columns.step[In]) visit(tap);
  }
}

/// The cells are adjacent in the input and in the output. They fill a vector, or a whole block if it is
/// `Wide`.
template <class F, bool Wide>
bool fold_adjacent(const Pass& pass, const Alike& alike) {
  using T = typename F::T;
  constexpr size_t vectors = Wide ? wide_vectors : block_vectors;
  F fold(pass, pass.divisor_for(alike.counted));
  const auto [depth, rows, columns] = alike.taps;
  const auto offsets = block_offsets(alike.cells.length * width_of<T>);
  const auto offset = [&](size_t v) { return Wide ? ptrdiff_t(v) * vector_bytes : offsets[v]; };
  each_block(pass, alike, vectors * lanes<T>, [&](std::byte* out, const std::byte* in, ptrdiff_t) {
    std::array<Vector<T>, vectors> folded;
    for (auto& vector : folded) vector = fold.start;
    each_tap(in, rows, columns, [&](const std::byte* tap) {
      for (size_t first = 0; first < vectors; first += block_vectors) {
        std::array<Vector<T>, block_vectors> cells;
        for (size_t v = 0; v < block_vectors; ++v) {
          cells[v] = load<T>(tap + offset(first + v));
          folded[first + v] = fold(folded[first + v], cells[v]);
        }
        fold.watch(cells);
      }
    });
    fold.finish(folded);
    for (size_t v = 0; v < vectors; ++v) store_vector(out + offset(v), folded[v]);
  });
  return fold.met_only_finite();
}

/// A vector of cells to a run, each loaded into its lane.
template <class F>
bool fold_spaced(const Pass& pass, const Alike& alike) {
  using T = typename F::T;
  F fold(pass, pass.divisor_for(alike.counted));
  const auto [depth, rows, columns] = alike.taps;
  const Spacing<T> in_lanes(alike.cells, In);
  const Spacing<T> out_lanes(alike.cells, Out);
  each_run(pass, alike, [&](std::byte* out, const std::byte* in, ptrdiff_t) {
    Vector<T> folded = fold.start;
    each_tap(in, rows, columns, [&](const std::byte* tap) {
      const Vector<T> cells = in_lanes.load(tap);
      folded = fold(folded, cells);
      fold.watch(std::array{cells});
    });
    out_lanes.store(out, fold.finished(folded));
  });
  return fold.met_only_finite();
}

/// Windows that are one row of adjacent taps, a lane's worth of them at a time. Each begins with the vector
/// that whole ones leave over; only a sum minds that it overlaps the next.
template <class F>
bool fold_long(const Pass& pass, const Alike& alike) {
  using T = typename F::T;
  F fold(pass, pass.divisor_for(alike.counted));
  const ptrdiff_t size = alike.taps.back().length;
  const ptrdiff_t odd_cells = ((size - 1) & (lanes<T> - 1)) + 1;
  const Vector<T> odd_lanes = first_lanes<T>(odd_cells);
  const Spacing<T> in_lanes(alike.cells, In);
  const Spacing<T> out_lanes(alike.cells, Out);
  each_run(pass, alike, [&](std::byte* out, const std::byte* in, ptrdiff_t) {
    const std::byte* const end = in + size * width_of<T>;
    Square<T> folded;
    Square<T> cells;
    for (ptrdiff_t w = 0; w < lanes<T>; ++w) {
      cells[w] = load<T>(in + in_lanes[w]);
      folded[w] = F::sums ? cells[w] & odd_lanes : cells[w];
    }
    fold.watch(cells);
    const std::byte* tap = in + odd_cells * width_of<T>;
    do {
      for (ptrdiff_t w = 0; w < lanes<T>; ++w) {
        cells[w] = load<T>(tap + in_lanes[w]);
        folded[w] = fold(folded[w], cells[w]);
      }
      fold.watch_aside(cells);
    } while ((tap += vector_bytes) != end);
    Vector<T> result = fold.started(fold_rows<T>(folded, fold));
    if (!F::sums && std::is_floating_point_v<T> && xsimd::any(result == T(0))) [[unlikely]] {
      // The cells were folded out of order, which shows only in the sign of a zero.
      result = fold.start;
      for (tap = in; tap != end; tap += width_of<T>) result = fold(result, in_lanes.load(tap));
    }
    out_lanes.store(out, fold.finished(result));
  });
  return fold.met_only_finite();
}

using Kernel = bool (*)(const Pass&, const Alike&);

struct Kernels {
  Kernel wide;
  Kernel adjacent;
  Kernel along;
  Kernel spaced;
};

template <class F>
constexpr bool is_common = std::is_same_v<typename F::T, float> && F::how <= Fold::Largest;
template <class F>
constexpr Kernels kernels_of{fold_adjacent<F, is_common<F>>, fold_adjacent<F, false>, fold_long<F>,
                             fold_spaced<F>};

bool fold_alike(const Kernels& kernels, const Pass& pass, const Alike& alike) {
  const int width = byte_width(pass.dtype);
  const auto& [depth, rows, columns] = alike.taps;
  const auto& [count, step] = alike.cells;
  if (step[In] == width && step[Out] == width && count * width >= vector_bytes)
    return (count * width >= ptrdiff_t{wide_vectors} * vector_bytes ? kernels.wide : kernels.adjacent)(pass,
                                                                                                       alike);
  const bool is_long = rows.length == 1 && columns.length >= long_window && columns.step[In] == width;
  const Kernel kernel = is_long ? kernels.along : kernels.spaced;
  bool finite = true;
  deal_to_lanes(alike, vector_bytes / width, [&](const Alike& dealt) { finite &= kernel(pass, dealt); });
  return finite;
}

}  // namespace

bool pool_directly(const Pass& pass, Range done) {
  const Kernels* kernels = with_folding(pass.dtype, pass.fold, []<class F>(F*) { return &kernels_of<F>; });
  bool finite = true;
  each_alike(pass, {}, done, [&](const Alike& alike) { finite &= fold_alike(*kernels, pass, alike); });
  return finite;
}

void fold_start_in(const Pooling& pooling, Fold fold, std::byte* out, const std::byte* in, ptrdiff_t cells) {
  pool_directly({{pooling.dtype, out, in, 1, {}, cells, pooling.start, pooling.start_rank}, fold, {}, false});
}

}  // namespace opscope::kernels
