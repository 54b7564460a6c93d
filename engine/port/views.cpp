#include "port/views.hpp"

namespace opscope::port {
namespace {

const View* simple_view(const Node& node) {
  const auto* op = node.as<View>();
  return op != nullptr && op->slides < 0 && node.inputs.size() == 1 ? op : nullptr;
}

/// Whether the view shows all of this input axis, forwards.
bool is_whole(const Node& node, int axis) {
  const View& op = *node.as<View>();
  const int64_t length = node.inputs[0].dim(axis);
  if (op.follows[axis] < 0) return length == 1;
  return node.layout.shape[op.follows[axis]] == length &&
         (length <= 1 || (op.start[axis] == 0 && op.step[axis] == 1));
}

bool is_whole(const Node& node) {
  for (int axis = 0; axis < node.inputs[0].rank(); ++axis) {
    if (!is_whole(node, axis)) return false;
  }
  return true;
}

Value slice_of(int64_t start, int64_t step, int64_t count, int64_t length) {
  Value slice = whole_slice();
  if (count == 0) {
    slice.items[1] = 0;
    return slice;
  }
  if (count == 1) step = 1;
  const int64_t last = start + (count - 1) * step;
  if (start != (step > 0 ? 0 : length - 1)) slice.items[0] = start;
  if (last + step >= 0 && last + step < length) slice.items[1] = last + (step > 0 ? 1 : -1);
  if (step != 1) slice.items[2] = step;
  return slice;
}

}  // namespace

Value whole_slice() {
  Value slice(Value::Kind::Slice);
  while (slice.size() < 3) slice.add({});
  return slice;
}

View identity_view(int rank) { return {Ints::range(0, rank), Ints::filled(rank, 0), Ints::filled(rank, 1)}; }

bool keeps_order(const Node& node) {
  const View* op = simple_view(node);
  if (op == nullptr || !is_whole(node) || node.layout.size() != node.inputs[0].size()) return false;
  int64_t previous = -1;
  for (int axis = 0; axis < op->follows.size(); ++axis) {
    if (node.inputs[0].dim(axis) == 1) continue;
    if (op->follows[axis] <= previous) return false;
    previous = op->follows[axis];
  }
  return true;
}

bool only_broadcasts(const Node& node) {
  const View* op = simple_view(node);
  if (op == nullptr || !is_whole(node)) return false;
  const int extra = node.layout.rank() - op->follows.size();
  for (int axis = 0; axis < op->follows.size(); ++axis) {
    if (op->follows[axis] != axis + extra && op->follows[axis] >= 0) return false;
  }
  return extra >= 0;
}

std::optional<Ints> permutation_of(const Node& node) {
  const View* op = simple_view(node);
  if (op == nullptr || !is_whole(node) || op->follows.sorted() != Ints::range(0, node.layout.rank()))
    return std::nullopt;
  return inverse_permutation(op->follows);
}

std::optional<Value> subscript_of(const Node& node) {
  const View* op = simple_view(node);
  if (op == nullptr) return std::nullopt;
  const Ints& shape = node.layout.shape;
  Value key = Value::tuple({});
  int64_t next = 0;
  const auto add_new_axes = [&](int64_t until) {
    for (; next < until && shape[next] == 1 && !op->follows.contains(next); ++next) key.add(Value());
    return next == until;
  };
  for (int axis = 0; axis < op->follows.size(); ++axis) {
    if (op->follows[axis] < 0) {
      if (node.inputs[0].dim(axis) == 0) return std::nullopt;
      key.add(op->start[axis]);
    } else {
      if (!add_new_axes(op->follows[axis])) return std::nullopt;
      key.add(slice_of(op->start[axis], op->step[axis], shape[next++], node.inputs[0].dim(axis)));
    }
  }
  if (!add_new_axes(shape.size())) return std::nullopt;
  const Value whole = whole_slice();
  while (key.size() > 1 && key.items.back() == whole) key.items.pop_back();
  return key;
}

bool computes(const Node& node, Function function) {
  return node.as<Elementwise>() && node.as<Elementwise>()->function == function;
}

bool is_power_of_integers(const Node& node) {
  return computes(node, Function::Power) && integers_behind(node.inputs[0]) &&
         integers_behind(node.inputs[1]);
}

bool truncates(const Node& node) {
  return node.as<Cast>() && is_float(node.inputs[0].dtype()) && is_integer(node.layout.dtype);
}

Ref integers_behind(Ref floats) {
  const Node& node = floats.node();
  if (!is_float(floats.dtype())) return floats;
  if (node.as<Cast>() || only_broadcasts(node)) return integers_behind(node.inputs[0]);
  const std::optional<Scalar> number = scalar_behind(floats);
  return number && number->real == double(number->integer) ? floats : Ref();
}

std::optional<Scalar> scalar_behind(Ref ref) {
  const Node& node = ref.node();
  if (simple_view(node) != nullptr) return scalar_behind(node.inputs[0]);
  return node.as<Constant>() && ref.rank() == 0 ? std::optional(node.as<Constant>()->values[0])
                                                : std::nullopt;
}

}  // namespace opscope::port
