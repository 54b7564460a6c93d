#include "kernels/callback.hpp"
#include "kernels/product_kernels.hpp"
#include "kernels/simd.hpp"

// Products that use each element about once, so that memory sets the pace and nothing is worth packing.
namespace opscope::kernels {
namespace {

using enum Product::Operand;

/// Sums in flight: enough to hide the latency of an addition.
constexpr ptrdiff_t unrolled = 4;
/// From this length on, rows are read a few at a time from end to end.
constexpr ptrdiff_t long_row_bytes = 256;
/// That much of a long row of sums stays in a near cache from one pass to the next.
constexpr ptrdiff_t row_piece_bytes = 16384;

/// As many as the prefetcher still follows.
constexpr ptrdiff_t most_streams = 12;

/// What one pass along long rows takes on.
struct Block {
  ptrdiff_t rows;
  ptrdiff_t terms;
};
constexpr Block constant_b_block{1, 8};
/// Rows that have b in common read it once.
constexpr Block shared_b_block{4, most_streams / 4};

/// How the two operands lie along the vector.
enum class Lie { BothAdjacent, ConstantB, Spaced };

struct Stream {
  std::byte* out;
  const std::byte* a;
  const std::byte* b;
  Loop<3> outer;
  Loop<3> along;
  Loop<3> terms;
  bool adds_to_output;
};

using Kernel = void (*)(const Stream&);

/// The turns [first, end) of one of its loops.
[[gnu::noinline]] Stream part_of(Stream stream, Loop<3> Stream::* loop, ptrdiff_t first, ptrdiff_t end) {
  Loop<3>& part = stream.*loop;
  stream.out += first * part.step[Out];
  stream.a += first * part.step[A];
  stream.b += first * part.step[B];
  part.length = std::min(part.length, end) - first;
  stream.adds_to_output |= loop == &Stream::terms && first > 0;
  return stream;
}

template <class T, Lie How>
[[gnu::always_inline]] inline Vector<T> term(const std::byte* a, const std::byte* b, const Loop<3>& along,
                                             ptrdiff_t vector, ptrdiff_t count = lanes<T>) {
  if constexpr (How == Lie::Spaced) {
    return load_spaced<T>(a, along.step[A], count) * load_spaced<T>(b, along.step[B], count);
  } else {
    return load<T>(a + vector * vector_bytes) *
           (How == Lie::ConstantB ? splat<T>(b) : load<T>(b + vector * vector_bytes));
  }
}

/// A mask for the output's old contents: one instruction, where a branch would double the loops.
template <class T>
Vector<T> kept_by(const Stream& stream) {
  return first_lanes<T>(stream.adds_to_output ? lanes<T> : 0);
}

template <class T, Lie How>
void sum_along_cells(const Stream& stream) {
  constexpr ptrdiff_t wide = 2 * unrolled;
  const Loop<3> along = stream.along;
  const Loop<3> terms = stream.terms;
  const Vector<T> kept = kept_by<T>(stream);
  for (ptrdiff_t row = 0; row < stream.outer.length; ++row) {
    std::byte* out = stream.out + row * stream.outer.step[Out];
    const std::byte* a = stream.a + row * stream.outer.step[A];
    const std::byte* b = stream.b + row * stream.outer.step[B];
    ptrdiff_t left = along.length;
    const auto sum = [&]<ptrdiff_t Vectors>(ptrdiff_t count) {
      std::array<Vector<T>, Vectors> sums;
      for (ptrdiff_t v = 0; v < Vectors; ++v) sums[v] = load<T>(out + v * vector_bytes) & kept;
      const std::byte* a_term = a;
      const std::byte* b_term = b;
      ptrdiff_t terms_left = terms.length;
      do {
        for (ptrdiff_t v = 0; v < Vectors; ++v) sums[v] += term<T, How>(a_term, b_term, along, v, count);
        a_term += terms.step[A];
        b_term += terms.step[B];
      } while (--terms_left != 0);
      for (ptrdiff_t v = 0; v < Vectors; ++v) store_first(out + v * vector_bytes, sums[v], count);
      left -= Vectors * lanes<T>;
      out += Vectors * vector_bytes;
      a += Vectors * lanes<T> * along.step[A];
      b += Vectors * lanes<T> * along.step[B];
    };
    if constexpr (How != Lie::Spaced) {
      while (left >= wide * lanes<T>) sum.template operator()<wide>(lanes<T>);
    }
    while (left > 0) sum.template operator()<1>(left);
  }
}

/// One block of whole vectors.
template <class T, Lie How>
void sum_block(const Stream& stream) {
  constexpr Block block = How == Lie::ConstantB ? constant_b_block : shared_b_block;
  auto [out, a, b, outer, along, terms, adds] = stream;
  const Vector<T> kept = kept_by<T>(stream);
  const std::byte* const end = a + along.length * width_of<T>;
  std::array<Vector<T>, block.terms> factors;
  for (ptrdiff_t k = 0; How == Lie::ConstantB && k < block.terms; ++k)
    factors[k] = splat<T>(b + k * terms.step[B]);
  do {
    for (ptrdiff_t k = 0; How != Lie::ConstantB && k < block.terms; ++k)
      factors[k] = load<T>(b + k * terms.step[B]);
    for (ptrdiff_t r = 0; r < block.rows; ++r) {
      std::byte* cells = out + r * outer.step[Out];
      Vector<T> sum = load<T>(cells) & kept;
      for (ptrdiff_t k = 0; k < block.terms; ++k)
        sum += load<T>(a + r * outer.step[A] + k * terms.step[A]) * factors[k];
      store_vector(cells, sum);
    }
    out += vector_bytes;
    b += vector_bytes;
  } while ((a += vector_bytes) != end);
}

/// `whole` takes whole blocks, and `plain` the rest. Both add a cell's terms in the same order.
void sum_in_blocks(const Stream& stream, ptrdiff_t width, Block block, Kernel whole, Kernel plain) {
  const ptrdiff_t piece = row_piece_bytes / width;
  for (ptrdiff_t first = 0; first < stream.along.length; first += piece) {
    const Stream columns = part_of(stream, &Stream::along, first, first + piece);
    for (ptrdiff_t row = 0; row < stream.outer.length; row += block.rows) {
      const Stream rows = part_of(columns, &Stream::outer, row, row + block.rows);
      const ptrdiff_t chunk = rows.outer.length == block.rows ? block.terms : most_streams;
      const ptrdiff_t stretch = block.rows == 1 ? stream.terms.length / chunk : 0;
      for (ptrdiff_t k = 0; k < stream.terms.length; k += chunk) {
        Stream part = part_of(rows, &Stream::terms, k, k + chunk);
        if (k < stretch * chunk) {
          // Each term of the block has its own stretch of them, which is one long stream for the prefetcher.
          part = part_of(rows, &Stream::terms, k / chunk, k / chunk + chunk);
          for (ptrdiff_t& step : part.terms.step) step *= stretch;
        }
        const bool fits = part.outer.length == block.rows && part.terms.length == block.terms;
        const ptrdiff_t done = fits ? part.along.length & -(vector_bytes / width) : 0;
        if (done > 0) whole(part_of(part, &Stream::along, 0, done));
        if (done < part.along.length) plain(part_of(part, &Stream::along, done, piece));
      }
    }
  }
}

template <class T, Lie How>
void sum_along_terms(const Stream& stream) {
  constexpr ptrdiff_t vectors = How == Lie::Spaced ? 1 : unrolled;
  const Loop<3> along = stream.along;
  const Loop<3> outer = stream.outer;
  for (ptrdiff_t row = 0; row < outer.length; ++row) {
    const std::byte* a = stream.a + row * outer.step[A];
    const std::byte* b = stream.b + row * outer.step[B];
    ptrdiff_t left = along.length;
    const auto skip = [&](ptrdiff_t count) {
      left -= count;
      a += count * (How == Lie::Spaced ? along.step[A] : width_of<T>);
      b += count * (How == Lie::BothAdjacent ? width_of<T> : How == Lie::Spaced ? along.step[B] : 0);
    };
    std::array<Vector<T>, vectors> sums;
    sums.fill(Vector<T>(0));
    for (; left >= vectors * lanes<T>; skip(vectors * lanes<T>)) {
      for (ptrdiff_t v = 0; v < vectors; ++v) sums[v] += term<T, How>(a, b, along, v);
    }
    if constexpr (vectors > 1) sums[0] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (; left > 0; skip(lanes<T>))
      sums[0] += term<T, How>(a, b, along, 0, left) & first_lanes<T>(std::min(left, lanes<T>));
    std::byte* out = stream.out + row * outer.step[Out];
    write(out, sum_of_lanes(sums[0]) + (stream.adds_to_output ? read<T>(out) : 0));
  }
}

/// Rows that have b in common. Each sum in flight has its own stretch of rows,
/// which makes it one long stream for the prefetcher.
template <class T>
void sum_rows_together(const Stream& stream) {
  const auto [count, step] = stream.outer;
  const ptrdiff_t stretch = (count + rows_together - 1) / rows_together;
  const ptrdiff_t odd_cells = ((stream.along.length - 1) & (lanes<T> - 1)) + 1;
  const ptrdiff_t odd_at = (stream.along.length - odd_cells) * width_of<T>;
  for (ptrdiff_t first = 0; first < stretch; ++first) {
    std::array<const std::byte*, rows_together> rows;
    std::array<Vector<T>, rows_together> sums;
    const Vector<T> odd_factors = load<T>(stream.b + odd_at);
    for (ptrdiff_t r = 0; r < rows_together; ++r) {
      rows[r] = stream.a + std::min(first + r * stretch, count - 1) * step[A];
      sums[r] = load<T>(rows[r] + odd_at) * odd_factors & first_lanes<T>(odd_cells);
    }
    for (ptrdiff_t at = 0; at != odd_at; at += vector_bytes) {
      for (ptrdiff_t r = 0; r < rows_together; ++r) sums[r] += load<T>(rows[r] + at) * load<T>(stream.b + at);
    }
    std::array<T, rows_together> totals;
    for (ptrdiff_t r = 0; r < rows_together; ++r) totals[r] = sum_of_lanes(sums[r]);
    for (ptrdiff_t row = first, r = 0; row < count; row += stretch, ++r) {
      std::byte* out = stream.out + row * step[Out];
      write(out, totals[r] + (stream.adds_to_output ? read<T>(out) : 0));
    }
  }
}

/// Also puts an operand that is constant along the vector second.
[[gnu::noinline]] Lie lie_along(const Nest<3>& nest, Product& product) {
  if (nest.innermost().step[A] == 0) product.swap_operands();
  const Loop<3> along = nest.innermost();
  if (along.step[A] != byte_width(product.dtype)) return Lie::Spaced;
  return along.step[B] == along.step[A] ? Lie::BothAdjacent
         : along.step[B] == 0           ? Lie::ConstantB
                                        : Lie::Spaced;
}

/// Calls `visit` for the loops that are left in the product.
[[gnu::noinline]] void each_stream(Product& product, const Loop<3>& along, const Loop<3>& terms,
                                   Callback<const Stream&> visit) {
  Stream stream{nullptr, nullptr, nullptr, product.cells.take_innermost(), along, terms, false};
  Cursor cell(product.cells);
  Cursor pass(product.terms);
  do {
    stream.out = product.out + cell.offset[Out];
    stream.adds_to_output = false;
    do {
      stream.a = product.a + cell.offset[A] + pass.offset[A];
      stream.b = product.b + cell.offset[B] + pass.offset[B];
      visit(stream);
      stream.adds_to_output = true;
    } while (pass.advance());
  } while (cell.advance());
}

/// By `Lie`.
struct Kernels {
  std::array<Kernel, 3> along_cells;
  std::array<Kernel, 2> block;
  std::array<Kernel, 3> along_terms;
  Kernel together;
};

template <class T>
constexpr Kernels kernels_of{{sum_along_cells<T, Lie::BothAdjacent>, sum_along_cells<T, Lie::ConstantB>,
                              sum_along_cells<T, Lie::Spaced>},
                             {sum_block<T, Lie::BothAdjacent>, sum_block<T, Lie::ConstantB>},
                             {sum_along_terms<T, Lie::BothAdjacent>, sum_along_terms<T, Lie::ConstantB>,
                              sum_along_terms<T, Lie::Spaced>},
                             sum_rows_together<T>};

/// Whether the loop over cells at `level` has one operand in common, which then becomes b.
bool shares_b(Product& product, int level) {
  if (level < 0) return false;
  if (moves_only(product.cells[level], B)) product.swap_operands();
  return moves_only(product.cells[level], A);
}

}  // namespace

void stream_cells(Product& product) {
  const Kernels& kernels = product.dtype == DType::Float32 ? kernels_of<float> : kernels_of<double>;
  const ptrdiff_t width = byte_width(product.dtype);
  const Lie lie = lie_along(product.cells, product);
  const Kernel plain = kernels.along_cells[size_t(lie)];
  const ptrdiff_t row_bytes = product.cells.innermost().length * width;
  const bool in_blocks = lie != Lie::Spaced && row_bytes >= long_row_bytes &&
                         (lie == Lie::ConstantB || shares_b(product, product.cells.depth() - 2));
  // A chunk of terms stays in the first-level cache while each of its vectors is visited.
  const ptrdiff_t chunk = row_piece_bytes / row_bytes + most_streams;
  const Loop<3> along = product.cells.take_innermost();
  each_stream(product, along, product.terms.take_innermost(), [&](const Stream& stream) {
    if (in_blocks) {
      return sum_in_blocks(stream, width, lie == Lie::ConstantB ? constant_b_block : shared_b_block,
                           kernels.block[size_t(lie)], plain);
    }
    for (ptrdiff_t k = 0; k < stream.terms.length; k += chunk)
      plain(part_of(stream, &Stream::terms, k, k + chunk));
  });
}

void stream_terms(Product& product) {
  const Kernels& kernels = product.dtype == DType::Float32 ? kernels_of<float> : kernels_of<double>;
  const Lie lie = lie_along(product.terms, product);
  each_stream(product, product.terms.take_innermost(), {1, {}}, kernels.along_terms[size_t(lie)]);
}

void stream_rows_together(Product& product) {
  const Kernels& kernels = product.dtype == DType::Float32 ? kernels_of<float> : kernels_of<double>;
  product.swap_operands();
  each_stream(product, product.terms.take_innermost(), {1, {}}, kernels.together);
}

}  // namespace opscope::kernels
