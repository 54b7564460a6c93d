#include <algorithm>
#include <utility>

#include "port/fields.hpp"
#include "port/recipes.hpp"
#include "port/views.hpp"

namespace opscope::port {
namespace {

/// More windows than this on an axis are not written out one by one.
constexpr int64_t most_unrolled = 32;

/// Adaptive windows that divide their axis evenly are ordinary ones.
Refs as_sliding(const Node& node, const Refs& in) {
  Window op = *node.as<Window>();
  for (WindowAxis& along : op.axes) {
    const int64_t length = in[0].dim(along.axis);
    if (!along.adaptive || length == 0 || length % along.count != 0) return {};
    along = {.axis = along.axis,
             .size = length / along.count,
             .stride = length / along.count,
             .count = along.count};
  }
  return pooled(op, in[0]);
}

Refs as_reduction(const Node& node, const Refs& in) {
  const Window& op = *node.as<Window>();
  Ints axes;
  for (const WindowAxis& along : op.axes) {
    const int64_t length = in[0].dim(along.axis);
    if (passes_through(along, length)) continue;
    const WindowAxis::Taps taps = along.taps(0, length);
    if (along.count != 1 || taps.first != 0 || taps.step != 1 || taps.count != length) return {};
    axes.push_back(along.axis);
  }
  if (op.indices || op.divisor) return {};
  return {axes.empty() ? in[0] : reduce(in[0], axes, op.reduction, true)};
}

/// Pools a tensor of batch, channels and `rank - 2` spatial axes, with the channels first or last.
Refs in_layout(const Node& node, Ref x, bool channels_last, int extra_spatial) {
  Window op = *node.as<Window>();
  op.axes = spatial_axes(node);
  if (op.axes.size() > 3)
    std::erase_if(op.axes, [&](const WindowAxis& along) { return passes_through(along, x.dim(along.axis)); });
  Ints spatial;
  for (const WindowAxis& along : op.axes) spatial.push_back(along.axis);
  const Ints others = Ints::range(0, x.rank()).without(spatial);
  if (spatial.empty() || spatial.size() + extra_spatial > 3) return {};

  const Ints batch = others.slice(0, -1);
  const Ints channel = others.slice(-1);
  const Ints order = channels_last ? batch + spatial + channel : others + spatial;
  const Ints batch_size{x.shape().pick(batch).product()};
  const Ints channel_size{x.shape().pick(channel).product()};
  const Ints units = Ints::filled(extra_spatial, 1);
  const Ints lengths = units + x.shape().pick(spatial);
  const Ints shape = batch_size + (channels_last ? lengths + channel_size : channel_size + lengths);
  if (order == Ints::range(0, x.rank()) && shape == x.shape()) return {};

  if (op.indices) {
    const Ints& weights = op.indices->weights;
    if (batch.size() > 1) return {};
    const auto weight = [&](const Ints& axes) { return axes.empty() ? Ints{0} : weights.pick(axes); };
    const Ints inner = Ints::filled(extra_spatial, 0) + weights.pick(spatial);
    op.indices->weights = weight(batch) + (channels_last ? inner + weight(channel) : weight(channel) + inner);
  }
  if (extra_spatial > 0) {
    op.axes.push_back({.count = 1, .adaptive = op.axes[0].adaptive});
    for (size_t i = op.axes.size() - 1; i > 0; --i) std::swap(op.axes[i], op.axes[i - 1]);
  }
  int64_t next = channels_last ? 1 : 2;
  for (WindowAxis& along : op.axes) along.axis = next++;
  Refs results = pooled(op, reshape(permute(x, order), shape));
  for (Ref& result : results)
    result = permute(reshape(result, node.layout.shape.pick(order)), inverse_permutation(order));
  return results;
}

template <bool ChannelsLast, int ExtraSpatial>
Refs in_layout(const Node& node, const Refs& in) {
  return in_layout(node, in[0], ChannelsLast, ExtraSpatial);
}

/// Pads with a value that changes nothing, so that plain windows fit. A mean then counts every cell.
Ref padded_for(Window& op, Ref x) {
  Pad widths{Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 0), PadMode::Constant,
             op.reduction.neutral(x.dtype())};
  for (WindowAxis& along : op.axes) {
    const int64_t length = x.dim(along.axis);
    const int64_t spare = length + along.pad_before - (along.count - 1) * along.stride - along.span();
    widths.before[along.axis] = along.pad_before;
    widths.after[along.axis] = spare >= along.stride ? -spare : reached_padding(along, length);
    along = {.axis = along.axis,
             .size = along.size,
             .stride = along.stride,
             .dilation = along.dilation,
             .count = along.count};
  }
  op.divisor.reset();
  return (widths.before + widths.after).all_equal(0) ? x : pad(x, widths);
}

/// The share of each window's cells that count in its divisor, as the mean of a mask. Null if all do.
Ref counted_share(const Window& op, const Window& plain, Ref x) {
  Ints shape = Ints::filled(x.rank(), 1);
  Pad widths{Ints::filled(x.rank(), 0), Ints::filled(x.rank(), 0)};
  for (const WindowAxis& along : op.axes) {
    const int64_t end = (along.count - 1) * along.stride + along.span() - along.pad_before;
    const int64_t from = std::clamp(along.counted_from, -along.pad_before, end);
    const int64_t to = std::clamp(along.counted_to, from, end);
    shape[along.axis] = to - from;
    widths.before[along.axis] = from + along.pad_before;
    widths.after[along.axis] = end - to;
  }
  if ((widths.before + widths.after).all_equal(0)) return {};
  return window(pad(broadcast_to(scalar(x.program(), x.dtype(), 1), shape), widths), plain);
}

int64_t volume_of(const Window& op) {
  Ints sizes;
  for (const WindowAxis& along : op.axes) sizes.push_back(along.size);
  return sizes.product();
}

Refs padded_by_hand(const Node& node, const Refs& in) {
  const Window& op = *node.as<Window>();
  if (op.indices || std::ranges::any_of(op.axes, &WindowAxis::adaptive)) return {};
  Window plain = op;
  const Ref padded = padded_for(plain, in[0]);
  if (padded == in[0] && !op.divisor) return {};
  if (op.reduction.reducer != Reducer::Mean) return {window(padded, plain)};
  if (!is_float(padded.dtype())) return {};
  const Ref mean = window(padded, plain);
  if (op.divisor) return {binary(Function::Multiply, mean, double(volume_of(op)) / double(*op.divisor))};
  const Ref share = counted_share(op, plain, in[0]);
  return {share ? binary(Function::Divide, mean, share) : mean};
}

/// A minimum is the maximum of the negatives; a sum and a mean of whole windows differ by a factor.
Refs by_other_reducer(const Node& node, const Refs& in) {
  Window op = *node.as<Window>();
  Reduction& reduction = op.reduction;
  if (reduction.reducer == Reducer::Max || !is_float(in[0].dtype()) ||
      std::ranges::any_of(op.axes, &WindowAxis::adaptive))
    return {};
  if (reduction.reducer == Reducer::Min) {
    reduction.reducer = Reducer::Max;
    if (reduction.start) reduction.start = *reduction.start * -1;
    return {unary(Function::Negate, window(unary(Function::Negate, in[0]), op))};
  }
  if (reduction.reducer != Reducer::Sum) return {};
  reduction.reducer = Reducer::Mean;
  op.divisor = 1;
  return {window(in[0], op)};
}

/// The divisors of the windows along one axis.
std::vector<Scalar> counts_along(const WindowAxis& along, int64_t length) {
  std::vector<Scalar> counts;
  for (int64_t i = 0; i < along.count; ++i)
    counts.emplace_back(along.taps(i, length).within(along.counted_from, along.counted_to).count);
  return counts;
}

Ref divided(const Window& op, Ref sums, const Ints& input_shape) {
  int64_t common = op.divisor.value_or(1);
  Ref divisor;
  for (const WindowAxis& along : op.divisor ? std::vector<WindowAxis>() : op.axes) {
    const std::vector<Scalar> counts = counts_along(along, input_shape[along.axis]);
    if (std::ranges::count(counts, counts[0]) == along.count) {
      common *= counts[0].integer;
      continue;
    }
    const Ref factor = constant(sums.program(), sums.dtype(),
                                Ints::filled(sums.rank() - along.axis, 1).with(0, along.count), counts);
    divisor = divisor ? binary(Function::Multiply, divisor, factor) : factor;
  }
  if (!divisor) return common == 1 ? sums : binary(Function::Divide, sums, common);
  return binary(Function::Divide, sums, common == 1 ? divisor : binary(Function::Multiply, divisor, common));
}

Refs mean_from_sum(const Node& node, const Refs& in) {
  const Window& op = *node.as<Window>();
  if (op.reduction.reducer != Reducer::Mean) return {};
  Window sum = op;
  sum.reduction.reducer = Reducer::Sum;
  sum.divisor.reset();
  return {divided(op, window(in[0], sum), in[0].shape())};
}

/// Reduces one axis at a time: a sliding view where the windows are even, else each window on its own.
Refs axis_by_axis(const Node& node, const Refs& in, bool slides) {
  const Window& op = *node.as<Window>();
  const bool adaptive = std::ranges::any_of(op.axes, &WindowAxis::adaptive);
  if (op.indices || (adaptive && slides)) return {};
  Reduction reduction = op.reduction;
  if (reduction.reducer == Reducer::Mean) reduction.reducer = Reducer::Sum;
  Window plain = op;
  Ref x = adaptive ? in[0] : padded_for(plain, in[0]);
  Ints taps_axes;
  for (const WindowAxis& along : plain.axes) {
    const int64_t length = x.dim(along.axis);
    if (passes_through(along, length)) continue;
    if (slides) {
      x = windows_along(x, along.axis, along.span());
      x = slice(slice(x, along.axis, 0, along.count, along.stride), x.rank() - 1, 0, along.size,
                along.dilation);
      taps_axes.push_back(x.rank() - 1);
      continue;
    }
    if ((adaptive ? along.count : along.size) > most_unrolled) return {};
    Refs parts;
    for (int64_t i = 0; i < (adaptive ? along.count : along.size); ++i) {
      const WindowAxis::Taps taps = along.taps(i, length);
      parts.push_back(adaptive ? reduce(slice(x, along.axis, taps.first, taps.count), {along.axis}, reduction)
                               : slice(x, along.axis, i * along.dilation, along.count, along.stride));
    }
    x = adaptive ? stack(parts, x.dtype(), along.axis) : reduce(stack(parts, x.dtype(), 0), {0}, reduction);
  }
  if (!taps_axes.empty()) x = reduce(x, taps_axes, reduction);
  return {op.reduction.reducer == Reducer::Mean ? divided(op, x, in[0].shape()) : x};
}

template <bool Slides>
Refs axis_by_axis(const Node& node, const Refs& in) {
  return axis_by_axis(node, in, Slides);
}

/// The cells of the input that one window reads, as a view of the pooled axes with these strides.
Layout cells_of_window(const Window& op, const Ints& position, const Ints& lengths, const Ints& strides) {
  Layout cells;
  for (int i = 0; i < lengths.size(); ++i) {
    const WindowAxis::Taps taps = op.axes[size_t(i)].taps(position[i], lengths[i]).within(0, lengths[i]);
    cells.shape.push_back(taps.count);
    cells.strides.push_back(taps.step * strides[i]);
    cells.offset += taps.first * strides[i];
  }
  return cells;
}

/// Gathers each window through a table of its cells, in which a repeat of the last fills up a short window.
Refs maximum_by_table(const Node& node, const Refs& in) {
  const Window& op = *node.as<Window>();
  if (!op.reduction.picks()) return {};
  Program& program = in[0].program();
  Ints spatial;
  for (const WindowAxis& along : op.axes) spatial.push_back(along.axis);
  const Ints others = Ints::range(0, in[0].rank()).without(spatial);
  const Ints lengths = in[0].shape().pick(spatial);
  const Ints counts = node.layout.shape.pick(spatial);
  if (counts.product() > longest_table) return {};

  const auto cells_of = [&](int64_t window, const Ints& weights) {
    return cells_of_window(op, position_of(window, counts), lengths, weights);
  };
  int64_t longest = 0;
  for (int64_t i = 0; i < counts.product(); ++i) {
    const int64_t size = cells_of(i, row_major_strides(lengths)).size();
    longest = std::max(longest, size);
    if (size == 0 || longest > longest_table / counts.product()) return {};
  }
  const auto table = [&](const Ints& weights) {
    std::vector<Scalar> entries;
    for (int64_t i = 0; i < counts.product(); ++i) {
      const Layout cells = cells_of(i, weights);
      const int64_t last = cells.size() - 1;
      for (int64_t k = 0; k < longest; ++k) {
        const int64_t cell = std::min(k, last);
        entries.emplace_back(cells.offset_of(
            position_of(op.reduction.tie == TieRule::Last ? last - cell : cell, cells.shape)));
      }
    }
    return constant(program, DType::Int64, counts + Ints{longest}, entries);
  };
  const Ints outer = in[0].shape().pick(others);
  const Ref rows = reshape(permute(in[0], others + spatial), outer + Ints{lengths.product()});
  const Ref cells = table(row_major_strides(lengths));
  const Ref gathered = take(rows, cells, outer.size());
  const Ints last{gathered.rank() - 1};
  Refs results{reduce(gathered, last, op.reduction)};
  if (op.indices) {
    const Ints& weights = op.indices->weights;
    const Ref codes =
        weights.pick(spatial) == row_major_strides(lengths) ? cells : table(weights.pick(spatial));
    const Ref winner = reduce(
        gathered, last, {op.reduction.picks_largest() ? Reducer::ArgMax : Reducer::ArgMin, op.reduction.nan});
    const Ref first_of_window =
        reshape(sequence(program, DType::Int64, counts.product(), 0, longest), counts);
    Ref index = take(flat(codes), binary(Function::Add, winner, first_of_window));
    for (int i = 0; i < others.size(); ++i) {
      if (weights[others[i]] == 0 || outer[i] == 1) continue;
      const Ref offsets = sequence(program, DType::Int64, outer[i], 0, weights[others[i]]);
      index = binary(Function::Add, index, as_column(offsets, index.rank() - i));
    }
    results.push_back(cast(index, op.indices->dtype));
  }
  for (Ref& result : results) result = permute(result, inverse_permutation(others + spatial));
  return results;
}

constexpr Recipe recipes[]{
    {as_reduction},
    {as_sliding},
    {by_other_reducer},
    {in_layout<false, 0>},
    {in_layout<true, 0>},
    {padded_by_hand},
    {mean_from_sum},
    {through<DType::Float32>, false, LargeIntegers},
    {in_layout<false, 1>},
    {with_plain_extreme},
    {with_nan_restored},
    {axis_by_axis<true>, true},
    {axis_by_axis<false>, true},
    {maximum_by_table, true},
};

}  // namespace

std::span<const Recipe> window_recipes() { return recipes; }

}  // namespace opscope::port
