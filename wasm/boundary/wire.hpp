#pragma once

#include <span>

#include "tensor/tensor.hpp"
#include "tensor/value.hpp"

// Values cross to and from JavaScript as doubles in one reused buffer, because reading JavaScript objects
// through Embind costs more than a small op. Each is a tag and then its payload. wasm/src/wire.ts is the
// other end.
namespace opscope::wire {

/// Tags beyond `Value::Kind`: an int as two 32-bit halves, a tuple with a name and fields, and a text that
/// is no dtype object.
inline constexpr int big_int_tag = 12;
inline constexpr int named_tuple_tag = 13;
inline constexpr int str_tag = 14;

/// Makes room for this many words, keeping those that are there.
double* reserve(size_t words);
double* words();

/// Reads one value, and moves past it. Tensors are numbered in order of appearance, from `next_tensor`.
Value read(const double*& at, int& next_tensor);

/// Writes a value at the start of the buffer. Each of its tensors gets a handle, which JavaScript then owns.
void write(const Value& value, std::span<const Tensor> tensors);

}  // namespace opscope::wire
