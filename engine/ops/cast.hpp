#pragma once

#include "ops/ref.hpp"
#include "ops/trace.hpp"

namespace opscope {

/// What becomes of a float that an integer dtype cannot hold. C leaves that undefined.
enum class Overflow : uint8_t {
  /// As on x86: the low bits of an int32, or of an int64 where the dtype needs one. That integer is its
  /// lowest for NaN and for whatever it cannot hold itself.
  Wrap,
  /// The same, always through an int64.
  WrapWide,
  /// As `Wrap` in a scalar loop, but the framework's vector loop gives something else.
  ByLane,
  /// The nearest value that the dtype holds, and 0 for NaN. For dtypes of up to 32 bits.
  Saturate,
};

using OverflowRule = Overflow (*)(DType from, DType to);

/// A contiguous copy, in the node's dtype.
struct Cast {
  Overflow overflow = Overflow::Wrap;
  /// A wide number is rounded twice on its way to 16 bits.
  bool via_float32 = false;
};

/// `x` itself if it has that dtype already.
Ref cast(Ref x, DType dtype);
/// Always new storage. A float overflows an integer by the program's rule.
Ref copy(Ref x, DType dtype);
Ref copy(Ref x, DType dtype, Overflow overflow);
Ref copy(Ref x);
/// For ops that convert their inputs themselves: casts `x` only where a policy has a say in the result.
Ref cast_if_ruled(Ref x, DType dtype);
/// `x` itself if it is contiguous already.
Ref contiguous(Ref x);

/// One number as `Overflow::Saturate` has it.
Scalar saturated(const Scalar& value, DType dtype);
/// `value.as(dtype)`, but a 16-bit float is made from a float32.
Scalar via_float32(const Scalar& value, DType dtype);
/// The quirk that the cast of these values meets, or null. Marks the output if nothing is guaranteed.
const char* quirk_of(const Cast& op, const Work& work);

void trace(const Cast& op, const Cell& cell, Trace& out);
Scalar fold(const Cast& op, const Cell& cell, Trace& trace);
void compute(const Cast& op, const Work& work);

}  // namespace opscope
