#include "kernels/row_indices.hpp"

#include "kernels/simd.hpp"

namespace opscope::kernels {
namespace {

enum class Job { Gather, Scatter, Add, Larger, Smaller };

/// Unsigned indices, so that a negative one is too large.
template <Job What, class T, class Index>
ptrdiff_t run_row(const IndexedRow& cells) {
  constexpr ptrdiff_t unrolled = 8;
  const auto* indices = reinterpret_cast<const Index*>(cells.indices);
  T* walk = reinterpret_cast<T*>(cells.walk);
  T* const row = reinterpret_cast<T*>(cells.row);
  const Index length = cells.row_length;
  const Index* const first = indices;
  const auto one = [&](ptrdiff_t i) {
    if (indices[i] >= length) [[unlikely]]
      return false;
    T* cell = row + size_t(indices[i]);
    if constexpr (What == Job::Gather)
      write(walk + i, read<T>(cell));
    else if constexpr (What == Job::Scatter)
      write(cell, read<T>(walk + i));
    else if constexpr (What == Job::Add)
      *cell += walk[i];
    else
      *cell =
          (What == Job::Larger ? larger<Vector<T>> : smaller<Vector<T>>)(splat<T>(cell), splat<T>(walk + i))
              .first();
    return true;
  };
  for (const Index* end = first + cells.count / unrolled * unrolled; indices != end;
       indices += unrolled, walk += unrolled) {
    if constexpr (What >= Job::Larger) {
      Vector<T> sum = load<T>(walk);
      for (ptrdiff_t i = lanes<T>; i < unrolled; i += lanes<T>) sum += load<T>(walk + i);
      if (xsimd::any(sum != sum)) return indices - first;
    }
    for (ptrdiff_t i = 0; i < unrolled; ++i) {
      if (!one(i)) return indices - first + i;
    }
  }
  for (; indices != first + cells.count && (What < Job::Larger || *walk == *walk) && one(0); ++indices)
    ++walk;
  return indices - first;
}

template <Job What, class Narrow, class Wide>
RowKernel kernel_for(DType dtype, DType index_dtype) {
  if (byte_width(dtype) < 4 || !contains(dtypes::indices, index_dtype)) return nullptr;
  if (index_dtype == DType::Int32)
    return byte_width(dtype) == 4 ? run_row<What, Narrow, uint32_t> : run_row<What, Wide, uint32_t>;
  return byte_width(dtype) == 4 ? run_row<What, Narrow, uint64_t> : run_row<What, Wide, uint64_t>;
}

}  // namespace

RowKernel row_gather(DType dtype, DType index_dtype) {
  return kernel_for<Job::Gather, uint32_t, uint64_t>(dtype, index_dtype);
}

RowKernel row_scatter(DType dtype, DType index_dtype) {
  return kernel_for<Job::Scatter, uint32_t, uint64_t>(dtype, index_dtype);
}

RowKernel row_combine(DType dtype, DType index_dtype, const Combination& how) {
  using enum Combination::Kind;
  if (!is_float(dtype) || how.kind == Multiply) return nullptr;
  if (how.kind == Add) return kernel_for<Job::Add, float, double>(dtype, index_dtype);
  if (how.nan_leaves || dtype != DType::Float32) return nullptr;
  return (how.kind == Larger ? kernel_for<Job::Larger, float, float>
                             : kernel_for<Job::Smaller, float, float>)(dtype, index_dtype);
}

}  // namespace opscope::kernels
