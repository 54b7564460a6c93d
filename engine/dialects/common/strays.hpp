#pragma once

#include "ops/indexing.hpp"

// For kernels that only add up offsets, so that an index out of range may land on another cell.
namespace opscope {

/// Whether a gather or scatter would meet an index out of range. It peeks, and is false for indices without
/// values. An index that is too low is refused at once, if the rules refuse it.
bool has_stray_index(Ref x, const Refs& indices, const Addressing& addressing);

/// Where each cell of the walk points, in elements from the start of x's storage, as an int64 tensor.
Ref unchecked_offsets(const Layout& x, const Refs& indices, const Addressing& addressing);

/// A copy of x, updated at these row-major offsets. The addressing of `op` is filled in here.
Ref scatter_flat(Ref x, Ref updates, Ref offsets, const IndexRules& rules, Scatter op = {});

}  // namespace opscope
