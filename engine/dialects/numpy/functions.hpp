#pragma once

#include "dialects/common/einsum.hpp"
#include "dialects/numpy/conventions.hpp"

// NumPy's lowering functions that another library's tables may list too. Each reads that library's
// `Conventions`.
namespace opscope::numpy {

// creation.cpp
/// Variant: whether it copies by default.
Value from_data(Args& args);
/// Named after a dtype, as `float32(1)` is.
Value scalar_type(Args& args);
Value astype(Args& args);
/// Variant: the value, where there is no parameter "fill_value". It follows the array "a", if there is one.
Value filled(Args& args);
Value arange(Args& args);
Value linspace(Args& args);
Value eye(Args& args);
enum class Measure : uint8_t { Shape, Rank, Size };
Value measure(Args& args);

// shape.cpp
Value squeeze_call(Args& args);
Value expand_dims(Args& args);
/// Reads the parameter "order".
Ref reshape_in_order(Args& args, Ref x, const Ints& shape);
/// Variant: whether it always copies.
Value ravel(Args& args);
Value transpose(Args& args);
Value swapaxes(Args& args);
Value matrix_transpose(Args& args);
Value moveaxis(Args& args);
Value broadcast_call(Args& args);
Value flip_call(Args& args);
Value tile(Args& args);
Value repeat(Args& args);

// gather.cpp and scatter.cpp
/// The parameter "axis" of take_along_axis and its like. For None, x is flattened.
int64_t axis_or_flatten(Args& args, Ref& x);
/// A subtraction adds the negated values, and any function that is no combiner replaces.
Combiner combiner_of(Function function);
/// x with `values`, repeated as often as needed, at these row-major cells. Both have one axis.
Ref put_flat(Ref x, Ref indices, Ref values, const Scatter& how);
/// x with `values` at `indices` along an axis. On the other axes the indices broadcast against x.
Ref put_along(Args& args, Ref x, Ref indices, Ref values, Scatter how, const char* mismatch_error);

// einsum.cpp
/// The equation and the operands of `einsum`, in either form.
Contract read_einsum(Args& args, const Value& given, Refs& operands, const EinsumRules& rules);
/// Variant: whether the operands are swapped.
Value matmul_call(Args& args);
Value dot(Args& args);
/// Variant: whether an axis out of range is met by indexing a shape.
Value tensordot_call(Args& args);

// collate.cpp and pad.cpp
enum class Joining : uint8_t { Stack, Concatenate, Vertical, Horizontal };
Value join(Args& args);
/// Variant: whether options come in fewer forms, and a reflection grows by one period at a time.
Value pad_call(Args& args);
inline constexpr const char* pad_parameters =
    "array:Tensor, pad_width:Any, "
    "mode:'constant'|'edge'|'reflect'|'symmetric'|'wrap'|'empty'|'linear_ramp'|'maximum'|'minimum'|'mean'|'"
    "median'='constant', **kwargs:Any";

// arithmetic.cpp
/// Refuses bitwise functions of floats, and subtraction of bools.
void require_defined(Function function, DType dtype);
/// A Python int must fit `dtype`; with weak types it need only fit the default integer, and then wraps.
Ref checked_operand(Args& args, const Value& operand, DType dtype);
/// Whether the operand is a Python int that `dtype` cannot hold.
bool overflows(const Value& operand, DType dtype);
/// Variant: And, Or, or Invert for not.
Value logical(Args& args);
/// Variant: NotEqual for isnan, Equal for isinf.
Value classify(Args& args);
Value where_call(Args& args);
Value clip(Args& args);
/// Rounds floats, halves to even.
Ref nearest_whole(Ref x);
Value round_call(Args& args);
/// `allclose`, or `array_equal` where there is no parameter "rtol". A bool tensor of rank 0.
Value agree(Args& args);

// reduction.cpp
/// Variant: the `Reducer`.
Value reduction(Args& args);
/// Variant: Min for all, Max for any.
Value truth(Args& args);

extern const Table creation_table, random_table, shape_table, gather_table, scatter_table, einsum_table,
    collate_table, pad_table, arithmetic_table, reduction_table;

Ref binary_ufunc(Args& args, Function function, const Value& left, const Value& right);
Ref unary_ufunc(Args& args, Function function, const Value& operand);

}  // namespace opscope::numpy
