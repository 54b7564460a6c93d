#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// A Python number, or nested lists of numbers or tensors, read as one block.
struct Literal {
  Program* program;
  Ints shape = {};
  /// The widest kind among the Python numbers: Bool, Int or Float. None if there are none.
  Value::Kind kind = Value::Kind::None;
  /// The Python numbers, in row-major order.
  std::vector<Scalar> numbers = {};
  /// The tensors inside, whose dtypes a dialect may want to promote.
  Refs tensors = {};
  const Value* source = nullptr;

  /// The dtype for `kind`; `real` if there are no numbers.
  DType dtype(DType integer, DType real) const;
  /// The first integer that `dtype` cannot hold, if any.
  std::optional<Scalar> overflowing(DType dtype) const;
  /// Whether ints past the end of int64 stand beside others. NumPy holds such a mix as float64.
  bool mixes_int64_and_uint64() const;
  /// Always new storage.
  Ref to_tensor(DType dtype) const;
};

inline bool needs_uint64(const Scalar& number) { return number.integer < 0 && number.real > 0; }
/// Whether it is a Python int that only uint64 holds.
inline bool is_past_int64(const Value& value) { return value.is_int() && needs_uint64(value.scalar()); }

/// Ragged lists raise `ragged_error`, and anything but numbers and tensors the dialect's
/// `argument_type_error`.
Literal read_literal(Args& args, const Value& value, const char* ragged_error);

}  // namespace opscope
