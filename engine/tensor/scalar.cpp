#include "tensor/scalar.hpp"

#include <array>
#include <cstring>
#include <limits>

#include "tensor/element.hpp"

namespace opscope {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

Scalar::Scalar(int64_t value) noexcept : real(double(value)), integer(value) {}
Scalar::Scalar(uint64_t value) noexcept : real(double(value)), integer(int64_t(value)) {}
Scalar::Scalar(double value) noexcept : real(value), integer(truncate<int64_t>(value)), integral(false) {}

Scalar Scalar::load(DType dtype, const std::byte* element) {
  return with_element_type(dtype, [&]<class T>(T value) {
    std::memcpy(&value, element, sizeof value);
    if constexpr (std::is_integral_v<T>)
      return Scalar(value);
    else
      return Scalar(double(value));
  });
}

void Scalar::store(DType dtype, std::byte* element) const {
  with_element_type(dtype, [&]<class T>(T value) {
    value = integral && std::is_integral_v<T> ? convert<T>(integer) : convert<T>(real);
    std::memcpy(element, &value, sizeof value);
  });
}

Scalar Scalar::as(DType dtype) const {
  std::array<std::byte, 8> element{};
  store(dtype, element.data());
  return load(dtype, element.data());
}

Scalar Scalar::highest(DType dtype) {
  switch (dtype) {
    case DType::Bool:
      return 1;
    case DType::Float16:
      return 0x1.ffcp15;
    case DType::BFloat16:
      return 0x1.fep127;
    case DType::Float32:
      return double(std::numeric_limits<float>::max());
    case DType::Float64:
      return std::numeric_limits<double>::max();
    default:
      return ~uint64_t{0} >> (64 - 8 * byte_width(dtype) + (is_unsigned(dtype) ? 0 : 1));
  }
}

Scalar Scalar::lowest(DType dtype) {
  if (is_float(dtype)) return -highest(dtype).real;
  return contains(dtypes::signed_integers, dtype) ? -highest(dtype).integer - 1 : 0;
}

Scalar Scalar::bottom(DType dtype) { return is_float(dtype) ? Scalar(-infinity) : lowest(dtype); }

Scalar Scalar::top(DType dtype) { return is_float(dtype) ? Scalar(infinity) : highest(dtype); }

Scalar Scalar::nan() { return std::numeric_limits<double>::quiet_NaN(); }

bool operator<(const Scalar& a, const Scalar& b) {
  // Large integers can share a double; then they have the same sign, and unsigned order is right.
  if (a.integral && b.integral && a.real == b.real) return uint64_t(a.integer) < uint64_t(b.integer);
  return a.real < b.real;
}

bool operator==(const Scalar& a, const Scalar& b) { return a.is_nan() == b.is_nan() && !(a < b) && !(b < a); }

Scalar operator+(const Scalar& a, const Scalar& b) {
  if (a.integral && b.integral) return int64_t(uint64_t(a.integer) + uint64_t(b.integer));
  return a.real + b.real;
}

Scalar operator*(const Scalar& a, const Scalar& b) {
  if (a.integral && b.integral) return int64_t(uint64_t(a.integer) * uint64_t(b.integer));
  return a.real * b.real;
}

}  // namespace opscope
