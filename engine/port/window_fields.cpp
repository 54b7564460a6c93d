#include <algorithm>

#include "inspect/describe.hpp"
#include "port/fields.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

Ints each(const std::vector<WindowAxis>& axes, int64_t WindowAxis::* field) {
  Ints values;
  for (const WindowAxis& along : axes) values.push_back(along.*field);
  return values;
}

/// For frameworks that slide a window over every axis.
void add_whole_tensor_fields(const Window& op, const Ints& shape, Wording& wording) {
  Ints sizes = Ints::filled(shape.size(), 1);
  Ints strides = sizes;
  Ints dilations = sizes;
  Value pads = Value::tuple({});
  while (pads.size() < shape.size()) pads.add(Ints{0, 0});
  for (const WindowAxis& along : op.axes) {
    sizes[along.axis] = along.size;
    strides[along.axis] = along.stride;
    dilations[along.axis] = along.dilation;
    pads.items[size_t(along.axis)] = Ints{along.pad_before, reached_padding(along, shape[along.axis])};
  }
  wording.set(
      {{"all_sizes", sizes}, {"all_strides", strides}, {"all_pads", pads}, {"volume", sizes.product()}});
  if (!dilations.all_equal(1)) wording.set({{"all_dilations", dilations}});
}

void add_sliding_fields(const std::vector<WindowAxis>& axes, const Ints& shape, Wording& wording) {
  const Ints sizes = each(axes, &WindowAxis::size);
  const Ints strides = each(axes, &WindowAxis::stride);
  const Ints dilations = each(axes, &WindowAxis::dilation);
  const Ints before = each(axes, &WindowAxis::pad_before);
  const Ints after = each(axes, &WindowAxis::pad_after);
  Ints reached;
  Ints pairs;
  Ints halves;
  bool overhangs = false;
  for (const WindowAxis& along : axes) {
    reached.push_back(reached_padding(along, shape[along.axis]));
    pairs = pairs + Ints{along.pad_before, reached[-1]};
    halves.push_back((along.span() - 1) / 2);
    overhangs |= reached[-1] > along.pad_after;
  }
  const bool padded = !(before + after + reached).all_equal(0);
  wording.set_each("size", sizes);
  wording.set_list("sizes", sizes);
  wording.set_each("stride", strides);
  wording.set_list("strides", strides);
  wording.set_each("pad", before);
  wording.set_each("half_pad", padded ? halves : before);
  wording.set_list("pad_pairs", pairs);
  wording.set({{"same_or_valid", padded ? "same" : "valid"}, {"SAME_OR_VALID", padded ? "SAME" : "VALID"}});
  if (!dilations.all_equal(1)) {
    wording.set_each("dilation", dilations);
    wording.set_list("dilations", dilations);
  }
  if (!(before + after).all_equal(0)) wording.set_list("pads", before + after);
  if (!(before + reached).all_equal(0)) wording.set_list("reached_pads", before + reached);
  if (overhangs) wording.set({{"ceil", 1}});
}

}  // namespace

bool passes_through(const WindowAxis& along, int64_t length) {
  return along.count == length &&
         (along.adaptive || (along.size == 1 && along.stride == 1 && along.pad_before == 0));
}

int64_t reached_padding(const WindowAxis& along, int64_t length) {
  return std::max<int64_t>((along.count - 1) * along.stride + along.span() - along.pad_before - length, 0);
}

std::vector<WindowAxis> spatial_axes(const Node& window) {
  std::vector<WindowAxis> axes = window.as<Window>()->axes;
  const Ints& shape = window.inputs[0].shape();
  if (int(axes.size()) != shape.size() || shape.size() < 3 || !passes_through(axes[0], shape[0])) return axes;
  if (passes_through(axes[1], shape[1])) return {axes.begin() + 2, axes.end()};
  if (passes_through(axes.back(), shape[-1])) return {axes.begin() + 1, axes.end() - 1};
  return axes;
}

void add_window_fields(const Node& node, Wording& wording) {
  const Window& op = *node.as<Window>();
  const Ints& shape = node.inputs[0].shape();
  const DType dtype = node.layout.dtype;
  const char* reducer = name_of(op.reduction.reducer);
  const char* with_indices = op.indices ? "_indices" : "";
  const bool adaptive = std::ranges::any_of(op.axes, &WindowAxis::adaptive);
  if (op.divisor) wording.set({{"divisor", *op.divisor}});
  wording.set({{"start", python_number(op.reduction.start.value_or(op.reduction.neutral(dtype)), dtype)}});

  const std::vector<WindowAxis> axes = spatial_axes(node);
  const Ints positions = each(axes, &WindowAxis::axis);
  const int d = positions.size();
  if (d >= 1 && d <= 3 && positions == Ints::range(positions[0], positions[0] + d)) {
    const bool last = positions[-1] + 1 < shape.size();
    wording.set({{"d", d}, {"channels", last ? "channels_last" : "channels_first"}});
    if (last) wording.set({{"last_format", d == 1 ? "NLC" : d == 2 ? "NHWC" : "NDHWC"}});
    wording.set_each("count", each(axes, &WindowAxis::count));
    if (!adaptive) add_sliding_fields(axes, shape, wording);
    wording.offer(adaptive ? "adaptive." : "pool.", reducer, with_indices);
  }
  if (adaptive) return;
  add_whole_tensor_fields(op, shape, wording);
  wording.offer("window.", reducer, with_indices);
}

}  // namespace opscope::port
