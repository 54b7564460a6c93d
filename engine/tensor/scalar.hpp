#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tensor/dtype.hpp"

namespace opscope {

/// One number of any dtype. Integers stay exact; a uint64 keeps its bits in `integer`.
struct Scalar {
  double real = 0;
  int64_t integer = 0;
  bool integral = true;

  Scalar() = default;
  Scalar(double value) noexcept;
  Scalar(int64_t value) noexcept;
  Scalar(uint64_t value) noexcept;
  template <std::integral T>
  Scalar(T value) : Scalar(std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>{value}) {}

  static Scalar load(DType dtype, const std::byte* element);
  void store(DType dtype, std::byte* element) const;
  /// The value after a round trip through `dtype`.
  Scalar as(DType dtype) const;
  bool is_nan() const { return real != real; }

  /// The ends of a dtype's order: infinities for floats.
  static Scalar bottom(DType dtype);
  static Scalar top(DType dtype);
  /// The finite ends, such as -FLT_MAX.
  static Scalar lowest(DType dtype);
  static Scalar highest(DType dtype);
  static Scalar nan();
};

bool operator<(const Scalar& a, const Scalar& b);
/// The same number; unlike IEEE equality, NaN equals NaN.
bool operator==(const Scalar& a, const Scalar& b);
/// Integers wrap.
Scalar operator+(const Scalar& a, const Scalar& b);
Scalar operator*(const Scalar& a, const Scalar& b);

}  // namespace opscope
