#include <algorithm>
#include <cmath>

#include "kernels/copy.hpp"
#include "kernels/pick.hpp"
#include "kernels/pool.hpp"
#include "ops/window_tiles.hpp"
#include "ops/work_limit.hpp"

namespace opscope {
namespace {

using kernels::Fold;
using kernels::Pooling;

/// Half of a large last-level cache. Prefetching smaller inputs costs up to a tenth.
constexpr int64_t far_bytes = 16 << 20;

double cells_read(const Window& op, const Work& work) {
  auto cells = double(work.output.size());
  for (const WindowAxis& along : op.axes) {
    const int64_t length = work.inputs[0].shape[along.axis];
    cells *= double(along.adaptive ? length / along.count + 1 : std::min(along.size, length));
  }
  return cells;
}

/// The general path: any dtype, axes and rules, a cell at a time.
void compute_cell(const Window& op, const Work& work, const Ints& position) {
  const Tensor& x = work.inputs[0];
  Ints first = position;
  Ints step = Ints::filled(x.rank(), 1);
  Ints extent = step;
  Ints counted = step;
  for (const WindowAxis& along : op.axes) {
    const WindowAxis::Taps all = along.taps(position[along.axis], x.shape[along.axis]);
    const WindowAxis::Taps inside = all.within(0, x.shape[along.axis]);
    counted[along.axis] = all.within(along.counted_from, along.counted_to).count;
    first[along.axis] = inside.first;
    step[along.axis] = inside.step;
    extent[along.axis] = inside.count;
  }
  const auto source = [&](Ints tap) {
    for (int axis = 0; axis < x.rank(); ++axis) tap[axis] = first[axis] + tap[axis] * step[axis];
    return tap;
  };
  Accumulator accumulator(op.reduction, x.dtype);
  Ints tap = Ints::filled(x.rank(), 0);
  for (bool more = !extent.contains(0); more; more = advance(tap, extent)) accumulator.add(x.at(source(tap)));
  const int64_t divisor = op.reduction.reducer != Reducer::Mean ? 1
                          : op.divisor                          ? *op.divisor
                                                                : counted.product();
  work.output.set(position, divisor == 0 ? op.empty_mean : accumulator.result(divisor));
  if (work.indices == nullptr) return;
  const Ints winner = source(accumulator.winner() < 0 ? tap : position_of(accumulator.winner(), extent));
  int64_t index = 0;
  for (int axis = 0; axis < x.rank(); ++axis) index += winner[axis] * op.indices->weights[axis];
  if (accumulator.winner() < 0) index = op.indices->no_winner.value_or(extent.contains(0) ? -1 : index);
  work.indices->set(position, index);
}

/// The kernels' dtype that holds every value of this one.
DType working_dtype(DType dtype) {
  if (is_half(dtype)) return DType::Float32;
  if (is_float(dtype)) return dtype;
  return byte_width(dtype) < 4 || dtype == DType::Int32 ? DType::Int32 : DType::Int64;
}

/// A box of a tensor as the kernels need it, contiguous and in their dtype: in place if it is so already.
class Staged {
 public:
  std::byte* open(const Tensor& tensor, const WindowTiles::Box& box, DType dtype, bool reads) {
    const int width = byte_width(tensor.dtype);
    in_tensor_ = data_ = tensor.storage->data() + tensor.offset_of(box.corner) * width;
    bool in_place = tensor.dtype == dtype;
    int64_t cells = 1;
    for (int axis = tensor.rank() - 1; axis >= 0; cells *= box.shape[axis--]) {
      in_place = in_place && (box.shape[axis] == 1 || tensor.strides[axis] == cells);
    }
    if (!in_place) data_ = scratch_.take<std::byte>(cells * byte_width(dtype));
    if (reads && cells > 0) transfer(tensor, box, dtype, true);
    return data_;
  }

  void transfer(const Tensor& tensor, const WindowTiles::Box& box, DType dtype, bool reads) const {
    if (data_ == in_tensor_) return;
    const Layout staged = Layout::contiguous(dtype, box.shape);
    kernels::Nest<2> nest;
    for (int axis = 0; axis < tensor.rank(); ++axis) {
      nest.add({ptrdiff_t(box.shape[axis]),
                {kernels::byte_step(reads ? staged : tensor, axis),
                 kernels::byte_step(reads ? tensor : staged, axis)}});
    }
    if (reads)
      kernels::copy(dtype, data_, tensor.dtype, in_tensor_, nest);
    else
      kernels::copy(tensor.dtype, in_tensor_, dtype, data_, nest);
  }

 private:
  kernels::Scratch scratch_;
  std::byte* in_tensor_;
  std::byte* data_;
};

class TiledWindow {
 public:
  TiledWindow(const Window& op, const Work& work)
      : op_(op),
        work_(work),
        x_(work.inputs[0]),
        dtype_(working_dtype(x_.dtype)),
        tiles_(op, x_, work.output) {
    const bool takes_last = op.reduction.tie == TieRule::Last && is_float(dtype_);
    fold_ = !op.reduction.picks() ? Fold::Sum : takes_last ? Fold::LastLargest : Fold::Largest;
    // Only a zero shows who won a tie, and the folds do not put the start first.
    const bool start_may_tie = is_float(dtype_) && op.reduction.start == Scalar(0);
    in_order_ = work.indices != nullptr || op.reduction.reducer == Reducer::Min || start_may_tie ||
                (fold_ == Fold::LastLargest && dtype_ != DType::Float32);
  }

