#pragma once

#include <cstddef>

#include "tensor/dtype.hpp"

namespace opscope::kernels {

using CastRow = void (*)(std::byte* to, const std::byte* from, ptrdiff_t count);

/// A vectorised conversion of adjacent elements, for the pairs that other kernels lean on; else null.
CastRow fast_cast(DType to, DType from);
/// Clamps each value, and turns NaN into 0.
void saturate(double* values, ptrdiff_t count, double lowest, double highest);

}  // namespace opscope::kernels
