#include "kernels/product_kernels.hpp"
#include "kernels/scratch.hpp"
#include "kernels/simd.hpp"

// Rows, columns and terms may each be several loops in any order. A table of byte offsets for each block of
// them hides that, so a permuted contraction is an ordinary matrix product and no operand is transposed
// first.
namespace opscope::kernels {
namespace {

using enum Product::Operand;

/// The offsets of a block of turns of a nest, in two of the operands.
template <ptrdiff_t Capacity>
struct Offsets {
  /// Past `count` the last offset repeats, so that tiles at an edge stay inside the operands.
  static constexpr ptrdiff_t padding = 8;
  ptrdiff_t count;
  std::array<int32_t, Capacity + padding> first;
  std::array<int32_t, Capacity + padding> second;
};

/// Hands out the turns of a nest in blocks of even size.
class Blocks {
 public:
  Blocks(const Nest<3>& nest, Product::Operand first, Product::Operand second, ptrdiff_t most)
      : outer_(nest),
        inner_(outer_.take_innermost()),
        at_(outer_),
        first_(first),
        second_(second),
        total_(nest.turns()) {
    const int64_t blocks = (total_ + most - 1) / most;
    size_ = ptrdiff_t(((total_ + blocks - 1) / blocks + 7) / 8 * 8);
  }

  ptrdiff_t size() const { return size_; }

  /// False after the last block, and then it starts over.
  template <ptrdiff_t Capacity>
  bool next(Offsets<Capacity>& block) {
    block.count = fill(block.first.data(), block.second.data());
    return block.count > 0;
  }

 private:
  [[gnu::noinline]] ptrdiff_t fill(int32_t* first, int32_t* second) {
    const auto count = ptrdiff_t(std::min<int64_t>(size_, total_ - done_));
    done_ = count == 0 ? 0 : done_ + count;
    for (ptrdiff_t i = 0; i < count;) {
      const ptrdiff_t part = std::min(count - i, inner_.length - turn_);
      for (const auto& [table, operand] : {std::pair{first, first_}, std::pair{second, second_}}) {
        const auto step = uint32_t(inner_.step[operand]);
        Vector<uint32_t> offsets = ramp(step) + uint32_t(at_.offset[operand] + turn_ * inner_.step[operand]);
        for (ptrdiff_t j = 0; j < part; j += 4, offsets += 4 * step) store_vector(table + i + j, offsets);
        std::fill_n(table + i + part, Offsets<0>::padding, table[i + part - 1]);
      }
      i += part;
      turn_ = (turn_ + part) % inner_.length;
      if (turn_ == 0) at_.advance();
    }
    return count;
  }

