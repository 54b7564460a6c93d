#include "kernels/product_kernels.hpp"
#include "kernels/simd.hpp"

namespace opscope::kernels {
namespace {

using enum Product::Operand;

struct Matrices {
  std::byte* out;
  const std::byte* a;
  const std::byte* b;
  Loop<3> batch;
  Loop<3> rows;
  Loop<3> columns;
  Loop<3> terms;
};

/// One tile of every matrix in the batch.
template <class T, bool AdjacentColumns>
void multiply_tiles(const Matrices& tile) {
  auto [out, a, b, batch, rows, columns, terms] = tile;
  // Rows past the last repeat it.
  std::array<ptrdiff_t, tile_rows> a_row;
  for (ptrdiff_t r = 0; r < tile_rows; ++r) a_row[r] = std::min(r, rows.length - 1) * rows.step[A];
  for (ptrdiff_t left = batch.length; left > 0; --left) {
    std::array<Vector<T>, tile_rows> sums;
    for (ptrdiff_t r = 0; r < tile_rows; ++r) sums[r] = Vector<T>(0);
    ptrdiff_t k = 0;
    do {
      const std::byte* b_row = b + k * terms.step[B];
      const Vector<T> factors =
          AdjacentColumns ? load<T>(b_row) : load_spaced<T>(b_row, columns.step[B], columns.length);
      for (ptrdiff_t r = 0; r < tile_rows; ++r)
        sums[r] += splat<T>(a + a_row[r] + k * terms.step[A]) * factors;
    } while (++k != terms.length);
    for (ptrdiff_t r = 0; r < tile_rows; ++r)
      store_first(out + std::min(r, rows.length - 1) * rows.step[Out], sums[r], columns.length);
    out += batch.step[Out];
    a += batch.step[A];
    b += batch.step[B];
  }
}

/// The same for whole tiles of four adjacent terms, as in transforms of homogeneous coordinates.
template <class T>
void multiply_fours(const Matrices& tile) {
  auto [out, a, b, batch, rows, columns, terms] = tile;
  if (rows.length < tile_rows || columns.length < lanes<T>) return multiply_tiles<T, true>(tile);
  for (ptrdiff_t left = batch.length; left > 0; --left) {
    std::array<Vector<T>, 4> factors;
    for (ptrdiff_t k = 0; k < 4; ++k) factors[k] = load<T>(b + k * terms.step[B]);
    for (ptrdiff_t r = 0; r < tile_rows; ++r) {
      const T* row = reinterpret_cast<const T*>(a + r * rows.step[A]);
      Vector<T> sum(0);
      for (ptrdiff_t k = 0; k < 4; ++k) sum += splat<T>(row + k) * factors[k];
      store_vector(out + r * rows.step[Out], sum);
    }
    out += batch.step[Out];
    a += batch.step[A];
    b += batch.step[B];
  }
}

using Kernel = void (*)(const Matrices&);

/// Matrices that stay in the first-level cache while each of their tiles is visited.
constexpr ptrdiff_t bytes_at_once = 16384;

template <class T>
Kernel kernel_for(const Product& product) {
  const Loop<3> terms = product.terms.innermost();
  if (product.cells.innermost().step[B] != width_of<T>) return multiply_tiles<T, false>;
  return terms.step[A] == width_of<T> && terms.length == 4 ? multiply_fours<T> : multiply_tiles<T, true>;
}

}  // namespace

void multiply_in_place(Product& product) {
  const Kernel kernel = (product.dtype == DType::Float32 ? kernel_for<float> : kernel_for<double>)(product);
  const ptrdiff_t lane_count = vector_bytes / byte_width(product.dtype);
  const Loop<3> columns = product.cells.take_innermost();
  Loop<3> rows = product.cells.take(innermost_moving_only(product.cells, A));
  const Loop<3> terms = product.terms.innermost();
  const auto run = [&](const Loop<3>& batch, const Loop<3>& rows, ptrdiff_t first_row)
                       __attribute__((noinline)) {
                         const ptrdiff_t bytes = std::abs(batch.step[Out]) + std::abs(batch.step[A]) / 2 +
                                                 std::abs(batch.step[B]) / 2;
                         const ptrdiff_t at_once = bytes_at_once / (bytes + 1) + 1;
                         Cursor at(product.cells);
                         do {
                           for (ptrdiff_t first = 0; first < batch.length; first += at_once) {
                             for (ptrdiff_t row = 0; row < rows.length; row += tile_rows) {
                               for (ptrdiff_t column = 0; column < columns.length; column += lane_count) {
                                 const auto offset = [&](size_t i) {
                                   return at.offset[i] + first * batch.step[i] +
                                          (first_row + row) * rows.step[i] + column * columns.step[i];
                                 };
                                 kernel({product.out + offset(Out),
                                         product.a + offset(A),
                                         product.b + offset(B),
                                         {std::min(at_once, batch.length - first), batch.step},
                                         {rows.length - row, rows.step},
                                         {columns.length - column, columns.step},
                                         terms});
                               }
                             }
                           }
                         } while (at.advance());
                       };
  if (rows.length / tile_rows <= product.cells.innermost().length)
    return run(product.cells.take_innermost(), rows, 0);
  // A tall matrix is a batch of short ones.
  const ptrdiff_t whole = rows.length / tile_rows;
  run({whole, {tile_rows * rows.step[Out], tile_rows * rows.step[A], 0}}, {tile_rows, rows.step}, 0);
  run({1, {}}, {rows.length % tile_rows, rows.step}, whole * tile_rows);
}

}  // namespace opscope::kernels
