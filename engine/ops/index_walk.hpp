#pragma once

#include "kernels/callback.hpp"
#include "kernels/move.hpp"
#include "kernels/row_indices.hpp"
#include "ops/indexing.hpp"

namespace opscope {

/// Takes a gather's output or a scatter's updates in row-major order, and turns their indices into byte
/// offsets a block at a time. Checking indices is then written once, whatever is done with the cells.
class IndexWalk {
 public:
  using Visit = kernels::Callback<const kernels::Transfer&>;

  /// `walk` is not empty, and it is contiguous if it is to be written.
  IndexWalk(const Addressing& addressing, const Tensor& walk, const Tensor& indexed, Inputs indices);

  /// Quicker ways than handing the indexed tensor's cells to `landed` where they lie.
  struct Shortcuts {
    /// These do as `landed` does, and take the cells that they can.
    kernels::RowKernels rows;
    /// Whether `landed` may get a few rows that are turned into columns, and whether it changes them.
    enum class Turning : uint8_t { None, Reads, Writes } turning;
    /// Of the indexed tensor, which is then contiguous. All of it is copied by the end.
    kernels::Backlog backlog;
  };

  /// Hands over stretches of cells that land, and stretches that are dropped.
  void run(Visit landed, Shortcuts shortcuts = {}, Visit dropped = [](const kernels::Transfer&) {});

  bool met_out_of_range() const { return met_out_of_range_; }

 private:
  /// The operands of the loops: the walk, the indexed tensor, then each index tensor.
  static constexpr size_t first_index = 2;
  static constexpr size_t operands = first_index + limits::rank;
  static constexpr ptrdiff_t most_block = 2048;
  static constexpr int32_t nowhere = INT32_MIN;
  using Loop = kernels::Loop<operands>;
  using Place = std::array<ptrdiff_t, operands>;

  Loop take_slice();
  bool has_adjacent_cells() const;
  bool indexes_along_rows() const;
  bool indexes_across_rows() const;
  /// 1 if turning does not repay.
  ptrdiff_t rows_to_turn() const;
  void plan_blocks();
  void plan_bands();
  std::byte* in_band(std::byte* row, std::byte* band);
  /// How many cells of the run the kernel did.
  ptrdiff_t take_rows(kernels::RowKernel kernel, std::byte* walk, const Place& place,
                      kernels::Backlog& backlog) const;
  const std::byte* index_at(int k, const Place& place, ptrdiff_t cell) const;
  bool resolve_plain(const Place& place, ptrdiff_t start, ptrdiff_t count);
  int32_t resolve_by_rules(const Place& place, ptrdiff_t cell, int32_t offset);
  /// Fills `offsets_`. True if all its cells are sure to land.
  bool resolve_block(const Place& place, ptrdiff_t start, ptrdiff_t count);
  /// Splits a block by what lands, and gives each part its share of `offsets_`.
  void hand_over(const kernels::Transfer& block, bool all_land, Visit landed, Visit dropped) const;

  const Addressing& addressing_;
  const Tensor& walk_;
  const Tensor& indexed_;
  Inputs indices_;

  kernels::Nest<operands> outer_;
  /// Along the run each cell has indices of its own; a slice shares one set.
  Loop run_;
  Loop slice_;
  /// The indexed tensor moves by `period_step_` for each `period_` cells of the run.
  ptrdiff_t period_ = 1;
  ptrdiff_t period_step_ = 0;
  ptrdiff_t block_ = 0;
  /// A spaced slice is handed over this many elements at a time, which keeps to a few rows of the tensor.
  ptrdiff_t piece_ = 0;
  /// No transfer reaches this many bytes past its `indexed`, if that tensor's strides are positive.
  ptrdiff_t reach_ = 0;
  /// Not 0 if the walk is read through a copy of a few of its rows: how far apart a row's cells really are.
  ptrdiff_t banded_step_ = 0;
  ptrdiff_t banded_row_ = 0;
  /// While rows are turned into columns, each index moves this many times as far.
  ptrdiff_t spread_ = 1;
  bool met_out_of_range_ = false;
  bool stopped_ = false;
  /// Where each cell of a block points if its indices are 0.
  std::array<int32_t, most_block> pattern_;
  std::array<int32_t, most_block> offsets_;
};

}  // namespace opscope
