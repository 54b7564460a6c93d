#include "kernels/combine.hpp"

#include "kernels/convert.hpp"
#include "kernels/squares.hpp"
#include "tensor/ints.hpp"

namespace opscope::kernels {
namespace {

using Kind = Combination::Kind;

/// Works on vectors even for one element: a vector comparison needs no branch, which random data would
/// defeat.
template <Kind How, class T>
Vector<T> combined(Vector<T> old, Vector<T> update) {
  if constexpr (How == Kind::Add)
    return old + update;
  else if constexpr (How == Kind::Multiply)
    return old * update;
  else
    return How == Kind::Larger ? larger(old, update) : smaller(old, update);
}

/// Slices of adjacent floats, which fill a vector.
template <class T>
void add_slices(const Transfer& transfer) {
  constexpr ptrdiff_t slices_ahead = 4;
  auto [walk, walk_step, indexed, offsets, count, slice] = transfer;
  const ptrdiff_t last = slice.length * width_of<T> - vector_bytes;
  for (const int32_t* const end = offsets + count; offsets != end; ++offsets, walk += walk_step) {
    std::byte* to = indexed + *offsets;
    const std::byte* from = walk;
    const ptrdiff_t ahead = end - offsets > slices_ahead ? offsets[slices_ahead] - *offsets : 0;
    const auto sum = [&](ptrdiff_t at) { return load<T>(to + at) + load<T>(from + at); };
    // The last vector overlaps the one before, so it is summed before either is written.
    const Vector<T> last_sum = sum(last);
    std::byte* const last_cells = to + last;
    for (; last_cells - to > 3 * vector_bytes; to += 4 * vector_bytes, from += 4 * vector_bytes) {
      prefetch(to + ahead);
      for (ptrdiff_t v = 0; v < 4; ++v) store_vector(to + v * vector_bytes, sum(v * vector_bytes));
    }
    for (; to < last_cells; to += vector_bytes, from += vector_bytes) store_vector(to, sum(0));
    prefetch(last_cells + ahead);
    store_vector(last_cells, last_sum);
  }
}

template <Kind How, class T>
void combine_slices(const Combination& how, const Transfer& transfer) {
  constexpr bool minds_nan = std::is_floating_point_v<T> && How >= Kind::Larger;
  const auto element = [&](const std::byte* from, std::byte* to) {
    const T old = read<T>(to);
    const T update = read<T>(from);
    if constexpr (How == Kind::Add)
      write(to, T(old + update));
    else
      write(to, combined<How, T>(Vector<T>(old), Vector<T>(update)).first());
    if constexpr (minds_nan) {
      // A sum finds NaN on either side.
      if (const T sum = old + update; sum == sum) return;
      stay_a_branch();
      if ((how.nan_enters && update != update) || (how.nan_leaves && old != old)) write(to, update);
    }
  };
  const auto [walk, walk_step, indexed, offsets, count, slice] = transfer;
  // The commonest scatter gets unrolled loops, and the rarest no vectors.
  constexpr bool unrolls = How == Kind::Add && std::is_floating_point_v<T>;
  if (How == Kind::Multiply || slice.length < lanes<T> || slice.step[0] != width_of<T> ||
      slice.step[1] != width_of<T>) {
    const auto add = [](std::byte* to, Vector<float> update) { store_vector(to, load<float>(to) + update); };
    return each_element<unrolls>(unrolls && sizeof(T) == 4 ? each_square<false>(transfer, add) : transfer,
                                 element);
  }
  if constexpr (unrolls) return add_slices<T>(transfer);

  for (ptrdiff_t i = 0; i < count; ++i) {
    std::byte* to = indexed + offsets[i];
    const std::byte* from = walk + i * walk_step;
    const std::byte* const end = from + slice.length * width_of<T>;
    for (; end - from >= vector_bytes; to += vector_bytes, from += vector_bytes) {
      const Vector<T> old = load<T>(to);
      const Vector<T> update = load<T>(from);
      if constexpr (minds_nan) {
        if (xsimd::any(old + update != old + update)) break;
      }
      store_vector(to, combined<How, T>(old, update));
    }
    for (; from != end; to += width_of<T>, from += width_of<T>) element(from, to);
  }
}

using Kernels = std::array<void (*)(const Combination&, const Transfer&), 4>;

/// By kind. Integers add and multiply as `Wrapping`, their unsigned twin.
template <class T, class Wrapping = T>
constexpr Kernels kernels_of{combine_slices<Kind::Add, Wrapping>, combine_slices<Kind::Multiply, Wrapping>,
                             combine_slices<Kind::Larger, T>, combine_slices<Kind::Smaller, T>};

/// The other dtypes, an element at a time through a wide type.
template <class Wide>
void combine_widened(DType dtype, const Combination& how, const Transfer& transfer) {
  const bool orders_unsigned = dtype == DType::UInt64 && how.kind >= Kind::Larger;
  for (ptrdiff_t i = 0; i < transfer.count; ++i) {
    for (ptrdiff_t j = 0; j < transfer.slice.length; ++j) {
      std::byte* to = transfer.indexed + transfer.offsets[i] + j * transfer.slice.step[1];
      std::array<Wide, 2> pair;
      widen(&pair[0], dtype, to, 0, 1);
      widen(&pair[1], dtype, transfer.walk + i * transfer.walk_step + j * transfer.slice.step[0], 0, 1);
      Combination wide = how;
      // Between two uint64 whose top bits differ, signed order is the wrong way round.
      if (orders_unsigned && (pair[0] < 0) != (pair[1] < 0))
        wide.kind = how.kind == Kind::Larger ? Kind::Smaller : Kind::Larger;
      auto* bytes = reinterpret_cast<std::byte*>(pair.data());
      const int32_t offset = 0;
      combine(is_float(dtype) ? DType::Float64 : DType::Int64, wide,
              {bytes + sizeof(Wide), 0, bytes, &offset, 1, {1, {}}});
      narrow(dtype, to, 0, pair.data(), 1);
    }
  }
}

template <class Wide>
void divide_widened(DType dtype, std::byte* sums, const int32_t* counts, ptrdiff_t size) {
  const int width = byte_width(dtype);
  std::array<Wide, wide_block> block;
  for (ptrdiff_t start = 0; start < size; start += wide_block) {
    const ptrdiff_t part = std::min(wide_block, size - start);
    widen(block.data(), dtype, sums + start * width, width, part);
    for (ptrdiff_t i = 0; i < part; ++i) {
      const int32_t count = std::max(counts[start + i], 1);
      if constexpr (std::is_integral_v<Wide>)
        block[i] = floor_div(block[i], count);
      else
        block[i] /= count;
    }
    narrow(dtype, sums + start * width, width, block.data(), part);
  }
}

}  // namespace

void divide_sums(DType dtype, std::byte* sums, const int32_t* counts, ptrdiff_t size) {
  (is_float(dtype) ? divide_widened<double> : divide_widened<int64_t>)(dtype, sums, counts, size);
}

void combine(DType dtype, const Combination& how, const Transfer& transfer) {
  if (dtype == DType::Float32)
    kernels_of<float>[size_t(how.kind)](how, transfer);
  else if (dtype == DType::Float64)
    kernels_of<double>[size_t(how.kind)](how, transfer);
  else if (dtype == DType::Int32)
    kernels_of<int32_t, uint32_t>[size_t(how.kind)](how, transfer);
  else if (dtype == DType::Int64)
    kernels_of<int64_t, uint64_t>[size_t(how.kind)](how, transfer);
  else if (is_float(dtype))
    combine_widened<double>(dtype, how, transfer);
  else
    combine_widened<int64_t>(dtype, how, transfer);
}

}  // namespace opscope::kernels
