#include "kernels/cast.hpp"

#include <algorithm>
#include <cstdint>

// The one kernel file whose loops are left for the compiler to vectorise.
namespace opscope::kernels {
namespace {

template <class To, class From>
void cast_row(std::byte* __restrict to, const std::byte* __restrict from, ptrdiff_t count) {
  for (ptrdiff_t i = 0; i < count; ++i)
    reinterpret_cast<To*>(to)[i] = To(reinterpret_cast<const From*>(from)[i]);
}

}  // namespace

CastRow fast_cast(DType to, DType from) {
  if (to == DType::Int32 && from == DType::UInt8) return cast_row<int32_t, uint8_t>;
  if (to == DType::Int32 && from == DType::Int8) return cast_row<int32_t, int8_t>;
  if (to == DType::Int32 && from == DType::Int16) return cast_row<int32_t, int16_t>;
  if (from != DType::Int32) return nullptr;
  if (to == DType::UInt8 || to == DType::Int8) return cast_row<uint8_t, int32_t>;
  if (to == DType::Int16) return cast_row<int16_t, int32_t>;
  return to == DType::Int64 ? cast_row<int64_t, int32_t> : nullptr;
}

void saturate(double* values, ptrdiff_t count, double lowest, double highest) {
  for (ptrdiff_t i = 0; i < count; ++i)
    values[i] = values[i] == values[i] ? std::clamp(values[i], lowest, highest) : 0;
}

}  // namespace opscope::kernels
