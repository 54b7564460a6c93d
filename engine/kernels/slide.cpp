#include "kernels/slide.hpp"

#include "kernels/simd.hpp"

namespace opscope::kernels {
namespace {

template <class T>
bool any_nan(const std::byte* data, ptrdiff_t count) {
  const T* cell = reinterpret_cast<const T*>(data);
  const T* const end = cell + count;
  Vector<T> found(0);
  for (; end - cell >= 2 * lanes<T>; cell += 2 * lanes<T>) {
    const Vector<T> low = load<T>(cell);
    const Vector<T> high = load<T>(cell + lanes<T>);
    found |= xsimd::bitwise_cast((low != low) | (high != high));
  }
  while (cell != end && *cell == *cell) ++cell;
  return cell != end || xsimd::any(found != found);
}

}  // namespace

bool holds_nan(const Pooling& pooling) {
  return (pooling.dtype == DType::Float32 ? any_nan<float> : any_nan<double>)(pooling.in,
                                                                              pooling.input_cells());
}

}  // namespace opscope::kernels
