#include "ops/collate.hpp"

#include <algorithm>

#include "ops/program.hpp"

namespace opscope {

namespace {

Ref add_join(const Op& op, Refs parts, DType dtype, const Ints& shape) {
  for (Ref& part : parts) part = cast_if_ruled(part, dtype);
  return parts[0].program().add(op, parts, dtype, shape);
}

}  // namespace

Ints bounding_shape(const Refs& samples) {
  expect(!samples.empty(), "there is a sample");
  Ints shape = samples[0].shape();
  for (const Ref sample : samples) {
    expect(sample.rank() == shape.size(), "samples have one rank");
    for (int axis = 0; axis < shape.size(); ++axis) shape[axis] = std::max(shape[axis], sample.dim(axis));
  }
  return shape;
}

Ref collate(const Refs& samples, DType dtype, const Collate& op) {
  const Ints bounds = bounding_shape(samples);
  expect(bounds.size() == op.sample_shape.size() && op.axis >= 0 && op.axis <= bounds.size(),
         "the batch axis exists");
  for (int axis = 0; axis < bounds.size(); ++axis)
    expect(bounds[axis] <= op.sample_shape[axis], "every sample fits");
  Ints shape = op.sample_shape;
  shape.insert(op.axis, int64_t(samples.size()));
  return add_join(op, samples, dtype, shape);
}

Ref stack(const Refs& samples, DType dtype, int64_t axis) {
  return collate(samples, dtype, {.axis = axis, .sample_shape = bounding_shape(samples)});
}

Ref concat(const Refs& parts, DType dtype, int64_t axis) {
  Ints shape = bounding_shape(parts);
  expect(axis >= 0 && axis < shape.size(), "the joined axis exists");
  shape[axis] = 0;
  for (const Ref part : parts) {
    expect(part.shape().without({axis}) == shape.without({axis}), "parts agree on the other axes");
    shape[axis] += part.dim(axis);
  }
  return add_join(Concat{axis}, parts, dtype, shape);
}

void trace(const Collate& op, const Cell& cell, Trace& out) {
  const auto sample = int(cell.position[op.axis]);
  const Ints& shape = cell.inputs[sample].shape;
  Ints position = cell.position.without({op.axis});
  for (int axis = 0; op.pad_first && axis < shape.size(); ++axis)
    position[axis] -= op.sample_shape[axis] - shape[axis];
  out.add({sample, position, cell_of(position, shape) < 0 ? Role::Padding : Role::Used});
}

void trace(const Concat& op, const Cell& cell, Trace& out) {
  Ints position = cell.position;
  int part = 0;
  for (; position[op.axis] >= cell.inputs[part].shape[op.axis]; ++part)
    position[op.axis] -= cell.inputs[part].shape[op.axis];
  out.add({part, position});
}

}  // namespace opscope
