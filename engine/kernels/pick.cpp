#include "kernels/pick.hpp"

#include <limits>

namespace opscope::kernels {
namespace {

using enum Alike::Operand;

/// Calls `visit(tap, index)` in row-major order, with the index counted on from the given one.
template <class Visit>
[[gnu::always_inline]] inline void each_tap(const std::array<Loop<3>, Pooling::axes>& taps,
                                            const std::byte* in, ptrdiff_t index, Visit visit) {
  const auto& [depth, height, width] = taps;
  for (ptrdiff_t d = 0; d < depth.length; ++d) {
    for (ptrdiff_t h = 0; h < height.length; ++h) {
      const std::byte* tap = in + d * depth.step[In] + h * height.step[In];
      ptrdiff_t tap_index = index + d * depth.step[Index] + h * height.step[Index];
      for (ptrdiff_t left = width.length; left > 0;
           --left, tap += width.step[In], tap_index += width.step[Index])
        visit(tap, tap_index);
    }
  }
}

template <class T>
auto beats(const Picking& rule, Vector<T> cell, Vector<T> best) {
  auto wins = rule.smallest ? cell < best : best < cell;
  if (rule.last_of_equals) wins = wins | (cell == best);
  if constexpr (std::is_floating_point_v<T>) {
    if (rule.nan_enters) wins = wins | (cell != cell);
    if (rule.nan_leaves) wins = wins | ((best != best) & (cell == cell));
  }
  return wins;
}

/// A vector of cells to a run.
template <class T>
void pick_by_rule(const Pooling& pooling, const Picking& rule, const Alike& alike) {
  using Indices = Vector<Word<T>>;
  const auto& [depth, height, width] = alike.taps;
  const bool is_empty = depth.length == 0 || height.length == 0 || width.length == 0;
  const bool skips_nan = std::is_floating_point_v<T> && rule.nan_leaves && !rule.nan_enters;
  const Spacing<T> in_lanes(alike.cells, In);
  const Spacing<T> out_lanes(alike.cells, Out);
  const Spacing<T> index_lanes(alike.cells, Index);
  const Indices lane_index = from_lanes<Word<T>>([&](ptrdiff_t i) { return Word<T>(index_lanes[i]); });
  const Vector<T> start = splat<T>(pooling.start);
  each_run(pooling, alike, [&](std::byte* out, const std::byte* in, ptrdiff_t index) {
    Vector<T> best = start;
    // Less the lane's own share of the index.
    Indices winner = rule.no_winner || is_empty ? Word<T>(rule.no_winner.value_or(-1)) - lane_index
                                                : Indices(Word<T>(index));
    if (rule.first_cell_wins && !is_empty) {
      best = skips_nan ? Vector<T>(std::numeric_limits<T>::quiet_NaN()) : in_lanes.load(in);
      if (!skips_nan) winner = Word<T>(index);
    }
    each_tap(alike.taps, in, index, [&](const std::byte* tap, ptrdiff_t tap_index) {
      const Vector<T> cell = in_lanes.load(tap);
      const auto wins = beats<T>(rule, cell, best);
      best = xsimd::select(wins, cell, best);
      winner = xsimd::select(xsimd::batch_bool_cast<Word<T>>(wins), Indices(Word<T>(tap_index)), winner);
    });
    out_lanes.store(out, skips_nan ? xsimd::select(best == best, best, start) : best);
    if (rule.indices != nullptr) out_lanes.store(rule.indices + (out - pooling.out), winner + lane_index);
  });
}

/// The taps of a small window as one list, which spares the short loops of its axes.
struct TapList {
  static constexpr ptrdiff_t capacity = 512;
  struct Tap {
    int32_t offset;
    int32_t index;
  };
  ptrdiff_t count = 0;
  std::array<Tap, capacity> taps;
};

/// The usual rule on float32: the first of the largest wins. The cells fill a vector, and are adjacent in the
/// output and `Stride` apart in the input. False, with nothing settled, if there may be a NaN, or a window in
/// which no cell beats the start.
template <int Stride>
bool pick_largest(const Pooling& pooling, const Picking& rule, const Alike& alike, const TapList& list) {
  using Indices = Vector<int32_t>;
  const TapList::Tap* const end = list.taps.data() + list.count;
  const auto offsets = block_offsets(alike.cells.length * width_of<float>);
  const auto cell_step = int32_t(alike.cells.step[Index]);
  const Vector<float> floor = splat<float>(pooling.start);
  Vector<float> probe(0);
  each_block(
      pooling, alike, block_vectors * lanes<float>,
      [&](std::byte* out, const std::byte* in, ptrdiff_t index) {
        std::array<Vector<float>, block_vectors> best{floor, floor, floor, floor};
        std::array<Indices, block_vectors> winner{0, 0, 0, 0};
        const TapList::Tap* tap = list.taps.data();
        do {
          const std::byte* cells = in + tap->offset;
          const Indices tap_index = splat<int32_t>(&tap->index);
          Vector<float> seen;
          for (size_t v = 0; v < block_vectors; ++v) {
            const Vector<float> cell =
                load_every<Stride>(reinterpret_cast<const float*>(cells + Stride * offsets[v]));
            winner[v] = xsimd::select(xsimd::batch_bool_cast<int32_t>(best[v] < cell), tap_index, winner[v]);
            best[v] = larger(best[v], cell);
            seen = v == 0 ? cell : seen + cell;
          }
          probe += seen;
        } while (++tap != end);
        std::byte* indices = rule.indices + (out - pooling.out);
        for (size_t v = 0; v < block_vectors; ++v) {
          probe |= xsimd::bitwise_cast(best[v] == floor);
          store_vector(out + offsets[v], best[v]);
          store_vector(indices + offsets[v], winner[v] + ramp(cell_step) +
                                                 int32_t(index + offsets[v] / width_of<float> * cell_step));
        }
      });
  return xsimd::all(probe == probe);
}

bool try_usual_rule(const Pooling& pooling, const Picking& rule, const Alike& alike) {
  constexpr ptrdiff_t bytes = width_of<float>;
  const auto& [count, step] = alike.cells;
  const auto& [depth, height, width] = alike.taps;
  const ptrdiff_t taps = depth.length * height.length * width.length;
  if (count < lanes<float> || step[Out] != bytes || (step[In] != bytes && step[In] != 2 * bytes) ||
      taps == 0 || taps > TapList::capacity)
    return false;
  TapList list;
  each_tap(alike.taps, pooling.in, 0, [&](const std::byte* tap, ptrdiff_t index) {
    list.taps[list.count++] = {int32_t(tap - pooling.in), int32_t(index)};
  });
  return (step[In] == bytes ? pick_largest<1> : pick_largest<2>)(pooling, rule, alike, list);
}

}  // namespace

void pick(const Pooling& pooling, const Picking& picking) {
  const DType dtype = pooling.dtype;
  const auto kernel = dtype == DType::Float32   ? pick_by_rule<float>
                      : dtype == DType::Float64 ? pick_by_rule<double>
                      : dtype == DType::Int32   ? pick_by_rule<int32_t>
                                                : pick_by_rule<int64_t>;
  const bool is_usual =
      dtype == DType::Float32 && !picking.smallest && !picking.last_of_equals && picking.indices != nullptr;
  each_alike(pooling, picking.numbering, {}, [&](const Alike& alike) {
    if (is_usual && try_usual_rule(pooling, picking, alike)) return;
    deal_to_lanes(alike, vector_bytes / byte_width(dtype),
                  [&](const Alike& dealt) { kernel(pooling, picking, dealt); });
  });
}

}  // namespace opscope::kernels
