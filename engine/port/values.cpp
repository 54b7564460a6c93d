#include "port/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "kernels/copy.hpp"
#include "print/text.hpp"

namespace opscope::port {
namespace {

/// Of `scale + |value|`: what sums in another order can be off by.
double tolerance(DType dtype) {
  switch (dtype) {
    case DType::BFloat16:
      return 0x1p-5;
    case DType::Float16:
      return 0x1p-8;
    case DType::Float32:
      return 1e-4;
    default:
      return 1e-9;
  }
}

}  // namespace

int64_t first_different_cell(const Tensor& a, const Tensor& b, DType least_precise, double scale) {
  const bool integers = !is_float(a.dtype) && !is_float(b.dtype);
  const Tensor first = kernels::contiguous(a, integers ? DType::Int64 : DType::Float64);
  const Tensor second = kernels::contiguous(b, first.dtype);
  const double allowed = std::max({tolerance(a.dtype), tolerance(b.dtype), tolerance(least_precise)});
  const bool same_sign_bit = !integers || (a.dtype == DType::UInt64) == (b.dtype == DType::UInt64);
  const int64_t count = a.size();
  for (int64_t cell = 0; cell < count; ++cell) {
    const int64_t bits = first.as<int64_t>()[cell];
    if (bits == second.as<int64_t>()[cell] && (bits >= 0 || same_sign_bit)) continue;
    if (integers) return cell;
    const double x = first.as<double>()[cell];
    const double y = second.as<double>()[cell];
    const bool close =
        std::fabs(x - y) <= allowed * (scale + std::min(std::fabs(x), std::fabs(y))) && !std::isinf(x);
    if (!close && !(std::isnan(x) && std::isnan(y))) return cell;
  }
  return -1;
}

double largest_float(const Tensor& tensor, double enough) {
  double largest = 0;
  const int64_t count = tensor.has_values() && is_float(tensor.dtype) ? tensor.size() : 0;
  for (int64_t cell = 0; cell < count && largest <= enough; ++cell)
    largest = std::max(largest, std::fabs(tensor.at_cell(cell).real));
  return largest;
}

uint64_t scramble(uint64_t number, uint64_t salt) {
  const uint64_t bits = (number + 1 + salt * 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15;
  return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 20;
}

std::vector<int64_t> shuffled(int64_t count, uint64_t salt) {
  std::vector<int64_t> order(size_t(count), 0);
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[size_t(scramble(i, salt) % i)]);
  return order;
}

Tensor converted(const Tensor& tensor, DType dtype) {
  if (tensor.dtype == dtype) return tensor;
  return tensor.has_values() ? kernels::contiguous(tensor, dtype)
                             : Tensor(Layout::contiguous(dtype, tensor.shape));
}

Value python_number(const Scalar& value, DType dtype) {
  if (dtype == DType::Bool) return value.real != 0;
  const Scalar stored = value.as(dtype);
  if (!is_float(dtype) || !std::isfinite(stored.real)) return stored;
  // The largest float32 has a shortest form above itself, which some frameworks refuse.
  if (std::fabs(stored.real) == Scalar::highest(dtype).real) return stored;
  return std::strtod(ShortestDigits(stored.real, dtype).scientific().c_str(), nullptr);
}

Value nested_values(DType dtype, const Ints& shape, std::span<const Scalar> values) {
  if (shape.empty()) return python_number(values[0], dtype);
  Value list = Value::list();
  const auto each = size_t(shape.slice(1).product());
  for (int64_t i = 0; i < shape[0]; ++i)
    list.add(nested_values(dtype, shape.slice(1), values.subspan(size_t(i) * each, each)));
  return list;
}

}  // namespace opscope::port