  Nest<3> outer_;
  Loop<3> inner_;
  Cursor<3> at_;
  Product::Operand first_;
  Product::Operand second_;
  int64_t total_;
  int64_t done_ = 0;
  ptrdiff_t size_;
  ptrdiff_t turn_ = 0;
};

bool are_adjacent(const int32_t* offsets, ptrdiff_t count, ptrdiff_t width) {
  bool adjacent = true;
  for (ptrdiff_t i = 1; i < count; ++i) adjacent &= offsets[i] == offsets[i - 1] + width;
  return adjacent;
}

/// to[i * pitch + j] = from[outer[i] + inner[j]], with both counts rounded up to whole vectors.
template <class T>
void pack(std::byte* packed, ptrdiff_t pitch, const std::byte* from, const int32_t* outer,
          ptrdiff_t outer_count, const int32_t* inner, ptrdiff_t inner_count) {
  T* const to = reinterpret_cast<T*>(packed);
  for (ptrdiff_t j = 0; j < inner_count; j += lanes<T>) {
    const bool straight = are_adjacent(inner + j, lanes<T>, width_of<T>);
    std::array<const std::byte*, lanes<T>> column;
    for (ptrdiff_t lane = 0; lane < lanes<T>; ++lane) column[lane] = from + inner[j + lane];
    for (ptrdiff_t i = 0; i < outer_count; i += lanes<T>) {
      Square<T> square;
      if (straight) {
        for (ptrdiff_t r = 0; r < lanes<T>; ++r) square[r] = load<T>(column[0] + outer[i + r]);
      } else if (are_adjacent(outer + i, lanes<T>, width_of<T>)) {
        for (ptrdiff_t r = 0; r < lanes<T>; ++r) square[r] = load<T>(column[r] + outer[i]);
        transpose<T>(square);
      } else {
        for (ptrdiff_t r = 0; r < lanes<T>; ++r) {
          square[r] = from_lanes<T>([&](ptrdiff_t lane) { return read<T>(column[lane] + outer[i + r]); });
        }
      }
      for (ptrdiff_t r = 0; r < lanes<T>; ++r) store_vector(to + (i + r) * pitch + j, square[r]);
    }
  }
}

constexpr ptrdiff_t tile_bytes = tile_vectors * vector_bytes;

/// Four rows of the output, across a block of columns.
struct Band {
  std::array<const std::byte*, tile_rows> a;
  std::array<std::byte*, tile_rows> out;
  ptrdiff_t rows;
  /// For each tile, its columns of b, term after term.
  const std::byte* panels;
  ptrdiff_t panel_bytes;
  ptrdiff_t terms;
  const int32_t* column_offsets;
  ptrdiff_t columns;
  /// For each tile, whether its columns are adjacent in the output.
  const bool* adjacent;
  bool adds_to_output;
};

template <class T>
using Tile = std::array<std::array<Vector<T>, tile_vectors>, tile_rows>;

template <class T>
[[gnu::noinline]] void store_scattered(const Band& band, ptrdiff_t column, const T* tile) {
  constexpr ptrdiff_t tile_columns = tile_vectors * lanes<T>;
  const ptrdiff_t count = std::min(tile_columns, band.columns - column);
  for (ptrdiff_t r = 0; r < band.rows; ++r) {
    for (ptrdiff_t j = 0; j < count; ++j) {
      std::byte* out = band.out[r] + band.column_offsets[column + j];
      const T sum = tile[r * tile_columns + j];
      write(out, band.adds_to_output ? read<T>(out) + sum : sum);
    }
  }
}

template <class T>
[[gnu::always_inline]] inline Tile<T> multiply_tile(std::array<const std::byte*, tile_rows> a,
                                                    const std::byte* b, ptrdiff_t terms) {
  Tile<T> sums;
  for (auto& row : sums) row.fill(Vector<T>(0));
  const std::byte* const end = b + terms * tile_bytes;
  // Not unrolled: the compiler would reorder the terms of a longer body, and run out of registers.
  do {
    std::array<Vector<T>, tile_vectors> factors;
    for (ptrdiff_t v = 0; v < tile_vectors; ++v) factors[v] = load<T>(b + v * vector_bytes);
    for (ptrdiff_t r = 0; r < tile_rows; ++r) {
      const Vector<T> factor = splat<T>(a[r]);
      for (ptrdiff_t v = 0; v < tile_vectors; ++v) sums[r][v] += factor * factors[v];
      a[r] += width_of<T>;
    }
  } while ((b += tile_bytes) != end);
  return sums;
}

template <class T>
void multiply_band(const Band& band) {
  for (ptrdiff_t tile = 0, column = 0; column < band.columns; ++tile, column += tile_vectors * lanes<T>) {
    Tile<T> sums = multiply_tile<T>(band.a, band.panels + tile * band.panel_bytes, band.terms);
    const auto each_vector = [&](auto row_at, auto visit) {
      for (ptrdiff_t r = 0; r < tile_rows; ++r) {
        std::byte* const row = row_at(r);
        for (ptrdiff_t v = 0; v < tile_vectors; ++v) visit(row + v * vector_bytes, sums[r][v]);
      }
    };
    const auto store = [](std::byte* to, Vector<T> sum) { store_vector(to, sum); };
    if (band.adjacent[tile] && band.rows == tile_rows) {
      const auto in_output = [&, offset = band.column_offsets[column]](ptrdiff_t r) {
        return band.out[r] + offset;
      };
      if (band.adds_to_output)
        each_vector(in_output, [](const std::byte* old, Vector<T>& sum) { sum = load<T>(old) + sum; });
      each_vector(in_output, store);
    } else {
      std::array<T, tile_rows * tile_vectors * lanes<T>> spare;
      each_vector([&](ptrdiff_t r) { return reinterpret_cast<std::byte*>(spare.data()) + r * tile_bytes; },
                  store);
      store_scattered(band, column, spare.data());
    }
  }
}

/// Moves the loops that move only `operand` out of `cells`.
[[gnu::noinline]] void take_loops(Nest<3>& to, Nest<3>& cells, Product::Operand operand) {
  for (int level = 0; level < cells.depth();) {
    if (moves_only(cells[level], operand))
      to.add(cells.take(level));
    else
      ++level;
  }
}

class PackedProduct {
 public:
  PackedProduct(const Nest<3>& rows, const Nest<3>& columns, const Product& product)
      : width_(byte_width(product.dtype)),
        pack_(width_ == 4 ? pack<float> : pack<double>),
        multiply_band_(width_ == 4 ? multiply_band<float> : multiply_band<double>),
        row_blocks_(rows, A, Out, most_rows),
        column_blocks_(columns, B, Out, most_column_bytes / width_),
        term_blocks_(product.terms, A, B, most_terms),
        pitch_(term_blocks_.size() * width_),
        panels_(product.scratch != nullptr
                    ? product.scratch
                    : scratch_.take<std::byte>(pitch_ * (column_blocks_.size() + row_blocks_.size()))),
        packed_a_(panels_ + pitch_ * column_blocks_.size()) {}

