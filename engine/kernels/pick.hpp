#pragma once

#include <optional>

#include "kernels/alike.hpp"

namespace opscope::kernels {

/// How a window's winner is chosen and numbered.
struct Picking {
  bool smallest;
  bool last_of_equals;
  /// Whether a NaN replaces the best so far, and whether a number replaces a best that is NaN.
  bool nan_enters;
  bool nan_leaves;
  /// `Pooling::start` is only what a window without a winner yields; a cell need not beat it.
  bool first_cell_wins;

  /// Integers as wide as the values, in the output's shape; null if they are not wanted.
  std::byte* indices;
  Numbering numbering;
  /// Left out, it is the index of the window's first cell, or -1 if it has none.
  std::optional<ptrdiff_t> no_winner;
};

/// Visits each window's cells in row-major order, which every rule on NaN and ties is defined by.
void pick(const Pooling& pooling, const Picking& picking);

}  // namespace opscope::kernels
