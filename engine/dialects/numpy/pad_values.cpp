#include "dialects/numpy/pad_values.hpp"

#include <algorithm>
#include <cstdlib>

#include "dialects/numpy/functions.hpp"

namespace opscope::numpy {
namespace {

struct Ranked {
  Scalar value;
  int64_t position;
};

/// NaN comes last.
int compare_ranked(const void* first, const void* second) {
  const Scalar& a = static_cast<const Ranked*>(first)->value;
  const Scalar& b = static_cast<const Ranked*>(second)->value;
  return a == b ? 0 : a < b || b.is_nan() ? -1 : 1;
}

/// The two cells in the middle of each line's order, which are one cell twice in a line of odd length or with
/// a NaN. No canonical op sorts, so their positions are found here, from the values.
Ref middle_pair(Ref x, int64_t axis) {
  const Ref lines = move_axis(x, axis, x.rank() - 1);
  const Tensor values = lines.peek();
  const int64_t length = x.dim(axis);
  std::vector<Scalar> positions;
  std::vector<Ranked> line(static_cast<size_t>(length));
  for (int64_t first = 0; first < x.size(); first += length) {
    for (int64_t i = 0; i < length; ++i) line[size_t(i)] = {values.at_cell(first + i), i};
    std::qsort(line.data(), line.size(), sizeof(Ranked), compare_ranked);
    for (const int64_t middle : {(length - 1) / 2, length / 2}) {
      positions.emplace_back((line.back().value.is_nan() ? line.back() : line[size_t(middle)]).position);
    }
  }
  const Ref indices = constant(x.program(), DType::Int64, lines.shape().with(-1, 2), positions);
  return gather(x, {move_axis(indices, x.rank() - 1, axis)}, {{.axis = axis}});
}

/// `count` cells mirrored through the first.
Ref mirrored_start(Ref x, int64_t axis, int64_t count, int64_t skipped) {
  const DType dtype = x.dtype() == DType::Bool ? DType::Int8 : x.dtype();
  const Ref twice_the_edge = binary(Function::Multiply, cast(slice(x, axis, 0, 1), dtype), 2);
  return binary(Function::Subtract, twice_the_edge,
                cast(slice(x, axis, skipped + count - 1, count, -1), dtype));
}

}  // namespace

Ref statistic_along(Ref x, int64_t axis, Statistic statistic) {
  if (statistic < Statistic::Mean)
    return reduce(x, {axis}, {statistic == Statistic::Maximum ? Reducer::Max : Reducer::Min}, true);
  const Ref cells = statistic == Statistic::Median && x.size() > 0 ? middle_pair(x, axis) : x;
  Ref mean = reduce(cast(cells, DType::Float64), {axis}, {Reducer::Mean}, true);
  if (is_integer(x.dtype())) mean = nearest_whole(mean);
  return cast(mean, x.dtype());
}

Ref ramp_towards(const Args& args, Ref edge, int64_t axis, int64_t width, const Scalar& end) {
  const Conventions& rules = conventions(args);
  const Ref position = positions_along(args.program(), edge.shape().with(axis, width), axis, rules.real);
  const Ref ramp = rules.interpolate(args, scalar(args.program(), rules.real, end), cast(edge, rules.real),
                                     position, width, !is_float(edge.dtype()));
  return cast(is_integer(edge.dtype()) ? unary(Function::Floor, ramp) : ramp, edge.dtype());
}

Ref reflect_odd(Ref x, int64_t axis, int64_t before, int64_t after, bool repeats_edge,
                bool period_by_period) {
  // Past this many periods every library's result is built by doubling, which keeps the program short.
  constexpr int64_t most_periods = 64;
  const int64_t skipped = repeats_edge || x.dim(axis) == 1 ? 0 : 1;
  const int64_t period = x.dim(axis) - skipped;
  while (before + after > 0) {
    const bool doubles = !period_by_period || before + after > most_periods * period;
    const int64_t reach = doubles ? (x.dim(axis) - skipped) / period * period : period;
    Refs parts{x};
    if (before > 0) parts.insert(parts.begin(), mirrored_start(x, axis, std::min(before, reach), skipped));
    if (after > 0)
      parts.push_back(flip(mirrored_start(flip(x, {axis}), axis, std::min(after, reach), skipped), {axis}));
    x = concat(parts, x.dtype(), axis);
    before -= std::min(before, reach);
    after -= std::min(after, reach);
  }
  return x;
}

}  // namespace opscope::numpy
