#include "port/window_differences.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inspect/describe.hpp"
#include "port/fields.hpp"

namespace opscope::port {
namespace {

/// A window axis, seen from before the padding.
struct Axis : WindowAxis {
  int64_t length;
  /// Whether a window reads cells that a Pad filled.
  bool reads_fill = false;

  Taps taps_of(int64_t window) const { return taps(window, length); }
};

std::vector<Axis> axes_of(const Pooling& pooling) {
  const Ints& shape = pooling.window->inputs[0].shape();
  std::vector<Axis> axes;
  for (const WindowAxis& along : pooling.window->as<Window>()->axes) {
    Axis axis{along, shape[along.axis]};
    if (pooling.pad != nullptr && !along.adaptive) {
      const Pad& pad = *pooling.pad->as<Pad>();
      const int64_t before = pad.before[along.axis];
      const int64_t padded_length = std::exchange(axis.length, pooling.pad->inputs[0].dim(along.axis));
      axis.pad_before += before;
      axis.counted_from -= before;
      axis.counted_to -= before;
      const int64_t last = (along.count - 1) * along.stride - axis.pad_before + along.span() - 1;
      axis.reads_fill = before > 0 || (last >= axis.length && padded_length - before > axis.length);
    }
    axes.push_back(axis);
  }
  return axes;
}

bool same_taps(const Axis& a, const Axis& b, int64_t window) {
  const WindowAxis::Taps first = a.taps_of(window);
  const WindowAxis::Taps second = b.taps_of(window);
  return first.first == second.first && first.count == second.count &&
         (first.count == 1 || first.step == second.step);
}

std::optional<Note> geometry_difference(const Axis& a, const Axis& b) {
  const auto note = [](const char* rule, int64_t first, int64_t second) {
    return Note(rule, {{"first", first}, {"second", second}});
  };
  if (a.adaptive || b.adaptive) {
    if (a.count != b.count) return note("compare/window-count", a.count, b.count);
    for (int64_t window = 0; window < std::min<int64_t>(a.count, 4096); ++window) {
      if (!same_taps(a, b, window)) return Note("compare/window-bounds", {{"window", window}});
    }
    return std::nullopt;
  }
  if (a.size != b.size) return note("compare/window-size", a.size, b.size);
  if (a.dilation != b.dilation && a.size > 1) return note("compare/window-dilation", a.dilation, b.dilation);
  if (a.stride != b.stride && std::max(a.count, b.count) > 1)
    return note("compare/window-stride", a.stride, b.stride);
  if (a.pad_before != b.pad_before) {
    const int64_t shift = b.pad_before - a.pad_before;
    const Value cells =
        said(std::abs(shift) == 1 ? "compare/one-cell" : "compare/cells", {{"count", std::abs(shift)}});
    return Note(shift > 0 ? "compare/windows-earlier" : "compare/windows-later",
                {{"cells", cells}, {"first", a.pad_before}, {"second", b.pad_before}});
  }
  if (a.count == b.count) return std::nullopt;
  const Axis& longer = a.count > b.count ? a : b;
  const bool empty = longer.taps_of(longer.count - 1).within(0, longer.length).count == 0;
  return note(empty ? "compare/empty-window" : "compare/last-window", a.count, b.count);
}

/// Of a corner window, or one next to it, where divisors can differ.
int64_t divisor_at(const Window& op, const std::vector<Axis>& axes, int64_t from_end) {
  int64_t divisor = 1;
  for (const Axis& axis : axes) {
    if (axis.count == 0) return 0;
    const int64_t window = from_end == 0 ? 0 : std::max<int64_t>(axis.count - from_end, 0);
    divisor *= axis.taps_of(window).within(axis.counted_from, axis.counted_to).count;
  }
  return op.divisor.value_or(divisor);
}

/// Padding is ignored unless its value can change the result.
Value padding_of(const Pooling& pooling, const std::vector<Axis>& axes) {
  if (std::ranges::none_of(axes, &Axis::reads_fill)) return said("compare/padding-ignored");
  const Reduction& reduction = pooling.window->as<Window>()->reduction;
  const DType dtype = pooling.window->layout.dtype;
  const Scalar fill = pooling.pad->as<Pad>()->fill.as(dtype);
  return fill == reduction.neutral(dtype) ? said("compare/padding-ignored")
                                          : said("compare/padding-as", {{"value", fill.real}});
}

/// The weights of the axes that have more than one position.
Ints index_weights(const Pooling& pooling) {
  const Ints& shape = pooling.window->inputs[0].shape();
  Ints weights;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1)
      weights.push_back(pooling.window->as<Window>()->indices.value_or(IndexEncoding()).weights[axis]);
  }
  return weights;
}

