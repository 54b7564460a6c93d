#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <xsimd/xsimd.hpp>

// Kernels are written for 128-bit vectors, which is all that WebAssembly has. The native build uses the same
// width, so it runs the same tiles and tails and rounds in the same order.
namespace opscope::kernels {

inline constexpr ptrdiff_t vector_bytes = 16;
template <class T>
inline constexpr ptrdiff_t width_of = sizeof(T);
template <class T>
inline constexpr ptrdiff_t lanes = vector_bytes / width_of<T>;
template <class T>
using Vector = xsimd::make_sized_batch_t<T, lanes<T>>;
/// The integer that is as wide as T.
template <class T>
using Word = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;

template <class T>
T read(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void write(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// It may reach past the elements that are wanted: see `Storage::slack`.
template <class T>
Vector<T> load(const void* from) {
  return Vector<T>::load_unaligned(static_cast<const T*>(from));
}

/// WebAssembly has no prefetch, but a load that nothing waits for does as well.
[[gnu::always_inline]] inline void prefetch(const std::byte* from) {
  static_cast<void>(*static_cast<const volatile std::byte*>(from));
}

template <class T>
Vector<T> splat(const void* from) {
  return Vector<T>(read<T>(from));
}

/// The vector of lane(0), lane(1), ...
template <class T, class Lane>
[[gnu::always_inline]] inline Vector<T> from_lanes(Lane lane) {
  if constexpr (lanes<T> == 4)
    return {lane(0), lane(1), lane(2), lane(3)};
  else
    return {lane(0), lane(1)};
}

/// `count` elements that are `step` bytes apart. Any further lanes repeat the first.
template <class T>
Vector<T> load_spaced(const void* from, ptrdiff_t step, ptrdiff_t count = lanes<T>) {
  return from_lanes<T>(
      [&](ptrdiff_t i) { return read<T>(static_cast<const std::byte*>(from) + (i < count ? i * step : 0)); });
}

template <class T, class Arch>
void store_vector(void* to, xsimd::batch<T, Arch> value) {
  value.store_unaligned(static_cast<T*>(to));
}

/// The first `count` lanes, or all if there are no more than that. `count` is positive.
template <class T, class Arch>
void store_first(void* to, xsimd::batch<T, Arch> value, ptrdiff_t count) {
  if (count >= lanes<T>) return store_vector(to, value);
  std::array<T, lanes<T>> lane;
  value.store_unaligned(lane.data());
  for (ptrdiff_t i = 0; i < lanes<T> - 1; ++i) {
    if (i == 0 || i < count) write(static_cast<T*>(to) + i, lane[i]);
  }
}

/// Lanes First, First + Step, ... of `low` followed by `high`.
template <int First, int Step, class T, class Arch>
xsimd::batch<T, Arch> lanes_from(xsimd::batch<T, Arch> low, xsimd::batch<T, Arch> high) {
  using Real = std::conditional_t<sizeof(T) == 8, double, float>;
  struct Order {
    static constexpr size_t get(size_t lane, size_t /*lanes*/) { return First + lane * Step; }
  };
  constexpr auto order = xsimd::make_batch_constant<std::make_unsigned_t<Word<T>>, Order, Arch>();
  return xsimd::bitwise_cast<T>(
      xsimd::shuffle(xsimd::bitwise_cast<Real>(low), xsimd::bitwise_cast<Real>(high), order));
}

/// Every element, or every second.
template <int Stride, class T>
Vector<T> load_every(const T* from) {
  if constexpr (Stride == 1)
    return load<T>(from);
  else
    return lanes_from<0, 2>(load<T>(from), load<T>(from + lanes<T>));
}

/// Wraps. xsimd multiplies integers a lane at a time in WebAssembly, so this asks the compiler.
inline Vector<uint32_t> product_of(Vector<uint32_t> a, Vector<uint32_t> b) {
  using Lanes [[gnu::vector_size(vector_bytes)]] = uint32_t;
  return Vector<uint32_t>::register_type(Lanes(a.data) * Lanes(b.data));
}

/// 0, step, 2 * step, ...
template <class T>
Vector<T> ramp(T step) {
  return from_lanes<T>([&](ptrdiff_t i) { return T(T(i) * step); });
}

/// All bits set in the first `count` lanes, for a count from 0 to all. A comparison would give the same, but
/// the compiler moves that into the loop that uses it.
template <class T>
Vector<T> first_lanes(ptrdiff_t count) {
  alignas(vector_bytes) static constexpr std::array<int64_t, 4> edge{-1, -1, 0, 0};
  return load<T>(reinterpret_cast<const std::byte*>(edge.data()) + vector_bytes - count * width_of<T>);
}

/// Keeps a branch a branch, where the compiler would do its work every time and then choose a result.
[[gnu::always_inline]] inline void stay_a_branch() { asm volatile(""); }

/// In a fixed order, unlike xsimd's, so that every target rounds alike.
template <class T, class Arch>
T sum_of_lanes(xsimd::batch<T, Arch> value) {
  if constexpr (lanes<T> == 4) value += lanes_from<2, 1>(value, value);
  return (value + lanes_from<1, 1>(value, value)).first();
}

/// `a < b ? b : a`, so a tie or a NaN on either side gives `a`. That is one instruction on x86-64 and in
/// WebAssembly; other targets define their maximum differently.
template <class V>
V larger(V a, V b) {
#if XSIMD_WITH_WASM || XSIMD_WITH_SSE2
  return xsimd::max(a, b);
#else
  return xsimd::select(a < b, b, a);
#endif
}

/// `b < a ? b : a`, likewise.
template <class V>
V smaller(V a, V b) {
#if XSIMD_WITH_WASM || XSIMD_WITH_SSE2
  return xsimd::min(a, b);
#else
  return xsimd::select(b < a, b, a);
#endif
}

template <class T>
using Square = std::array<Vector<T>, lanes<T>>;

/// Interleaving the two halves of the rows once for each bit of a lane number swaps rows and lanes.
template <class T>
[[gnu::always_inline]] inline void transpose(Square<T>& rows) {
  constexpr ptrdiff_t half = lanes<T> / 2;
  for (ptrdiff_t bit = 1; bit < lanes<T>; bit *= 2) {
    const Square<T> before = rows;
    for (ptrdiff_t i = 0; i < half; ++i) {
      rows[2 * i] = xsimd::zip_lo(before[i], before[i + half]);
      rows[2 * i + 1] = xsimd::zip_hi(before[i], before[i + half]);
    }
  }
}

/// Lane i is the `fold` of the lanes of row i, taken in no particular order.
template <class T, class Fold>
[[gnu::always_inline]] inline Vector<T> fold_rows(const Square<T>& rows, const Fold& fold) {
  const auto halves = [&](Vector<T> a, Vector<T> b) {
    return fold(xsimd::zip_lo(a, b), xsimd::zip_hi(a, b));
  };
  if constexpr (lanes<T> == 4)
    return halves(halves(rows[0], rows[2]), halves(rows[1], rows[3]));
  else
    return halves(rows[0], rows[1]);
}

/// Covers [0, count) with pieces of `size`, which is at most `count`. The last piece overlaps the one before
/// it, which spares a scalar tail wherever doing a cell twice does no harm.
template <class Visit>
[[gnu::always_inline]] inline void cover(ptrdiff_t count, ptrdiff_t size, Visit visit) {
  const ptrdiff_t last = count - size;
  ptrdiff_t start = 0;
  do {
    // The inner loop steps evenly, so its addresses are additions.
    if (start > last) start = last;
    do visit(start);
    while ((start += size) <= last);
  } while (start < count);
}

}  // namespace opscope::kernels
