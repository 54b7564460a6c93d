#include "dialects/common/windows.hpp"

#include <algorithm>

#include "ops/geometry.hpp"

namespace opscope {
namespace {

int64_t window_count(const WindowAxis& along, int64_t length, Rounding rounding) {
  const int64_t room = length + along.pad_before + along.pad_after - along.span();
  if (rounding == Rounding::Floor) return floor_div(room, along.stride) + 1;
  if (rounding == Rounding::TowardZero) return room / along.stride + 1;
  const int64_t count = ceil_div(room, along.stride) + 1;
  const bool starts_outside = (count - 1) * along.stride >= length + along.pad_before;
  return rounding == Rounding::CeilStartingInside && starts_outside ? count - 1 : count;
}

}  // namespace

Window sliding_window(Reducer reducer, int64_t first_axis, const Ints& sizes, const Ints& strides,
                      const Ints& dilations) {
  expect(strides.size() == sizes.size() && !strides.any_below(1), "each axis has a positive stride");
  Window op{{}, {reducer}};
  for (int i = 0; i < sizes.size(); ++i) {
    op.axes.push_back({.axis = first_axis + i,
                       .size = within_geometry(sizes[i]),
                       .stride = within_geometry(strides[i]),
                       .dilation = i < dilations.size() ? within_geometry(dilations[i]) : 1});
  }
  return op;
}

Window adaptive_window(Reducer reducer, int64_t first_axis, const Ints& counts) {
  Window op{{}, {reducer}};
  for (int i = 0; i < counts.size(); ++i)
    op.axes.push_back({.axis = first_axis + i, .count = counts[i], .adaptive = true});
  return op;
}

void pad_explicitly(Window& op, const Ints& shape, const Ints& before, const Ints& after, Rounding rounding) {
  int i = 0;
  for (WindowAxis& along : op.axes) {
    along.pad_before = within_geometry(before[i]);
    along.pad_after = within_geometry(after[i++]);
    along.count = window_count(along, shape[along.axis], rounding);
  }
}

void pad_valid(Window& op, const Ints& shape, Rounding rounding) {
  const Ints none = Ints::filled(int64_t(op.axes.size()), 0);
  pad_explicitly(op, shape, none, none, rounding);
}

void pad_same(Window& op, const Ints& shape, bool odd_cell_first) {
  for (WindowAxis& along : op.axes) {
    along.count = ceil_div(shape[along.axis], along.stride);
    const int64_t total =
        std::max<int64_t>((along.count - 1) * along.stride + along.span() - shape[along.axis], 0);
    along.pad_before = (total + (odd_cell_first ? 1 : 0)) / 2;
    along.pad_after = total - along.pad_before;
  }
}

void require_windows(const Window& op, const Ints& shape, int64_t fewest, const char* error) {
  for (const WindowAxis& along : op.axes) {
    if (along.count >= fewest) continue;
    reject(error, "pool/no-window-fits",
           {{"axis", along.axis},
            {"span", along.span()},
            {"length", shape[along.axis]},
            {"padding", along.pad_before + along.pad_after}});
  }
}

void require_pad_within_half(const Window& op, const char* error) {
  for (const WindowAxis& along : op.axes) {
    const int64_t widest = std::max(along.pad_before, along.pad_after);
    if (widest > along.size / 2)
      reject(error, "pool/pad-over-half", {{"padding", widest}, {"kernel", along.size}});
  }
}

bool has_empty_window(const WindowAxis& along, int64_t length) {
  // Taps that are further apart than the input is long can miss it in any window, else only at the ends.
  constexpr int64_t most_looked_at = 1 << 16;
  const int64_t step =
      along.dilation > length && along.count < most_looked_at ? 1 : std::max<int64_t>(along.count - 1, 1);
  for (int64_t i = 0; i < along.count; i += step) {
    if (along.taps(i, length).within(0, length).count == 0) return true;
  }
  return false;
}

void count_cells(Window& op, const Ints& shape, Counted counted) {
  if (counted == Counted::WholeWindow) return;
  const bool padded = counted == Counted::InputAndPadding;
  for (WindowAxis& along : op.axes) {
    along.counted_from = padded ? -along.pad_before : 0;
    along.counted_to = shape[along.axis] + (padded ? along.pad_after : 0);
  }
}

Ints spatial_weights(const Window& op, const Ints& shape) {
  Ints weights = Ints::filled(shape.size(), 0);
  int64_t weight = 1;
  for (auto along = op.axes.rbegin(); along != op.axes.rend(); ++along) {
    weights[along->axis] = weight;
    weight *= shape[along->axis];
  }
  return weights;
}

Ref unpool(Ref x, Ref indices, const Ints& spatial, const IndexRules& rules) {
  const Ints planes = x.shape().slice(0, x.rank() - spatial.size());
  const Ints flat = planes + Ints{x.shape().slice(planes.size()).product()};
  const Ref zeros = broadcast_to(scalar(x.program(), x.dtype(), 0), planes + Ints{spatial.product()});
  const Scatter op{{.axis = planes.size(), .rules = rules}};
  return reshape(scatter(zeros, reshape(x, flat), {reshape(indices, flat)}, op), planes + spatial);
}

}  // namespace opscope
