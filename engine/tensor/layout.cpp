#include "tensor/layout.hpp"

#include <algorithm>

#include "tensor/failure.hpp"

namespace opscope {

Layout Layout::contiguous(DType dtype, const Ints& shape) {
  return {.shape = shape, .strides = row_major_strides(shape), .dtype = dtype};
}

bool Layout::is_contiguous() const {
  int64_t expected = 1;
  for (int axis = rank() - 1; axis >= 0; --axis) {
    if (shape[axis] != 1 && strides[axis] != expected) return shape.contains(0);
    expected *= shape[axis];
  }
  return true;
}

bool Layout::overlaps_itself() const {
  for (int axis = 0; axis < rank(); ++axis) {
    if (shape[axis] > 1 && strides[axis] == 0) return !shape.contains(0);
  }
  return false;
}

int64_t Layout::offset_of(const Ints& position) const {
  int64_t result = offset;
  for (int axis = 0; axis < rank(); ++axis) result += position[axis] * strides[axis];
  return result;
}

// Shape 4×6 with strides 12, 1 is two runs that are even in themselves. 2×2×6 splits the first, and gets
// strides 24, 12, 1. 24 would span both, and needs a copy.
std::optional<Ints> Layout::strides_for(const Ints& new_shape) const {
  Ints result = row_major_strides(new_shape);
  if (is_contiguous()) return result;
  int axis = rank() - 1;
  int64_t left_in_run = 1;
  int64_t stride = 1;
  for (int new_axis = new_shape.size() - 1; new_axis >= 0; --new_axis) {
    const int64_t length = new_shape[new_axis];
    for (; left_in_run % length != 0; --axis) {
      if (axis < 0) return std::nullopt;
      if (shape[axis] == 1) continue;
      if (left_in_run == 1) stride = strides[axis];
      if (strides[axis] != stride * left_in_run) return std::nullopt;
      left_in_run *= shape[axis];
    }
    result[new_axis] = stride;
    stride *= length;
    left_in_run /= length;
  }
  return result;
}

bool Layout::operator==(const Layout& other) const = default;

Ints row_major_strides(const Ints& shape) {
  if (shape.size() > limits::rank) past_limit("limit/rank", {{"limit", limits::rank}});
  expect(!shape.any_below(0), "no dimension is negative");
  shape.product();
  Ints strides = shape;
  int64_t stride = 1;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    strides[axis] = stride;
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

Ints position_of(int64_t cell, const Ints& shape) {
  Ints position = shape;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    position[axis] = cell % shape[axis];
    cell /= shape[axis];
  }
  return position;
}

int64_t cell_of(const Ints& position, const Ints& shape) {
  int64_t cell = 0;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (position[axis] < 0 || position[axis] >= shape[axis]) return -1;
    cell = cell * shape[axis] + position[axis];
  }
  return cell;
}

bool advance(Ints& position, const Ints& shape) {
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    if (++position[axis] < shape[axis]) return true;
    position[axis] = 0;
  }
  return false;
}

std::optional<Ints> broadcast_shapes(const Ints& a, const Ints& b) {
  if (a.size() < b.size()) return broadcast_shapes(b, a);
  Ints result = a;
  for (int back = -b.size(); back < 0; ++back) {
    if (a[back] == 1)
      result[back] = b[back];
    else if (b[back] != 1 && b[back] != a[back])
      return std::nullopt;
  }
  return result;
}

}  // namespace opscope
