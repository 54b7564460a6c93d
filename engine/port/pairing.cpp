#include "port/pairing.hpp"

#include <algorithm>

#include "kernels/copy.hpp"
#include "port/differences.hpp"
#include "port/values.hpp"

namespace opscope::port {
namespace {

Tensor seen_along(const Tensor& tensor, const Ints& axes) {
  Tensor view = tensor;
  view.shape = view.strides = {};
  for (const int64_t axis : axes) {
    view.shape.push_back(axis < 0 ? 1 : tensor.shape[axis]);
    view.strides.push_back(axis < 0 ? 1 : tensor.strides[axis]);
  }
  return view;
}

/// The axes longer than 1, in order.
Ints matching_long_axes(const Ints& first, const Ints& second) {
  Ints axes;
  int next = 0;
  for (const int64_t size : second) {
    while (size != 1 && next < first.size() && first[next] == 1) ++next;
    axes.push_back(size != 1 && next < first.size() ? next++ : -1);
  }
  return axes;
}

/// Whether the first pooling leaves the last axis alone; unknown without one.
std::optional<bool> has_channels_last(const Side& side) {
  Run run(side.inputs);
  try {
    run.perform(side.script);
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the steps before it still tell
  }
  for (const Node* node : outline_of(run)) {
    const auto* window = node->as<Window>();
    if (window == nullptr || window->axes.empty()) continue;
    const WindowAxis& last = window->axes.back();
    return last.axis + 1 < node->layout.rank() ||
           (window->axes.size() == size_t(node->layout.rank()) && last.size == 1 && last.stride == 1);
  }
  return std::nullopt;
}

bool is_replaceable(const Side& side, size_t input) {
  return input < side.replaceable.size() && side.replaceable[input];
}

}  // namespace

Ints channel_order(int rank, int move) {
  if (rank < 3 || move == 0) return Ints::range(0, rank);
  return move > 0 ? Ints{0} + Ints::range(2, rank) + Ints{1} : Ints{0, rank - 1} + Ints::range(1, rank - 1);
}

Tensor with_channels_moved(const Tensor& tensor, int move) {
  return seen_along(tensor, channel_order(tensor.rank(), move));
}

Tensors Pairing::apply(const Tensors& first, Tensors second) const {
  for (size_t i = 0; i < links.size(); ++i) {
    if (links[i].input < 0) continue;
    const Tensor view = seen_along(first[size_t(links[i].input)], links[i].axes);
    second[i] = view.has_values() ? kernels::contiguous(view, second[i].dtype)
                                  : Tensor(Layout::contiguous(second[i].dtype, view.shape));
  }
  return second;
}

Pairing pair_inputs(const Side& first, Side& second) {
  Pairing pairing;
  pairing.links.resize(second.inputs.size());
  const std::optional<bool> first_last = has_channels_last(first);
  const std::optional<bool> second_last = has_channels_last(second);
  const int move = first_last && second_last ? int(*second_last) - int(*first_last) : 0;

  Flags taken(first.inputs.size(), 0);
  // Equal values first, so that the order of the inputs does not matter where they can tell.
  for (const bool needs_equal_values : {true, false}) {
    for (size_t i = 0; i < second.inputs.size(); ++i) {
      for (size_t j = 0; j < first.inputs.size() && pairing.links[i].input < 0; ++j) {
        const Tensor& theirs = first.inputs[j];
        const Tensor& ours = second.inputs[i];
        if (taken[j] || (!needs_equal_values && is_float(theirs.dtype) != is_float(ours.dtype))) continue;
        const Ints moved = channel_order(theirs.rank(), move);
        for (const Ints& axes :
             {moved, Ints::range(0, theirs.rank()), matching_long_axes(theirs.shape, ours.shape)}) {
          const Tensor view = seen_along(theirs, axes);
          if (view.shape != ours.shape || view.size() != theirs.size()) continue;
          const bool equal = view.has_values() && ours.has_values() && first_different_cell(view, ours) < 0;
          if (needs_equal_values && !equal) continue;
          pairing.links[i] = {int(j), axes};
          taken[j] = 1;
          if (axes == moved && theirs.rank() >= 3) pairing.channel_move = move;
          const bool replaces = is_replaceable(first, j) || is_replaceable(second, i);
          if (!equal && replaces) second.inputs[i] = converted(view, ours.dtype);
          pairing.inputs_differ |= !equal && !replaces && view.has_values() && ours.has_values();
          break;
        }
      }
    }
  }
  return pairing;
}

}  // namespace opscope::port