  bool suits_kernels() const {
    if (!tiles_.fits_kernels() || x_.dtype == DType::UInt64) return false;
    if (fold_ == Fold::Sum) return is_float(dtype_) && op_.divisor != 0;
    return work_.indices == nullptr || indices_suit_kernels();
  }

  void run() {
    const kernels::Element start(dtype_, Accumulator(op_.reduction, x_.dtype).result(1));
    Pooling pooling{dtype_,
                    nullptr,
                    nullptr,
                    0,
                    {},
                    0,
                    start.bytes.data(),
                    start_rank(),
                    x_.storage->size() >= far_bytes};
    while (tiles_.next()) {
      tiles_.describe(pooling);
      pooling.in = input_.open(x_, tiles_.input, dtype_, true);
      pooling.out = output_.open(work_.output, tiles_.output, dtype_, false);
      if (fold_ == Fold::Sum)
        kernels::pool(pooling, fold_, division(), scratch_);
      else
        find_extremes(pooling);
      output_.transfer(work_.output, tiles_.output, dtype_, false);
    }
  }

 private:
  /// Indices must fit 32-bit lanes with room for differences, and the channels be one even run of them.
  bool indices_suit_kernels() const {
    double largest = std::abs(double(op_.indices->no_winner.value_or(0)));
    int channel_axes = 0;
    for (int axis = 0; axis < x_.rank(); ++axis) {
      largest += std::abs(double(op_.indices->weights[axis])) * double(x_.shape[axis] + 2);
      if (axis >= tiles_.end_axis && x_.shape[axis] > 1) ++channel_axes;
    }
    return largest < 0x1p30 && channel_axes <= 1;
  }

  Pooling::Start start_rank() const {
    using enum Pooling::Start;
    if (fold_ == Fold::Sum || !op_.reduction.start) return Neutral;
    return Scalar::lowest(x_.dtype) < op_.reduction.start->as(x_.dtype) ? AboveSome : AboveInfinity;
  }

  kernels::Division division() const {
    if (op_.reduction.reducer != Reducer::Mean) return {};
    return {std::optional<double>(op_.divisor), op_.empty_mean.real};
  }

  /// The first NaN moves this tile, and all later ones, to a fold that handles it.
  void find_extremes(const Pooling& pooling) {
    if (!in_order_ && kernels::pool(pooling, fold_, {}, scratch_)) return;
    const NanRule rule = op_.reduction.nan;
    in_order_ = in_order_ || fold_ != Fold::Largest || nan_enters(rule) == nan_leaves(rule);
    if (in_order_) return pick(pooling);
    fold_ = rule == NanRule::Skip ? Fold::LargestSkippingNan : Fold::LargestOrNan;
    find_extremes(pooling);
  }

  void pick(const Pooling& pooling) {
    const Reduction& rule = op_.reduction;
    kernels::Picking picking{!rule.picks_largest(),
                             rule.tie == TieRule::Last,
                             nan_enters(rule.nan),
                             nan_leaves(rule.nan),
                             !rule.start,
                             nullptr,
                             {},
                             {}};
    if (work_.indices == nullptr) return kernels::pick(pooling, picking);
    const Ints& weights = op_.indices->weights;
    kernels::Numbering& numbering = picking.numbering;
    for (int axis = 0; axis < x_.rank(); ++axis) {
      numbering.first_index += ptrdiff_t(tiles_.input.corner[axis] * weights[axis]);
      if (axis < tiles_.first_axis)
        numbering.planes.add({ptrdiff_t(tiles_.input.shape[axis]), {ptrdiff_t(weights[axis])}});
      if (axis >= tiles_.end_axis && x_.shape[axis] > 1) numbering.channel_weight = ptrdiff_t(weights[axis]);
    }
    for (size_t i = 0; i < tiles_.axes.size(); ++i)
      numbering.weights[i] = tiles_.axes[i] < 0 ? 0 : ptrdiff_t(weights[tiles_.axes[i]]);
    if (op_.indices->no_winner) picking.no_winner = ptrdiff_t(*op_.indices->no_winner);
    const DType index_dtype = byte_width(dtype_) == 4 ? DType::Int32 : DType::Int64;
    picking.indices = indices_.open(*work_.indices, tiles_.output, index_dtype, false);
    kernels::pick(pooling, picking);
    indices_.transfer(*work_.indices, tiles_.output, index_dtype, false);
  }

  const Window& op_;
  const Work& work_;
  const Tensor& x_;
  DType dtype_;
  WindowTiles tiles_;
  Fold fold_;
  /// The result depends on visiting each window's cells in order, which pooling an axis at a time does not.
  bool in_order_;
  Staged input_;
  Staged output_;
  Staged indices_;
  kernels::PoolScratch scratch_;
};

}  // namespace

bool compute_in_vectors(const Window& op, const Work& work) {
  TiledWindow tiled(op, work);
  if (!tiled.suits_kernels()) return false;
  check_work(cells_read(op, work), work.indices != nullptr ? 10 : 1);
  tiled.run();
  return true;
}

void compute(const Window& op, const Work& work) {
  if (work.output.shape.contains(0) || compute_in_vectors(op, work)) return;
  check_work(cells_read(op, work), 1000);
  Ints position = Ints::filled(work.output.rank(), 0);
  do compute_cell(op, work, position);
  while (advance(position, work.output.shape));
}

}  // namespace opscope