Value nan_rule(NanRule rule) {
  static constexpr const char* rules[]{"compare/nan-propagates", "compare/nan-skipped",
                                       "compare/nan-if-first", "compare/nan-if-last"};
  return said(rules[size_t(rule)]);
}

}  // namespace

void add_differences(const Reduction& a, const Reduction& b, DType dtype, std::vector<Difference>& out) {
  add_difference("compare/reducer", name_of(a.reducer), name_of(b.reducer), out);
  if (!a.picks() || !b.picks()) return;
  if (is_float(dtype)) add_difference("compare/nan", nan_rule(a.nan), nan_rule(b.nan), out, Nan);
  const Scalar neutral = a.neutral(dtype);
  const Scalar first = a.start.value_or(neutral);
  const Scalar second = b.start.value_or(neutral);

  const bool extreme = std::min(std::fabs(first.real), std::fabs(second.real)) >= Scalar::highest(dtype).real;
  add_difference("compare/start", first, second, out, extreme ? Infinity : Always);
}

void add_differences(const Pooling& first, const Pooling& second, std::vector<Difference>& out) {
  const Window& a = *first.window->as<Window>();
  const Window& b = *second.window->as<Window>();
  std::vector<Axis> a_axes = axes_of(first);
  std::vector<Axis> b_axes = axes_of(second);
  if (a_axes.size() != b_axes.size()) {
    std::erase_if(a_axes, [](const Axis& axis) { return passes_through(axis, axis.length); });
    std::erase_if(b_axes, [](const Axis& axis) { return passes_through(axis, axis.length); });
  }
  const auto lengths = [](const std::vector<Axis>& axes) {
    Ints all;
    for (const Axis& axis : axes) all.push_back(axis.length);
    return all;
  };
  if (lengths(a_axes) != lengths(b_axes))
    return add_difference("compare/window-axes", lengths(a_axes), lengths(b_axes), out);
  for (size_t i = 0; i < a_axes.size(); ++i) {
    if (const std::optional<Note> note = geometry_difference(a_axes[i], b_axes[i]))
      out.push_back({*note, Always});
  }

  add_difference("compare/padding", padding_of(first, a_axes), padding_of(second, b_axes), out);

  for (int64_t from_end = 0;
       from_end <= 2 && a.reduction.reducer == Reducer::Mean && b.reduction.reducer == Reducer::Mean;
       ++from_end) {
    const int64_t a_divisor = divisor_at(a, a_axes, from_end);
    const int64_t b_divisor = divisor_at(b, b_axes, from_end);
    if (a_divisor == b_divisor) continue;
    add_difference(a.divisor || b.divisor ? "compare/divisor" : "compare/edge-divisor", a_divisor, b_divisor,
                   out);
    break;
  }
  add_differences(a.reduction, b.reduction, first.window->layout.dtype, out);
  if (!a.indices || !b.indices) return;
  add_difference("compare/index-encoding", index_weights(first), index_weights(second), out);
  if (a.reduction.tie != b.reduction.tie) out.push_back({{"compare/ties", {}}, Ties});
}

}  // namespace opscope::port
