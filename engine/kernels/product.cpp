#include "kernels/product.hpp"

#include <cmath>
#include <utility>

#include "kernels/product_kernels.hpp"
#include "kernels/simd.hpp"
#include "kernels/threads.hpp"
#include "tensor/storage.hpp"

namespace opscope::kernels {
namespace {

using enum Product::Operand;

struct Choice {
  /// A rough count of CPU cycles. It only has to rank kernels whose times differ severalfold.
  double cycles;
  void (*kernel)(Product&);
};

/// What the estimates need to know of a product.
class Estimate {
 public:
  explicit Estimate(const Product& product)
      : product_(product),
        width_(byte_width(product.dtype)),
        lanes_(double(vector_bytes) / width_),
        cells_(double(product.cells.turns())),
        terms_(double(product.terms.turns())),
        along_cells_(product.cells.innermost()),
        along_terms_(product.terms.innermost()) {}

  double streaming_cells() const {
    if (!has_adjacent_cells()) return INFINITY;
    const double vectors = std::ceil(double(along_cells_.length) / lanes_);
    const double cycles_per_vector = !is_streamable(along_cells_) ? 5 : vectors < 4 ? 2 : 1;
    return cells_ / double(along_cells_.length) * (vectors * terms_ * cycles_per_vector + 10 * passes());
  }

  double streaming_terms() const {
    const double cycles_per_term = is_streamable(along_terms_) ? 1 / lanes_ : 1.5;
    return cells_ * (terms_ * cycles_per_term + 12 * passes());
  }

  double streaming_rows_together() const {
    if (!moves_only(along_cells_, B) || along_terms_.step[A] != width_ || along_terms_.step[B] != width_)
      return INFINITY;
    return 0.8 * padded(double(along_cells_.length), rows_together) * streaming_terms();
  }

  double in_place() const {
    const int level = innermost_moving_only(product_.cells, A);
    if (!has_adjacent_cells() || !moves_only(along_cells_, B) || level < 0 || product_.terms.depth() > 1)
      return INFINITY;
    const double tiles = padded(double(product_.cells[level].length), tile_rows) *
                         padded(double(along_cells_.length), lanes_) * cells_ / (tile_rows * lanes_);
    return tiles * (terms_ * (along_cells_.step[B] == width_ ? 3 : 5) + 8);
  }

  double packed() const {
    const double rows = cells_moving_only(A);
    const double columns = cells_moving_only(B);
    const double tile_cells = tile_rows * tile_vectors * lanes_;
    const double tiles =
        padded(rows, tile_rows) * padded(columns, tile_vectors * lanes_) * cells_ / tile_cells;
    const double storing = has_adjacent_cells() && moves_only(along_cells_, B) ? 20 : 2 * tile_cells;
    const double packing = 200 + 4 * (rows + columns + terms_) + columns * terms_ / 2;
    return tiles * (4 * terms_ + storing) + cells_ / (rows * columns) * packing;
  }

 private:
  /// The share by which whole tiles exceed `count`.
  static double padded(double count, double tile) { return std::ceil(count / tile) * tile / count; }

  double passes() const { return terms_ / double(along_terms_.length); }
  bool has_adjacent_cells() const { return along_cells_.step[Out] == width_; }

  bool is_streamable(const Loop<3>& loop) const {
    return loop.step[A] + loop.step[B] > 0 && (loop.step[A] == width_ || loop.step[A] == 0) &&
           (loop.step[B] == width_ || loop.step[B] == 0);
  }

  double cells_moving_only(Product::Operand operand) const {
    double count = 1;
    for (int level = 0; level < product_.cells.depth(); ++level) {
      if (moves_only(product_.cells[level], operand)) count *= double(product_.cells[level].length);
    }
    return count;
  }

  const Product& product_;
  int width_;
  double lanes_;
  double cells_;
  double terms_;
  Loop<3> along_cells_;
  Loop<3> along_terms_;
};

Choice cheapest_kernel(const Product& product) {
  const Estimate estimate(product);
  Choice best{estimate.streaming_terms(), stream_terms};
  for (const Choice& other :
       {Choice{estimate.streaming_rows_together(), stream_rows_together},
        Choice{estimate.streaming_cells(), stream_cells}, Choice{estimate.in_place(), multiply_in_place},
        Choice{estimate.packed(), multiply_packed}}) {
    if (other.cycles < best.cycles) best = other;
  }
  return best;
}

/// About 50 µs: several times what it takes to wake a thread.
constexpr double fewest_cycles_per_thread = 2e5;

// Each thread takes a share of one loop over cells. Every kernel sums a cell's terms in an order that does
// not depend on the other cells, so the result is the same to the bit.
void share_among_threads(const Product& product, void (*kernel)(Product&), int parts) {
  int level = 0;
  for (int other = 1; other < product.cells.depth(); ++other) {
    // The outermost that divides well.
    if (product.cells[level].length < std::min<ptrdiff_t>(product.cells[other].length, 8 * parts))
      level = other;
  }
  const Loop<3>& loop = product.cells[level];
  const ptrdiff_t share = (loop.length + parts - 1) / parts;
  parts = int((loop.length + share - 1) / share);
  const bool packs = kernel == multiply_packed;
  const ptrdiff_t scratch_bytes = packs ? most_packed_bytes : 0;
  const Storage scratch(int64_t{parts} * scratch_bytes);
  threads.run(parts, [&](int index) {
    Product part = product;
    part.cells[level].length = std::min(share, loop.length - index * share);
    part.out += index * share * loop.step[Out];
    part.a += index * share * loop.step[A];
    part.b += index * share * loop.step[B];
    part.scratch = scratch.data() + index * scratch_bytes;
    kernel(part);
  });
}

}  // namespace

[[gnu::noinline]] void Product::swap_operands() {
  std::swap(a, b);
  for (Nest<3>* nest : {&cells, &terms}) {
    for (int level = 0; level < nest->depth(); ++level)
      std::swap((*nest)[level].step[A], (*nest)[level].step[B]);
  }
}

[[gnu::noinline]] int innermost_moving_only(const Nest<3>& cells, Product::Operand operand) {
  int level = cells.depth() - 1;
  while (level >= 0 && !moves_only(cells[level], operand)) --level;
  return level;
}

void multiply(Product& product) {
  product.cells.follow_memory_of(Out);
  if (moves_only(product.cells.innermost(), A)) product.swap_operands();
  product.terms.follow_memory_of(product.terms.innermost().step[A] == 0 ? B : A);
  if (!contains(dtypes::full_floats, product.dtype)) return multiply_widened(product);
  const Choice choice = cheapest_kernel(product);
  const auto parts = int(std::min(double(threads.count), choice.cycles / fewest_cycles_per_thread));
  if (parts > 1 && product.cells.depth() > 0)
    share_among_threads(product, choice.kernel, parts);
  else
    choice.kernel(product);
}

}  // namespace opscope::kernels