  void run(std::byte* out, const std::byte* a, const std::byte* b) {
    while (column_blocks_.next(columns_)) {
      for (bool adds_to_output = false; term_blocks_.next(terms_); adds_to_output = true) {
        pack_panels(b);
        const bool packs_a = !are_adjacent(terms_.first.data(), terms_.count, width_);
        while (row_blocks_.next(rows_)) multiply_block(out, a, packs_a, adds_to_output);
      }
    }
  }

 private:
  ptrdiff_t panel_bytes() const { return term_blocks_.size() * tile_bytes; }

  void pack_panels(const std::byte* b) {
    const ptrdiff_t tile_columns = tile_bytes / width_;
    for (ptrdiff_t tile = 0, column = 0; column < columns_.count; ++tile, column += tile_columns) {
      pack_(panels_ + tile * panel_bytes(), tile_columns, b, terms_.second.data(), terms_.count,
            &columns_.first[column], tile_columns);
      adjacent_[tile] = are_adjacent(&columns_.second[column], tile_columns, width_);
    }
  }

  void multiply_block(std::byte* out, const std::byte* a, bool packs_a, bool adds_to_output) {
    if (packs_a) {
      pack_(packed_a_, term_blocks_.size(), a, rows_.first.data(), rows_.count, terms_.first.data(),
            terms_.count);
    }
    Band band{{},
              {},
              0,
              panels_,
              panel_bytes(),
              terms_.count,
              columns_.second.data(),
              columns_.count,
              adjacent_.data(),
              adds_to_output};
    for (ptrdiff_t first = 0; first < rows_.count; first += tile_rows) {
      band.rows = std::min(tile_rows, rows_.count - first);
      for (ptrdiff_t r = 0; r < tile_rows; ++r) {
        const ptrdiff_t row = first + std::min(r, band.rows - 1);
        band.a[r] = packs_a ? packed_a_ + row * pitch_ : a + rows_.first[row] + terms_.first[0];
        band.out[r] = out + rows_.second[row];
      }
      multiply_band_(band);
    }
  }

  ptrdiff_t width_;
  decltype(&pack<float>) pack_;
  void (*multiply_band_)(const Band&);
  Blocks row_blocks_;
  Blocks column_blocks_;
  Blocks term_blocks_;
  /// The bytes of one packed row or column.
  ptrdiff_t pitch_;
  Scratch scratch_;
  std::byte* panels_;
  std::byte* packed_a_;
  Offsets<most_rows> rows_;
  Offsets<most_column_bytes / width_of<float>> columns_;
  Offsets<most_terms> terms_;
  std::array<bool, most_column_bytes / tile_bytes> adjacent_;
};

}  // namespace

void multiply_packed(Product& product) {
  Nest<3> rows;
  Nest<3> columns;
  take_loops(rows, product.cells, A);
  take_loops(columns, product.cells, B);
  PackedProduct matrices(rows, columns, product);
  Cursor at(product.cells);
  do matrices.run(product.out + at.offset[Out], product.a + at.offset[A], product.b + at.offset[B]);
  while (at.advance());
}

}  // namespace opscope::kernels
