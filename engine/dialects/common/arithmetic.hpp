#pragma once

#include "dialects/args.hpp"

namespace opscope {

/// A framework's elementwise rules: conversion, promotion and refusals. The operands are tensors or Python
/// values.
struct Arithmetic {
  Ref (*binary)(Args& args, Function function, const Value& left, const Value& right);
  Ref (*unary)(Args& args, Function function, const Value& operand);
  /// Stores the result of `x += y` in x, or refuses. Null where tensors are immutable.
  Ref (*store)(Args& args, Ref target, Ref result) = nullptr;
};

/// `Tensor.__add__`, `__radd__`, `__neg__` and the rest, through the dialect's `Arithmetic`.
extern const Table operator_table;
/// `Tensor.__iadd__` and the rest.
extern const Table in_place_operator_table;

// Lowering functions for a dialect's own rows, whose variant is the `Function`.
Value binary_function(Args& args);
Value unary_function(Args& args);

enum class Category : uint8_t { Bool, Integer, Float };
Category category_of(DType dtype);
/// Of a Python number.
Category category_of(const Value& number);

/// The smallest dtype of the higher category that holds both, where one exists. Any float beats any integer,
/// the two 16-bit floats give float32, and uint64 with a signed integer gives float64.
DType promote_by_category(DType a, DType b);
/// As above, but a float must be wide enough for the integer: int32 with float32 gives float64.
DType promote_by_value_range(DType a, DType b);

/// The casts of C++ that was compiled for SSE2, whose vectors have no conversion to uint32.
Overflow compiled_overflow(DType from, DType to);

/// A tensor or a Python number, as a tensor of this dtype.
Ref operand_as(Args& args, const Value& operand, DType dtype);
/// Refuses shapes that do not broadcast.
Ref broadcast_binary(const Elementwise& op, Ref left, Ref right, const char* error);

/// Whether all cells are equal, or within the call's `rtol` and `atol` if it has those; NaN equals NaN under
/// its `equal_nan`. The tensors have one dtype and broadcast. The result is a bool tensor of rank 0.
/// With `infinite_allowance`, any number is close to an infinite `b`.
Ref all_agree(Args& args, Ref a, Ref b, bool infinite_allowance = false);

/// How many values `range(start, stop, step)` has, for floats too; negative if the step points away from
/// `stop`.
int64_t range_length(const Scalar& start, const Scalar& stop, const Scalar& step,
                     const char* zero_step_error);

}  // namespace opscope
