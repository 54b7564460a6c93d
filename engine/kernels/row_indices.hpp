#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/backlog.hpp"
#include "kernels/combine.hpp"

namespace opscope::kernels {

/// Adjacent cells of a walk, whose adjacent indices all point into one matrix with contiguous rows. That is
/// the commonest gather and scatter, and one loop that checks and uses each index is up to twice as fast as
/// going through offsets.
struct IndexedRows {
  std::byte* walk;
  std::byte* matrix;
  const std::byte* indices;
  ptrdiff_t count;
  /// Of the indexed axis; the step is in bytes.
  uint32_t axis_length;
  ptrdiff_t axis_step;
  /// Where the indices choose rows, the cells go through this many columns again and again.
  ptrdiff_t columns;
  /// A scatter along a row works some of it off on the way, while memory would be idle.
  Backlog& backlog;
};

/// Works from the first cell on and returns how many it did. It stops at an index outside its axis, and a
/// maximum or minimum stops before an update that is NaN.
using RowKernel = ptrdiff_t (*)(const IndexedRows&);

/// Null for dtypes that have no such kernel.
struct RowKernels {
  /// The indices choose cells of one row.
  RowKernel along = nullptr;
  /// The indices choose rows.
  RowKernel across = nullptr;
};

RowKernels row_gather(DType dtype, DType index_dtype);
RowKernels row_scatter(DType dtype, DType index_dtype);
RowKernels row_combine(DType dtype, DType index_dtype, const Combination& how);

}  // namespace opscope::kernels
