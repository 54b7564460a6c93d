#include "kernels/pool_pass.hpp"

namespace opscope::kernels {
namespace {

// Van Herk's method. Windows that all contain the position before a pivot are each a suffix of the cells
// before the pivot, then a prefix of those from it on. One walk backwards and one forwards yields them all:
//
//     cells    a b c d | e f g
//     windows  abcd   bcd+e   cd+ef   d+efg
//
// Nothing is subtracted, so sums lose no accuracy.

/// One axis of `running_bytes` of channels. Positions and lengths are in bytes.
struct Strip {
  std::byte* out;
  const std::byte* in;
  /// Room for a window's length of suffixes.
  std::byte* suffixes;
  /// From one cell to the next, in the input and in the output.
  ptrdiff_t pitch;
  ptrdiff_t length;
  ptrdiff_t size;
  ptrdiff_t stride;
  /// Where the first window ends, and the last.
  ptrdiff_t first_end;
  ptrdiff_t last_end;
};

template <class F>
bool fold_strip(const Pass& pass, const Strip& strip) {
  using T = typename F::T;
  using Vectors = std::array<Vector<T>, running_bytes / vector_bytes>;
  F fold(pass, pass.divisor);
  const std::byte* const in = strip.in;
  const ptrdiff_t pitch = strip.pitch;
  // As unsigned, a position before the input is past it too.
  const auto is_inside = [length = size_t(strip.length)](ptrdiff_t position) {
    return size_t(position) < length;
  };
  std::byte* out = strip.out;
  ptrdiff_t window_end = strip.first_end;
  Vectors running;
  for (ptrdiff_t pivot = window_end; pivot - strip.size < strip.last_end; pivot += strip.size) {
    std::byte* suffix = strip.suffixes;
    for (auto& vector : running) vector = fold.start;
    for (ptrdiff_t position = pivot, first = pivot - strip.size; position != first; suffix += running_bytes) {
      if (is_inside(position -= pitch)) {
        Vectors cells;
        for (size_t v = 0; v < cells.size(); ++v) {
          cells[v] = load<T>(in + position + v * vector_bytes);
          running[v] = fold(cells[v], running[v]);
        }
        fold.watch(cells);
      }
      for (size_t v = 0; v < running.size(); ++v) store_vector(suffix + v * vector_bytes, running[v]);
    }
    for (auto& vector : running) vector = fold.start;
    const ptrdiff_t stride = strip.stride;
    for (ptrdiff_t position = pivot, end = std::min(pivot + strip.size, strip.last_end + pitch);
         position < end; position += pitch) {
      suffix -= running_bytes;
      if (position == window_end) {
        Vectors folded;
        for (size_t v = 0; v < folded.size(); ++v)
          folded[v] = fold(load<T>(suffix + v * vector_bytes), running[v]);
        fold.finish(folded);
        for (size_t v = 0; v < folded.size(); ++v) store_vector(out + v * vector_bytes, folded[v]);
        out += pitch;
        window_end += stride;
      }
      if (!is_inside(position)) continue;
      for (size_t v = 0; v < running.size(); ++v)
        running[v] = fold(running[v], load<T>(in + position + v * vector_bytes));
    }
  }
  return fold.met_only_finite();
}

}  // namespace

bool pool_running(const Pass& pass, Scratch& scratch) {
  const auto kernel = with_folding(pass.dtype, pass.fold, []<class F>(F*) { return &fold_strip<F>; });
  const Slide& slide = pass.columns();
  const ptrdiff_t pitch = pass.channels * byte_width(pass.dtype);
  const ptrdiff_t first_end = (slide.origin + slide.size) * pitch;
  Strip strip{nullptr,
              nullptr,
              scratch.take<std::byte>(slide.size * running_bytes),
              pitch,
              slide.length * pitch,
              slide.size * pitch,
              slide.stride * pitch,
              first_end,
              first_end + (slide.count - 1) * slide.stride * pitch};
  bool finite = true;
  for (ptrdiff_t plane = 0; plane < pass.planes; ++plane) {
    cover(pitch, running_bytes, [&](ptrdiff_t first) {
      strip.out = pass.out + plane * slide.count * pitch + first;
      strip.in = pass.in + plane * strip.length + first;
      finite &= kernel(pass, strip);
    });
  }
  return finite;
}

}  // namespace opscope::kernels
