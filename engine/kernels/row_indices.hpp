#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/combine.hpp"

namespace opscope::kernels {

/// Adjacent cells of a walk, whose adjacent indices all point into one contiguous row. That is the commonest
/// gather and scatter, and one loop that checks and uses each index is twice as fast as going through
/// offsets.
struct IndexedRow {
  std::byte* walk;
  std::byte* row;
  const std::byte* indices;
  ptrdiff_t count;
  uint32_t row_length;
};

/// Works from the first cell on and returns how many it did. It stops at an index outside [0, row_length),
/// and a maximum or minimum stops before an update that is NaN.
using RowKernel = ptrdiff_t (*)(const IndexedRow&);

// These give null for dtypes that have no such kernel.
RowKernel row_gather(DType dtype, DType index_dtype);
RowKernel row_scatter(DType dtype, DType index_dtype);
RowKernel row_combine(DType dtype, DType index_dtype, const Combination& how);

}  // namespace opscope::kernels
