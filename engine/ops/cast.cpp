#include "ops/cast.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/copy.hpp"
#include "ops/program.hpp"

namespace opscope {

Ref cast(Ref x, DType dtype) { return x.dtype() == dtype ? x : copy(x, dtype); }

Ref copy(Ref x, DType dtype) {
  const OverflowRule rule = x.program().overflow;
  return copy(x, dtype, rule != nullptr ? rule(x.dtype(), dtype) : Overflow::Wrap);
}

Ref copy(Ref x, DType dtype, Overflow overflow) {
  if (!is_float(x.dtype()) || !is_integer(dtype)) overflow = Overflow::Wrap;
  expect(overflow != Overflow::Saturate || byte_width(dtype) < 8, "a double holds the ends of the range");
  return x.program().add(Cast{overflow}, {x}, dtype, x.shape());
}

Ref copy(Ref x) { return copy(x, x.dtype()); }

Ref contiguous(Ref x) { return x.layout().is_contiguous() ? x : copy(x); }

Scalar saturated(const Scalar& value, DType dtype) {
  return value.is_nan() ? 0 : std::clamp(value, Scalar::lowest(dtype), Scalar::highest(dtype));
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
  return op.overflow == Overflow::WrapWide ? value.integer : value;
}

void compute(const Cast& op, const Work& work) {
  const Tensor& input = work.inputs[0];
  // Narrower floats are multiples of 256 wherever an int32 cannot hold them.
  const bool widens = op.overflow == Overflow::WrapWide &&
                      (input.dtype == DType::Float64 || byte_width(work.output.dtype) > 1);
  if (widens) return kernels::copy(work.output, kernels::contiguous(input, DType::Int64));
  kernels::copy(work.output, input, op.overflow == Overflow::Saturate);
}

}  // namespace opscope
