#include "ops/source.hpp"

#include <cmath>
#include <numbers>

#include "ops/program.hpp"

namespace opscope {
namespace {

uint64_t random_state = 0;

/// SplitMix64, so that every build and platform draws the same values. In [0, 1).
double next_uniform() {
  uint64_t bits = random_state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return double((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

double draw(const Random& op, DType dtype) {
  if (op.kind == Random::Kind::Normal) {
    const double radius = std::sqrt(-2 * std::log(1 - next_uniform()));
    return op.first + op.second * radius * std::cos(2 * std::numbers::pi * next_uniform());
  }
  const double value = op.first + (op.second - op.first) * next_uniform();
  if (op.kind == Random::Kind::Integer) return std::floor(value);
  // Rounding to the dtype must not reach the end of the range.
  return Scalar(value).as(dtype).real == op.second ? op.first : value;
}

template <class ValueAt>
void generate(const Tensor& output, ValueAt value_at) {
  const int width = byte_width(output.dtype);
  const int64_t count = output.size();
  std::byte* data = output.data();
  for (int64_t cell = 0; cell < count; ++cell) value_at(cell).store(output.dtype, data + cell * width);
}

}  // namespace

Ref constant(Program& program, DType dtype, const Ints& shape, std::vector<Scalar> values) {
  expect(shape.product() == int64_t(values.size()), "a literal has one value for each cell");
  for (Scalar& value : values)
    value = program.halves_via_float32 ? via_float32(value, dtype) : value.as(dtype);
  return program.add(Constant{std::move(values)}, {}, dtype, shape);
}

Ref scalar(Program& program, DType dtype, const Scalar& value) {
  return constant(program, dtype, {}, {value});
}

Ref constant(Program& program, DType dtype, const Ints& values) {
  return constant(program, dtype, {values.size()}, {values.begin(), values.end()});
}

Ref full(Program& program, DType dtype, const Ints& shape, const Scalar& value) {
  return copy(broadcast_to(scalar(program, dtype, value), shape));
}

Ref sequence(Program& program, DType dtype, int64_t count, const Scalar& start, const Scalar& step) {
  return program.add(Sequence{start, step}, {}, dtype, {count});
}

Ref random(Program& program, DType dtype, const Ints& shape, const Random& distribution) {
  return program.add(distribution, {}, dtype, shape);
}

void seed_random(uint64_t seed) { random_state = seed; }

void compute(const Constant& op, const Work& work) {
  generate(work.output, [&](int64_t cell) { return op.values[size_t(cell)]; });
}

void compute(const Sequence& op, const Work& work) {
  generate(work.output, [&](int64_t cell) { return op.start + op.step * cell; });
}

void compute(const Random& op, const Work& work) {
  generate(work.output, [&](int64_t) { return Scalar(draw(op, work.output.dtype)); });
}

}  // namespace opscope
