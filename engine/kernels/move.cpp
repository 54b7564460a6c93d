#include "kernels/move.hpp"

#include "kernels/squares.hpp"

namespace opscope::kernels {
namespace {

/// From here on the system's copy, which has wider vectors than we do, repays the cost of calling it.
constexpr ptrdiff_t long_copy_bytes = 512;
/// Source rows that a transposition keeps in the first-level cache while it uses up a line of each.
constexpr ptrdiff_t transposed_strip = 64;
/// A strip of short rows may be longer, while it has no more than this.
constexpr ptrdiff_t cached_elements = 4096;
constexpr ptrdiff_t crowded_piece_bytes = 128;
/// Enough to cover the latency of the last-level cache.
constexpr ptrdiff_t slices_ahead = 16;

template <class Visit>
void with_width(int width, Visit visit) {
  if (width == 4)
    visit(uint32_t{});
  else if (width == 8)
    visit(uint64_t{});
  else if (width == 2)
    visit(uint16_t{});
  else
    visit(uint8_t{});
}

[[gnu::always_inline]] inline void copy_bytes(std::byte* to, const std::byte* from, ptrdiff_t bytes) {
  const auto both_ends = [&]<class T>(T) {
    write(to, read<T>(from));
    write(to + bytes - sizeof(T), read<T>(from + bytes - sizeof(T)));
  };
  const auto vector = [&](ptrdiff_t at) { store_vector(to + at, load<uint8_t>(from + at)); };
  if (bytes >= long_copy_bytes) {
    std::memcpy(to, from, size_t(bytes));
  } else if (bytes >= vector_bytes) {
    const std::byte* const last = from + bytes - vector_bytes;
    for (; from + 3 * vector_bytes < last; from += 4 * vector_bytes, to += 4 * vector_bytes) {
      for (ptrdiff_t i = 0; i < 4; ++i) vector(i * vector_bytes);
    }
    for (; from < last; from += vector_bytes, to += vector_bytes) vector(0);
    vector(last - from);
  } else if (bytes >= 8) {
    both_ends(uint64_t{});
  } else if (bytes >= 4) {
    both_ends(uint32_t{});
  } else {
    for (ptrdiff_t i = 0; i < bytes; ++i) to[i] = from[i];
  }
}

Vector<uint8_t> repeated(int width, const std::byte* element) {
  Vector<uint8_t> pattern;
  with_width(width, [&]<class T>(T) { pattern = xsimd::bitwise_cast<uint8_t>(splat<T>(element)); });
  return pattern;
}

/// `bytes` is at least one vector.
[[gnu::always_inline]] inline void fill_bytes(std::byte* to, Vector<uint8_t> pattern, ptrdiff_t bytes) {
  ptrdiff_t at = 0;
  for (; at + 4 * vector_bytes < bytes; at += 4 * vector_bytes) {
    for (ptrdiff_t i = 0; i < 4; ++i) store_vector(to + at + i * vector_bytes, pattern);
  }
  for (; at + vector_bytes < bytes; at += vector_bytes) store_vector(to + at, pattern);
  store_vector(to + bytes - vector_bytes, pattern);
}

/// One loop is adjacent in `from` and the other in `to`, and both fill a vector.
template <class T>
void transpose_strip(std::byte* to, const std::byte* from, const Loop<2>& outer, const Loop<2>& inner) {
  const auto [count, step] = inner;
  const ptrdiff_t to_pitch = outer.step[0] + step[0] - width_of<T>;
  const ptrdiff_t from_pitch = outer.step[1] + step[1] - width_of<T>;
  const ptrdiff_t last = outer.length - lanes<T>;
  for (ptrdiff_t turn = 0;; turn = std::min(turn + lanes<T>, last)) {
    const std::byte* source = from + turn * outer.step[1];
    std::byte* target = to + turn * outer.step[0];
    for (ptrdiff_t left = count;;) {
      do {
        Square<T> square;
        for (ptrdiff_t k = 0; k < lanes<T>; ++k) square[k] = load<T>(source + k * from_pitch);
        transpose<T>(square);
        for (ptrdiff_t k = 0; k < lanes<T>; ++k) store_vector(target + k * to_pitch, square[k]);
        source += lanes<T> * step[1];
        target += lanes<T> * step[0];
      } while ((left -= lanes<T>) >= lanes<T>);
      if (left == 0) break;
      // The last square overlaps the one before.
      source -= (lanes<T> - left) * step[1];
      target -= (lanes<T> - left) * step[0];
      left = lanes<T>;
    }
    if (turn == last) return;
  }
}

template <class T>
void move_elements(std::byte* to, const std::byte* from, const Loop<2>& outer, const Loop<2>& inner) {
  const auto [count, step] = inner;
  for (ptrdiff_t row = 0; row < outer.length; ++row) {
    std::byte* target = to + row * outer.step[0];
    const std::byte* source = from + row * outer.step[1];
    for (ptrdiff_t i = 0; i < count; ++i) write(target + i * step[0], read<T>(source + i * step[1]));
  }
}

using Kernel = void (*)(std::byte*, const std::byte*, const Loop<2>&, const Loop<2>&);

/// Source rows that are a multiple of 1 KB apart all want the same few places in the first-level cache, so a
/// short piece of each is copied side by side first.
void transpose_crowded_strip(Kernel kernel, std::byte* to, const std::byte* from, const Loop<2>& outer,
                             const Loop<2>& inner) {
  std::array<std::byte, (transposed_strip + vector_bytes) * crowded_piece_bytes> pieces;
  const ptrdiff_t piece = crowded_piece_bytes / outer.step[1];
  cover(outer.length, piece, [&](ptrdiff_t first) {
    for (ptrdiff_t row = 0; row < inner.length; ++row)
      copy_bytes(&pieces[row * crowded_piece_bytes], from + first * outer.step[1] + row * inner.step[1],
                 crowded_piece_bytes);
    kernel(to + first * outer.step[0], pieces.data(), {piece, outer.step},
           {inner.length, {inner.step[0], crowded_piece_bytes}});
  });
}

void move_spaced(int width, std::byte* to, const std::byte* from, const Loop<2>& rows,
                 const Loop<2>& columns) {
  const bool transposes = columns.step[0] == width && rows.step[1] == width &&
                          std::min(rows.length, columns.length) * width >= vector_bytes;
  Kernel kernel = nullptr;
  with_width(width, [&]<class T>(T) {
    kernel = move_elements<T>;
    // A square of narrower elements does not fit the registers.
    if constexpr (sizeof(T) >= 4) kernel = transposes ? transpose_strip<T> : kernel;
  });
  const bool swaps = columns.length < (transposes ? 12 : 4) && rows.length > columns.length;
  const Loop<2>& outer = swaps ? columns : rows;
  const Loop<2>& inner = swaps ? rows : columns;
  const ptrdiff_t strip =
      transposes ? std::max(transposed_strip, cached_elements / outer.length) : inner.length;
  const bool is_crowded = transposes && !swaps && inner.step[1] % 1024 == 0 && inner.length > 12 &&
                          strip == transposed_strip && outer.length * width >= crowded_piece_bytes;
  for (ptrdiff_t first = 0, count = 0; first < inner.length; first += count) {
    // A short rest joins the last strip.
    count = inner.length - first - strip < vector_bytes ? inner.length - first : strip;
    std::byte* const target = to + first * inner.step[0];
    const std::byte* const source = from + first * inner.step[1];
    if (is_crowded)
      transpose_crowded_strip(kernel, target, source, outer, {count, inner.step});
    else
      kernel(target, source, outer, {count, inner.step});
  }
}

template <bool Gathers>
void copy_slices(const Transfer& transfer, ptrdiff_t bytes) {
  auto [walk, walk_step, indexed, offsets, count, slice] = transfer;
  for (const int32_t* const end = offsets + count; offsets != end; ++offsets, walk += walk_step) {
    if (Gathers && end - offsets > slices_ahead) prefetch(indexed + offsets[slices_ahead]);
    copy_bytes(Gathers ? walk : indexed + *offsets, Gathers ? indexed + *offsets : walk, bytes);
  }
}

template <bool Gathers>
void move_slices(int width, const Transfer& transfer) {
  const Loop<2>& slice = transfer.slice;
  if (slice.length > 1 && slice.step[0] == width && slice.step[1] == width)
    return copy_slices<Gathers>(transfer, slice.length * width);
  const auto square = [](std::byte* cells, Vector<float>& own) {
    if constexpr (Gathers)
      own = load<float>(cells);
    else
      store_vector(cells, own);
  };
  with_width(width, [&]<class T>(T) {
    const Transfer rest = sizeof(T) == 4 ? each_square<Gathers>(transfer, square) : transfer;
    each_element<sizeof(T) >= 4>(rest, [](std::byte* own, std::byte* other) {
      write(Gathers ? own : other, read<T>(Gathers ? other : own));
    });
  });
}

}  // namespace

void move(int width, std::byte* to, const std::byte* from, const Loop<2>& rows, const Loop<2>& columns) {
  const ptrdiff_t bytes = columns.length * width;
  const auto [count, step] = rows;
  if (columns.step[0] == width && columns.step[1] == width) {
    for (ptrdiff_t row = 0; row < count; ++row) copy_bytes(to + row * step[0], from + row * step[1], bytes);
  } else if (columns.step[0] == width && columns.step[1] == 0 && bytes >= vector_bytes) {
    for (ptrdiff_t row = 0; row < count; ++row)
      fill_bytes(to + row * step[0], repeated(width, from + row * step[1]), bytes);
  } else {
    move_spaced(width, to, from, rows, columns);
  }
}

std::byte* move_and_fill_gaps(int width, std::byte* to, const std::byte* from, const Loop<2>& rows,
                              ptrdiff_t bytes, std::byte* filled, const std::byte* fill) {
  const Vector<uint8_t> pattern = repeated(width, fill);
  const auto [count, step] = rows;
  for (ptrdiff_t row = 0; row < count; ++row) {
    std::byte* start = to + row * step[0];
    const ptrdiff_t gap = start - filled;
    // A narrow gap takes a whole vector, and the row then covers the excess.
    if (gap > 0 && gap + bytes >= vector_bytes)
      fill_bytes(filled, pattern, std::max(gap, vector_bytes));
    else if (gap > 0)
      move(width, filled, fill, {1, {}}, {gap / width, {width, 0}});
    copy_bytes(start, from + row * step[1], bytes);
    filled = start + bytes;
  }
  return filled;
}

void gather(int width, const Transfer& transfer) { move_slices<true>(width, transfer); }

void scatter(int width, const Transfer& transfer) { move_slices<false>(width, transfer); }

}  // namespace opscope::kernels
