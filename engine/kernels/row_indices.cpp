#include "kernels/row_indices.hpp"

#include "kernels/simd.hpp"

namespace opscope::kernels {
namespace {

enum class Job { Gather, Scatter, Add, Larger, Smaller };

template <Job What, class T>
[[gnu::always_inline]] inline void apply(T* walk, T* cell) {
  if constexpr (What == Job::Gather)
    write(walk, read<T>(cell));
  else if constexpr (What == Job::Scatter)
    write(cell, read<T>(walk));
  else if constexpr (What == Job::Add)
    *cell += *walk;
  else
    *cell = (What == Job::Larger ? larger<Vector<T>> : smaller<Vector<T>>)(splat<T>(cell), splat<T>(walk))
                .first();
}

/// Unsigned indices, so that a negative one is too large.
template <Job What, bool Across, class T, class Index>
ptrdiff_t run_rows(const IndexedRows& cells) {
  constexpr ptrdiff_t unrolled = 2 * lanes<T>;
  const auto* const first = reinterpret_cast<const Index*>(cells.indices);
  const Index* indices = first;
  T* walk = reinterpret_cast<T*>(cells.walk);
  const Index length = cells.axis_length;
  const ptrdiff_t step = Across ? cells.axis_step : width_of<T>;
  const ptrdiff_t row_cells = Across ? cells.columns : cells.count;
  Backlog backlog = cells.backlog;
  do {
    std::byte* column = cells.matrix;
    const auto one = [&](ptrdiff_t i) {
      if (indices[i] >= length) [[unlikely]]
        return false;
      apply<What>(walk + i, reinterpret_cast<T*>(column + ptrdiff_t(indices[i]) * step) + (Across ? i : 0));
      return true;
    };
    const auto skip = [&](ptrdiff_t count) {
      indices += count;
      walk += count;
      if constexpr (Across) column += count * width_of<T>;
    };
    const Index* const end = indices + row_cells;
    for (const Index* const whole = end - row_cells % unrolled; indices != whole; skip(unrolled)) {
      if constexpr (What >= Job::Larger) {
        const Vector<T> sum = load<T>(walk) + load<T>(walk + lanes<T>);
        if (xsimd::any(sum != sum)) return indices - first;
      }
      for (ptrdiff_t i = 0; i < unrolled; ++i) {
        if (!one(i)) return indices - first + i;
      }
      if (What != Job::Gather && !Across && backlog.left >= 2 * vector_bytes) {
        for (const ptrdiff_t at : {ptrdiff_t{0}, vector_bytes})
          store_vector(backlog.to + at, load<T>(backlog.from + at));
        backlog.skip(2 * vector_bytes);
      }
    }
    for (; indices != end; skip(1)) {
      if ((What >= Job::Larger && *walk != *walk) || !one(0)) return indices - first;
    }
  } while (Across && indices != first + cells.count);
  // After an early return those bytes are copied again, which is harmless: no update has reached them.
  cells.backlog = backlog;
  return cells.count;
}

template <Job What, class Narrow, class Wide, class Index>
RowKernels kernels_for(DType dtype) {
  if (byte_width(dtype) == 8) return {run_rows<What, false, Wide, Index>};
  if constexpr (What < Job::Larger)
    return {run_rows<What, false, Narrow, Index>, run_rows<What, true, Narrow, Index>};
  return {run_rows<What, false, Narrow, Index>};
}

template <Job What, class Narrow, class Wide>
RowKernels kernels_for(DType dtype, DType index_dtype) {
  if (byte_width(dtype) < 4 || !contains(dtypes::indices, index_dtype)) return {};
  return index_dtype == DType::Int32 ? kernels_for<What, Narrow, Wide, uint32_t>(dtype)
                                     : kernels_for<What, Narrow, Wide, uint64_t>(dtype);
}

}  // namespace

RowKernels row_gather(DType dtype, DType index_dtype) {
  return kernels_for<Job::Gather, uint32_t, uint64_t>(dtype, index_dtype);
}

RowKernels row_scatter(DType dtype, DType index_dtype) {
  return kernels_for<Job::Scatter, uint32_t, uint64_t>(dtype, index_dtype);
}

RowKernels row_combine(DType dtype, DType index_dtype, const Combination& how) {
  using enum Combination::Kind;
  if (!is_float(dtype) || how.kind == Multiply) return {};
  if (how.kind == Add) return kernels_for<Job::Add, float, double>(dtype, index_dtype);
  if (how.nan_leaves || dtype != DType::Float32) return {};
  return how.kind == Larger ? kernels_for<Job::Larger, float, float>(dtype, index_dtype)
                            : kernels_for<Job::Smaller, float, float>(dtype, index_dtype);
}

}  // namespace opscope::kernels
