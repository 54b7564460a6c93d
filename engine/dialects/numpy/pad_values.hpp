#pragma once

#include "dialects/numpy/conventions.hpp"

// The pad modes whose cells are computed, not copied. Each extends one axis.
namespace opscope::numpy {

enum class Statistic : uint8_t { Maximum, Minimum, Mean, Median };

/// One slice that holds a statistic of `x` along the axis, in x's dtype.
Ref statistic_along(Ref x, int64_t axis, Statistic statistic);
/// `width` cells that lead from `end` towards the slice `edge`, and stop one step short of it.
Ref ramp_towards(const Args& args, Ref edge, int64_t axis, int64_t width, const Scalar& end);
/// Mirrors through the edge's value as well as its position: 1 2 4 becomes -2 0 1 2 4.
Ref reflect_odd(Ref x, int64_t axis, int64_t before, int64_t after, bool repeats_edge, bool period_by_period);

}  // namespace opscope::numpy
