#pragma once

#include <concepts>

#include "ops/ref.hpp"
#include "ops/trace.hpp"

// Ops without inputs: where a program's values come from.
namespace opscope {

/// A tensor argument of the call.
struct Input {};

/// Literal values, in row-major order.
struct Constant {
  std::vector<Scalar> values;
};

/// start, start + step, ...
struct Sequence {
  Scalar start;
  Scalar step;
};

/// Values from our own seeded generator, not the framework's.
struct Random {
  enum class Kind : uint8_t { Uniform, Normal, Integer };
  Kind kind = Kind::Uniform;
  /// The range [first, second), or a normal distribution's mean and standard deviation.
  double first = 0;
  double second = 1;
};

Ref constant(Program& program, DType dtype, const Ints& shape, std::vector<Scalar> values);
/// A tensor of rank 0.
Ref scalar(Program& program, DType dtype, const Scalar& value);
/// A tensor of rank 1.
Ref constant(Program& program, DType dtype, const Ints& values);
Ref full(Program& program, DType dtype, const Ints& shape, const Scalar& value);
// The same, with the scalar made here and not at each of many callers.
[[gnu::noinline]] Ref scalar(Program& program, DType dtype, std::integral auto value) {
  return scalar(program, dtype, Scalar(value));
}
[[gnu::noinline]] Ref full(Program& program, DType dtype, const Ints& shape, std::integral auto value) {
  return full(program, dtype, shape, Scalar(value));
}
Ref sequence(Program& program, DType dtype, int64_t count, const Scalar& start = 0, const Scalar& step = 1);
Ref random(Program& program, DType dtype, const Ints& shape, const Random& distribution);
void seed_random(uint64_t seed);

void compute(const Constant& op, const Work& work);
void compute(const Sequence& op, const Work& work);
void compute(const Random& op, const Work& work);

}  // namespace opscope
