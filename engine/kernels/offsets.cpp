#include "kernels/offsets.hpp"

#include <algorithm>

#include "kernels/convert.hpp"
#include "kernels/simd.hpp"

namespace opscope::kernels {
namespace {

template <class Index>
[[gnu::noinline]] bool add_adjacent(int32_t* to, const int32_t* base, const Index* indices,
                                    const IndexRun& run, ptrdiff_t count) {
  // Unsigned, so that an index out of range overflows harmlessly, and a negative one is too large.
  using Unsigned = Vector<uint32_t>;
  const auto length = uint32_t(run.axis_length);
  const Unsigned wrap(run.wraps ? length : 0);
  const Unsigned step(uint32_t(run.axis_step));
  Unsigned largest(0);
  const ptrdiff_t whole = count & -lanes<int32_t>;
  for (ptrdiff_t i = 0; i != whole; i += lanes<int32_t>) {
    Unsigned index = load<uint32_t>(indices + i);
    Unsigned too_wide(0);
    if constexpr (sizeof(Index) == 8) {
      const Unsigned next = load<uint32_t>(indices + i + 2);
      const Unsigned upper_half = lanes_from<1, 2>(index, next);
      index = lanes_from<0, 2>(index, next);
      too_wide = xsimd::bitwise_cast(
          upper_half != xsimd::bitwise_cast<uint32_t>(xsimd::bitwise_cast<int32_t>(index) >> 31));
    }
    index = xsimd::min(index, index + wrap);
    largest = xsimd::max(largest, index | too_wide);
    store_vector(to + i, load<uint32_t>(base + i) + product_of(index, step));
  }
  for (ptrdiff_t i = whole; i < count; ++i) {
    const int64_t index = int64_t{indices[i]} + (run.wraps && indices[i] < 0 ? run.axis_length : 0);
    if (index < 0 || index >= run.axis_length) return false;
    to[i] = base[i] + int32_t(index * run.axis_step);
  }
  return xsimd::all(largest < Unsigned(length));
}

}  // namespace

bool add_offsets(int32_t* to, const int32_t* base, const IndexRun& run, ptrdiff_t count) {
  if (run.axis_length > INT32_MAX) return false;
  if (run.dtype == DType::Int32 && run.step == 4)
    return add_adjacent(to, base, reinterpret_cast<const int32_t*>(run.data), run, count);
  if (run.dtype == DType::Int64 && run.step == 8)
    return add_adjacent(to, base, reinterpret_cast<const int64_t*>(run.data), run, count);
  std::array<int64_t, wide_block> block;
  for (ptrdiff_t start = 0; start < count; start += wide_block) {
    const ptrdiff_t part = std::min(wide_block, count - start);
    widen(block.data(), run.dtype, run.data + start * run.step, run.step, part);
    if (!add_adjacent(to + start, base + start, block.data(), run, part)) return false;
  }
  return true;
}

}  // namespace opscope::kernels
