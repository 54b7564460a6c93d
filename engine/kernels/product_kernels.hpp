#pragma once

#include "kernels/product.hpp"

// The ways to compute a product. Each uses its argument up. All but the last take float32 or float64.
namespace opscope::kernels {

/// Whether a loop over cells moves this operand and not the other: the rows of a, or the columns of b.
inline bool moves_only(const Loop<3>& loop, Product::Operand operand) {
  return loop.step[operand] != 0 && loop.step[Product::A + Product::B - operand] == 0;
}

/// The level of the innermost such loop, or -1.
int innermost_moving_only(const Nest<3>& cells, Product::Operand operand);

/// Vectors run along the innermost loop over cells, which is adjacent in the output.
void stream_cells(Product& product);

/// Vectors run along the innermost loop over terms.
void stream_terms(Product& product);

/// The same on several rows at once. The innermost loop over cells moves only b, and the terms are
/// adjacent in both.
void stream_rows_together(Product& product);
inline constexpr ptrdiff_t rows_together = 8;

/// Tiles of four rows by one vector, read where they lie: for matrices too small to repay packing. There is
/// at most one loop over terms, and the innermost loop over cells is adjacent in the output and moves only b.
void multiply_in_place(Product& product);

/// Matrix multiplication, whose packing of the operands also permutes them.
void multiply_packed(Product& product);

/// Any dtype and any loops, through blocks of a wide type.
void multiply_widened(Product& product);

/// 8 sums, 2 vectors of b and 1 of a fill the 16 registers of x86-64 as far as V8 allows without spilling.
inline constexpr ptrdiff_t tile_rows = 4;
inline constexpr ptrdiff_t tile_vectors = 2;

/// Blocks for packing. A tile's rows of a stay in the first-level cache, and the block of b in the second.
inline constexpr ptrdiff_t most_terms = 512;
inline constexpr ptrdiff_t most_column_bytes = 768;
inline constexpr ptrdiff_t most_rows = 64;
inline constexpr ptrdiff_t most_packed_bytes = most_terms * (most_column_bytes + most_rows * sizeof(double));

}  // namespace opscope::kernels
