#include "ops/index_walk.hpp"

#include <utility>

#include "kernels/copy.hpp"
#include "kernels/offsets.hpp"
#include "kernels/scratch.hpp"
#include "ops/geometry.hpp"

namespace opscope {

using kernels::byte_step;

/// Shorter rows are quicker through offsets, many rows to a block.
constexpr ptrdiff_t shortest_indexed_row = 96;
constexpr ptrdiff_t fewest_columns = 32;
/// A cache line of float32.
constexpr ptrdiff_t band_rows = 16;
/// Turned rows stay in the second-level cache.
constexpr ptrdiff_t most_turned_bytes = 640 << 10;

IndexWalk::IndexWalk(const Addressing& addressing, const Tensor& walk, const Tensor& indexed, Inputs indices)
    : addressing_(addressing), walk_(walk), indexed_(indexed), indices_(indices) {
  const int index_rank = indices[0].rank();
  const Ints x_follows = addressing.x_follows(indexed.rank(), index_rank, indices.size());
  const Ints index_follows = addressing.index_follows(index_rank);
  // Broadcast updates and indices can be far more cells than any memory holds.
  within_geometry(walk.size());
  for (int axis = 0; axis < walk.rank(); ++axis) {
    Loop loop{ptrdiff_t(walk.shape[axis]), {byte_step(walk, axis)}};
    if (const int own = x_follows.find(axis); own >= 0) loop.step[1] = byte_step(indexed, own);
    const int own = index_follows.find(axis);
    for (int k = 0; own >= 0 && k < indices.size(); ++k)
      loop.step[first_index + k] = byte_step(indices[k], own);
    outer_.add(loop);
  }
  slice_ = take_slice();
  run_ = outer_.take_innermost();
  // Rows that share their indices are a slice too, though a spaced one, if the order of cells is free.
  if (slice_.length == 1 && run_.length <= most_block && addressing.rules.out_of_range != OutOfRange::Stop)
    slice_ = take_slice();
  plan_blocks();
  plan_bands();
}

// A slice's elements land in different cells, so they may be visited in any order.
IndexWalk::Loop IndexWalk::take_slice() {
  const Loop loop = outer_.innermost();
  bool is_slice = loop.step[1] != 0;
  for (int k = 0; k < indices_.size(); ++k) is_slice = is_slice && loop.step[first_index + k] == 0;
  return outer_.take(is_slice ? outer_.depth() - 1 : -1);
}

bool IndexWalk::has_adjacent_cells() const {
  return indices_.size() == 1 && slice_.length == 1 && run_.step[0] == byte_width(indexed_.dtype) &&
         run_.step[first_index] == byte_width(indices_[0].dtype);
}

bool IndexWalk::indexes_along_rows() const {
  return period_ == 1 && run_.length >= shortest_indexed_row && run_.step[1] == 0 && has_adjacent_cells() &&
         byte_step(indexed_, int(addressing_.axis)) == run_.step[0];
}

bool IndexWalk::indexes_across_rows() const {
  return (period_ == 1        ? run_.length
          : period_step_ == 0 ? period_
                              : 0) >= fewest_columns &&
         run_.step[1] == run_.step[0] && has_adjacent_cells();
}

// Where rows share their indices, turning a few into columns makes a vector of what each index picks.
ptrdiff_t IndexWalk::rows_to_turn() const {
  constexpr ptrdiff_t width = 4;
  const int64_t length = indexed_.shape[addressing_.axis];
  const ptrdiff_t rows = slice_.step[0] == width ? 8 : run_.step[0] == width ? 4 : 1;
  const bool repays = length <= 2 * int64_t{run_.length} && length * rows * width <= most_turned_bytes &&
                      slice_.length >= rows;
  return repays && indices_.size() == 1 && run_.step[1] == 0 && period_step_ == 0 &&
                 byte_width(indexed_.dtype) == width && byte_step(indexed_, int(addressing_.axis)) == width &&
                 addressing_.rules.out_of_range != OutOfRange::Stop
             ? rows
             : 1;
}

// Short runs that follow each other in the walk and in the indices share a block, although the indexed
// tensor jumps between them: the pattern holds the jumps.
void IndexWalk::plan_blocks() {
  const Loop rows = outer_.innermost();
  bool joins = rows.length > 1 && 2 * run_.length <= most_block && !indexes_along_rows();
  for (size_t i = 0; joins && i < first_index + indices_.size(); ++i) {
    joins = i == 1 || rows.step[i] == int64_t{run_.step[i]} * run_.length;
  }
  period_step_ = joins ? rows.step[1] : run_.step[1];
  if (joins) {
    period_ = run_.length;
    run_.length *= outer_.take_innermost().length;
  }
  block_ = std::min(run_.length, most_block / period_ * period_);
  for (ptrdiff_t i = 0; i < period_; ++i) pattern_[i] = int32_t(i * run_.step[1]);
  for (ptrdiff_t i = period_; i < block_; ++i) pattern_[i] = int32_t(pattern_[i - period_] + period_step_);

  const int width = byte_width(indexed_.dtype);
  const bool stays_whole = slice_.step[1] == width || addressing_.rules.out_of_range == OutOfRange::Stop;
  piece_ =
      stays_whole ? slice_.length : std::min(slice_.length, 4 * std::max<ptrdiff_t>(most_block / block_, 2));
  int64_t reach = pattern_[block_ - 1] + int64_t{piece_ - 1} * slice_.step[1] + width;
  for (int k = 0; k < indices_.size(); ++k) {
    reach += (indexed_.shape[addressing_.axis + k] - 1) * byte_step(indexed_, int(addressing_.axis) + k);
  }
  reach_ = ptrdiff_t(reach);
}

// Each cell in a row of a transposed walk has a cache line of its own, which the next rows need again.
void IndexWalk::plan_bands() {
  const int width = byte_width(walk_.dtype);
  if (run_.step[0] > width && run_.length >= shortest_indexed_row && slice_.length == 1 &&
      outer_.innermost().step[0] == width && run_.length <= most_turned_bytes / (band_rows * width))
    banded_step_ = std::exchange(run_.step[0], width);
}

std::byte* IndexWalk::in_band(std::byte* row, std::byte* band) {
  const ptrdiff_t rows = outer_.innermost().length;
  const ptrdiff_t width = run_.step[0];
  const ptrdiff_t place = banded_row_ % band_rows;
  if (place == 0) {
    kernels::move(int(width), band, row,
                  {std::min(band_rows, rows - banded_row_), {run_.length * width, width}},
                  {run_.length, {width, banded_step_}});
  }
  banded_row_ = (banded_row_ + 1) % rows;
  return band + place * run_.length * width;
}

const std::byte* IndexWalk::index_at(int k, const Place& place, ptrdiff_t cell) const {
  return indices_[k].data() + place[first_index + k] + cell * run_.step[first_index + k];
}

bool IndexWalk::resolve_plain(const Place& place, ptrdiff_t start, ptrdiff_t count) {
  for (int k = 0; k < indices_.size(); ++k) {
    const int axis = int(addressing_.axis) + k;
    const kernels::IndexRun run{indices_[k].dtype,
                                index_at(k, place, start),
                                run_.step[first_index + k],
                                indexed_.shape[axis],
                                spread_ * byte_step(indexed_, axis),
                                addressing_.rules.negative == NegativeIndex::Wrap};
    if (!kernels::add_offsets(offsets_.data(), k == 0 ? &pattern_[start % period_] : offsets_.data(), run,
                              count))
      return false;
  }
  return true;
}

int32_t IndexWalk::resolve_by_rules(const Place& place, ptrdiff_t cell, int32_t offset) {
  const IndexRules& rules = addressing_.rules;
  bool lands = !stopped_;
  for (int k = 0; k < indices_.size(); ++k) {
    const int axis = int(addressing_.axis) + k;
    const int64_t length = indexed_.shape[axis];
    const int64_t index = Scalar::load(indices_[k].dtype, index_at(k, place, cell)).integer;
    const ResolvedIndex resolved = resolve(rules, index, length);
    if (resolved.fate == Fate::Refused) refuse_index(rules, index, axis, length);
    if (index >= length || index < (rules.negative == NegativeIndex::Wrap ? -length : 0))
      met_out_of_range_ = true;
    if (resolved.fate == Fate::Dropped)
      lands = false;
    else
      offset += int32_t(resolved.index * spread_ * byte_step(indexed_, axis));
  }
  stopped_ = !lands && rules.out_of_range == OutOfRange::Stop;
  return lands ? offset : nowhere;
}

bool IndexWalk::resolve_block(const Place& place, ptrdiff_t start, ptrdiff_t count) {
  if (!stopped_ && resolve_plain(place, start, count)) return true;
  for (ptrdiff_t i = 0; i < count; ++i)
    offsets_[i] = resolve_by_rules(place, start + i, pattern_[start % period_ + i]);
  return false;
}

void IndexWalk::hand_over(const kernels::Transfer& block, bool all_land, Visit landed, Visit dropped) const {
  for (ptrdiff_t first = 0, end = 0; first < block.count; first = end) {
    const bool lands = offsets_[first] != nowhere;
    end = all_land ? block.count : first;
    while (end < block.count && (offsets_[end] != nowhere) == lands) ++end;
    (lands ? landed : dropped)({block.walk + first * block.walk_step, block.walk_step, block.indexed,
                                &offsets_[first], end - first, block.slice});
  }
}

ptrdiff_t IndexWalk::take_rows(kernels::RowKernel kernel, std::byte* walk, const Place& place,
                               kernels::Backlog& backlog) const {
  std::byte* const matrix = indexed_.data() + place[1];
  const ptrdiff_t columns = period_ == 1 ? run_.length : period_;
  backlog.copy_up_to(matrix, reach_ + columns * run_.step[1]);
  return kernel({walk, matrix, index_at(0, place, 0), run_.length, uint32_t(indexed_.shape[addressing_.axis]),
                 byte_step(indexed_, int(addressing_.axis)), columns, backlog});
}

void IndexWalk::run(Visit landed, Shortcuts shortcuts, Visit dropped) {
  using enum Shortcuts::Turning;
  const int width = byte_width(indexed_.dtype);
  const auto length = ptrdiff_t(indexed_.shape[addressing_.axis]);
  const kernels::RowKernel row_kernel = indexes_along_rows()    ? shortcuts.rows.along
                                        : indexes_across_rows() ? shortcuts.rows.across
                                                                : nullptr;
  spread_ = shortcuts.turning == None || run_.length < fewest_columns ? 1 : rows_to_turn();
  const bool turns = spread_ > 1;
  const ptrdiff_t piece = turns ? spread_ : piece_;
  // Bands and turned rows never go together: only the second have slices.
  kernels::Scratch scratch;
  std::byte* const copy = scratch.take<std::byte>(turns               ? length * piece * width
                                                  : banded_step_ != 0 ? band_rows * run_.length * run_.step[0]
                                                                      : 0);
  kernels::Backlog& backlog = shortcuts.backlog;
  stopped_ = false;
  kernels::Cursor at(outer_);
  do {
    std::byte* walk = walk_.data() + at.offset[0];
    if (banded_step_ != 0) walk = in_band(walk, copy);
    const ptrdiff_t done =
        row_kernel == nullptr || stopped_ ? 0 : take_rows(row_kernel, walk, at.offset, backlog);
    bool all_land = false;
    for (ptrdiff_t element = 0; done < run_.length && element < slice_.length; element += piece) {
      const kernels::Loop<2> slice{std::min(piece, slice_.length - element),
                                   {slice_.step[0], turns ? width : slice_.step[1]}};
      std::byte* const rows = indexed_.data() + at.offset[1] + element * slice_.step[1];
      if (turns) {
        const std::byte* source = backlog.take(rows, slice.length, slice_.step[1], length * width);
        kernels::move(width, copy, source, {length, {piece * width, width}},
                      {slice.length, {width, slice_.step[1]}});
      }
      for (ptrdiff_t start = done, count = 0; start < run_.length; start += count) {
        count = std::min(block_ - start % period_, run_.length - start);
        if (element == 0 || run_.length > block_) all_land = resolve_block(at.offset, start, count);
        std::byte* const indexed = turns ? copy : rows + start / period_ * period_step_;
        if (!turns) backlog.copy_up_to(indexed, reach_);
        hand_over({walk + start * run_.step[0] + element * slice_.step[0], run_.step[0], indexed, nullptr,
                   count, slice},
                  all_land, landed, dropped);
      }
      if (turns && shortcuts.turning == Writes)
        kernels::move(width, rows, copy, {slice.length, {slice_.step[1], width}},
                      {length, {width, piece * width}});
    }
  } while (at.advance());
  backlog.copy_up_to(backlog.to, backlog.left);
}

}  // namespace opscope
