#pragma once

#include <optional>

#include "kernels/scratch.hpp"
#include "kernels/slide.hpp"

namespace opscope::kernels {

enum class Fold : uint8_t {
  /// Of floats only.
  Sum,
  /// The first of the largest cells. NaN is not handled, only reported.
  Largest,
  /// Likewise the last, of float32 only. It differs in the sign of a zero.
  LastLargest,
  LargestSkippingNan,
  LargestOrNan,
};

/// What a sum is divided by.
struct Division {
  /// Not 0. Left out, it is the number of cells that the window counts.
  std::optional<double> by = 1;
  /// The mean of no cells.
  double empty = 0;
};

struct PoolScratch {
  /// What one pass leaves for the next.
  std::array<Scratch, 2> between;
  /// The input, without its NaNs and with planes as channels.
  Scratch numbers;
  Scratch transposed;
  Scratch kernel;
};

/// Pools an axis or two at a time. False if the input holds a NaN that the fold does not handle; the output
/// is then meaningless.
bool pool(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch);

}  // namespace opscope::kernels
