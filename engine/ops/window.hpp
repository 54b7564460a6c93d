#pragma once

#include <utility>

#include "ops/reducer.hpp"
#include "ops/ref.hpp"
#include "ops/trace.hpp"

namespace opscope {

/// How windows move along one axis. Window `i` reads `i * stride - pad_before + tap * dilation` for each tap
/// below `size`; positions outside the input are skipped.
struct WindowAxis {
  static constexpr int64_t everywhere = int64_t{1} << 62;

  int64_t axis = 0;
  int64_t size = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t pad_before = 0;
  /// Tells declared padding from overhang; it changes no value.
  int64_t pad_after = 0;
  /// How many windows there are. Floor, ceil and "same" are only ways to arrive at this number.
  int64_t count = 0;
  /// Positions in this range count towards a mean's divisor: [0, length) leaves padding out.
  int64_t counted_from = -everywhere;
  int64_t counted_to = everywhere;
  /// Window `i` is [floor(i * length / count), ceil((i + 1) * length / count)); only `count` is read.
  bool adaptive = false;

  /// The positions that one window reads: first, first + step, ...
  struct Taps {
    int64_t first;
    int64_t step;
    int64_t count;

    /// Those in [from, to).
    Taps within(int64_t from, int64_t to) const;
  };

  /// From the first tap to the last.
  int64_t span() const { return (size - 1) * dilation + 1; }
  Taps taps(int64_t window, int64_t length) const;
  bool operator==(const WindowAxis& other) const = default;
};

/// How a winner's position becomes one number.
struct IndexEncoding {
  /// The index is the sum of position × weight over all input axes.
  Ints weights;
  DType dtype = DType::Int64;
  /// The index where no cell won. Left out, it is that of the window's first cell inside the input.
  std::optional<int64_t> no_winner = std::nullopt;
};

/// Pooling. Axes that are not listed pass through, so any layout and any rank is one op. Cells of a window
/// are visited in row-major order.
struct Window {
  /// In increasing order of axis.
  std::vector<WindowAxis> axes;
  /// Max, Min, Sum or Mean.
  Reduction reduction = {};
  /// Replaces the count of cells in a mean.
  std::optional<int64_t> divisor = std::nullopt;
  /// The mean of a window in which no cell counts.
  Scalar empty_mean = Scalar::nan();
  std::optional<IndexEncoding> indices = std::nullopt;
};

/// The second result of the Window just before it, which is input 0.
struct WindowIndices {};

Ref window(Ref x, Window op);
/// The values and the indices.
std::pair<Ref, Ref> window_with_indices(Ref x, Window op, const IndexEncoding& encoding);

void trace(const Window& op, const Cell& cell, Trace& out);
Scalar fold(const Window& op, const Cell& cell, Trace& trace);
/// The index that goes with a folded trace.
int64_t winner_index(const Window& op, const Trace& folded);
void compute(const Window& op, const Work& work);
/// Does nothing, and is false, where the vector kernels cannot take the op. The output is not empty.
bool compute_in_vectors(const Window& op, const Work& work);

}  // namespace opscope
