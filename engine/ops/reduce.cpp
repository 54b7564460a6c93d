#include "ops/reduce.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/convert.hpp"
#include "kernels/rows.hpp"
#include "ops/program.hpp"
#include "ops/window.hpp"
#include "ops/work_limit.hpp"

namespace opscope {
namespace {

/// A mean divides its sum as frameworks hold it: in float32, where it can overflow, or as an unsigned
/// integer.
Scalar result_of(const Accumulator& accumulator, Reducer reducer, DType dtype, int64_t count) {
  if (reducer != Reducer::Mean || count == 0) return accumulator.result(count);
  const Scalar sum = accumulator.result(1);
  if (dtype == DType::UInt64) return uint64_t(sum.integer) / uint64_t(count);
  if (!is_float(dtype) || dtype == DType::Float64) return accumulator.result(count);
  return sum.as(DType::Float32).real / double(count);
}

/// Reduces one run of values after another. Every rule is `Accumulator`'s: this only spares it the values
/// that plain loops can add up, or can see to lose.
class Reducing {
 public:
  Reducing(const Reduction& reduction, const Tensor& input)
      : reduction_(reduction),
        dtype_(input.dtype),
        rows_({&input}),
        fresh_(reduction, dtype_),
        at_(rows_.length) {}

  Scalar next(int64_t count) {
    Accumulator accumulator = fresh_;
    const bool picks = reduction_.picks();
    const double sign = reduction_.picks_largest() ? 1 : -1;
    const bool sums_reals = is_float(dtype_) || reduction_.sums_in_float64;
    double real_sum = 0;
    uint64_t integer_sum = 0;
    double best = NAN;
    int64_t winner = 0;
    // From 2^53 on, integers that differ can be equal as doubles.
    const double ties_lose_below = reduction_.tie == TieRule::First ? 0x1p53 : 0;
    for (int64_t done = 0; done < count; done += length_) {
      take_block(count - done);
      if (picks || reduction_.reducer == Reducer::Product) {
        for (ptrdiff_t i = 0; i < length_; ++i) {
          const double value = sign * reals_[i];
          if (value < best || (value == best && std::fabs(value) < ties_lose_below)) continue;
          const int64_t before = accumulator.winner();
          accumulator.add(Scalar::load(dtype_, block_ + i * rows_.step[0]));
          if (accumulator.winner() == before) continue;
          best = value;
          winner = done + i;
        }
      } else if (sums_reals) {
        for (ptrdiff_t i = 0; i < length_; ++i) real_sum += reals_[i];
      } else {
        kernels::widen(integers_.data(), dtype_, block_, rows_.step[0], length_);
        for (ptrdiff_t i = 0; i < length_; ++i) integer_sum += uint64_t(integers_[i]);
      }
    }
    if (reduction_.reducer >= Reducer::ArgMax) return winner;
    if (!picks && reduction_.reducer != Reducer::Product)
      accumulator.add(sums_reals ? Scalar(real_sum) : Scalar(integer_sum));
    return result_of(accumulator, reduction_.reducer, dtype_, count);
  }

 private:
  void take_block(int64_t most) {
    if (at_ == rows_.length && rows_.next()) at_ = 0;
    block_ = rows_.data[0] + at_ * rows_.step[0];
    length_ = ptrdiff_t(std::min<int64_t>(most, std::min(kernels::wide_block, rows_.length - at_)));
    at_ += length_;
    kernels::widen(reals_.data(), dtype_, block_, rows_.step[0], length_);
  }

  const Reduction& reduction_;
  DType dtype_;
  kernels::Rows rows_;
  Accumulator fresh_;
  ptrdiff_t at_;
  const std::byte* block_ = nullptr;
  ptrdiff_t length_ = 0;
  std::array<double, kernels::wide_block> reals_;
  std::array<int64_t, kernels::wide_block> integers_;
};

/// Global pooling, as a window over whole axes. The kernels add float32 in float32, so a long sum stays out.
bool reduce_as_window(const Reduce& op, const Work& work, int64_t count) {
  const Reduction& rule = op.reduction;
  const Tensor& x = work.inputs[0];
  const bool suits = rule.picks() ? rule.reducer < Reducer::ArgMax && count <= 1 << 16
                                  : rule.reducer != Reducer::Product && count <= 1 << 12 && !is_half(x.dtype);
  if (!suits || x.size() < 1 << 12) return false;
  Window window{.axes = {}, .reduction = rule};
  Tensor output = work.output;
  for (const int64_t axis : op.axes) {
    window.axes.push_back({.axis = axis, .count = 1, .adaptive = true});
    output.shape.insert(axis, 1);
    output.strides.insert(axis, 0);
  }
  return compute_in_vectors(window, {work.inputs, output});
}

}  // namespace

Ref reduce(Ref x, const Ints& axes, const Reduction& reduction, bool keep_axes) {
  expect(!axes.has_repeats() && x.shape().without(axes).size() + axes.size() == x.rank(),
         "each reduced axis exists and is named once");
  const DType dtype = reduction.reducer >= Reducer::ArgMax ? DType::Int64 : x.dtype();
  const Ref result = x.program().add(Reduce{axes.sorted(), reduction}, {x}, dtype, x.shape().without(axes));
  return keep_axes ? unsqueeze(result, axes) : result;
}

void trace(const Reduce& op, const Cell& cell, Trace& out) {
  const Ints& shape = cell.inputs[0].shape;
  const Ints reduced = shape.pick(op.axes);
  if (op.reduction.reducer == Reducer::Mean) out.divisor = reduced.product();
  if (reduced.contains(0)) return;
  const Ints order = inverse_permutation(Ints::range(0, shape.size()).without(op.axes) + op.axes);
  Ints inner = Ints::filled(reduced.size(), 0);
  while (out.add({0, (cell.position + inner).pick(order)}) && advance(inner, reduced)) {
  }
}

Scalar fold(const Reduce& op, const Cell& cell, Trace& trace) {
  Accumulator accumulator(op.reduction, cell.inputs[0].dtype);
  for (const Source& source : trace.sources) accumulator.add(cell.inputs.value_of(source));
  if (accumulator.winner() >= 0) trace.sources[size_t(accumulator.winner())].role = Role::Winner;
  return result_of(accumulator, op.reduction.reducer, cell.inputs[0].dtype, trace.divisor.value_or(1));
}

void compute(const Reduce& op, const Work& work) {
  Tensor input = work.inputs[0];
  const int64_t count = input.shape.pick(op.axes).product();
  if (reduce_as_window(op, work, count)) return;
  // With the reduced axes last, each output cell takes the next `count` values.
  input.shape = input.shape.without(op.axes) + input.shape.pick(op.axes);
  input.strides = input.strides.without(op.axes) + input.strides.pick(op.axes);
  // A broadcast view can have far more cells than any memory holds.
  check_work(double(input.size()), 200);

  Reducing reducing(op.reduction, input);
  const int width = byte_width(work.output.dtype);
  std::byte* const end = work.output.data() + work.output.size() * width;
  for (std::byte* out = work.output.data(); out != end; out += width)
    reducing.next(count).store(work.output.dtype, out);
}

}  // namespace opscope
