#include "ops/cast.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/copy.hpp"
#include "ops/program.hpp"

namespace opscope {
namespace {

bool rounds_twice(Ref x, DType dtype) {
  return x.program().halves_via_float32 && is_half(dtype) && byte_width(x.dtype()) > 2 &&
         x.dtype() != DType::Float32;
}

}  // namespace

Ref cast(Ref x, DType dtype) { return x.dtype() == dtype ? x : copy(x, dtype); }

Ref copy(Ref x, DType dtype) {
  const OverflowRule rule = x.program().overflow;
  return copy(x, dtype, rule != nullptr ? rule(x.dtype(), dtype) : Overflow::Wrap);
}

Ref copy(Ref x, DType dtype, Overflow overflow) {
  if (!is_float(x.dtype()) || !is_integer(dtype)) overflow = Overflow::Wrap;
  expect(overflow != Overflow::Saturate || byte_width(dtype) < 8, "a double holds the ends of the range");
  return x.program().add(Cast{overflow, rounds_twice(x, dtype)}, {x}, dtype, x.shape());
}

Ref copy(Ref x) { return copy(x, x.dtype()); }

Ref cast_if_ruled(Ref x, DType dtype) {
  return (is_float(x.dtype()) && is_integer(dtype)) || rounds_twice(x, dtype) ? copy(x, dtype) : x;
}

Ref contiguous(Ref x) { return x.layout().is_contiguous() ? x : copy(x); }

Scalar saturated(const Scalar& value, DType dtype) {
  return value.is_nan() ? 0 : std::clamp(value, Scalar::lowest(dtype), Scalar::highest(dtype));
}

Scalar via_float32(const Scalar& value, DType dtype) {
  return (is_half(dtype) ? value.as(DType::Float32) : value).as(dtype);
}

const char* quirk_of(const Cast& op, const Work& work) {
  const DType dtype = work.output.dtype;
  if (!is_float(work.inputs[0].dtype) || !is_integer(dtype)) return nullptr;
  const double lowest = Scalar::lowest(dtype).real;
  const double end = Scalar::highest(dtype).real + 1;
  // Vector and scalar loops agree on whatever the signed integer of that width holds.
  const double lowest_in_every_lane = is_unsigned(dtype) ? -end / 2 : lowest;
  const bool has_vectors = op.overflow == Overflow::ByLane && work.output.size() >= 4;
  const Tensor values = kernels::contiguous(work.inputs[0], DType::Float64);
  const char* rule = nullptr;
  for (const double value : std::span(values.as<double>(), size_t(values.size()))) {
    if (std::trunc(value) >= lowest && value < end) continue;
    rule = op.overflow == Overflow::Saturate ? "cast/saturates" : "cast/wraps";
    if (!has_vectors || (value >= lowest_in_every_lane && value < end)) continue;
    work.output.storage->unspecified = true;
    return "cast/depends-on-position";
  }
  return rule;
}

void trace(const Cast& /*op*/, const Cell& cell, Trace& out) { out.add({0, cell.position}); }

Scalar fold(const Cast& op, const Cell& cell, Trace& trace) {
  const Scalar value = cell.inputs.value_of(trace.sources[0]);
  if (op.overflow == Overflow::Saturate) return saturated(value, cell.output.dtype);
  if (op.via_float32) return value.as(DType::Float32);
  return op.overflow == Overflow::WrapWide ? value.integer : value;
}

void compute(const Cast& op, const Work& work) {
  const Tensor& input = work.inputs[0];
  // Narrower floats are multiples of 256 wherever an int32 cannot hold them.
  const bool widens = op.overflow == Overflow::WrapWide &&
                      (input.dtype == DType::Float64 || byte_width(work.output.dtype) > 1);
  if (widens || op.via_float32)
    return kernels::copy(work.output, kernels::contiguous(input, widens ? DType::Int64 : DType::Float32));
  kernels::copy(work.output, input, op.overflow == Overflow::Saturate);
}

}  // namespace opscope
