#pragma once

#include "dialects/numpy/functions.hpp"

// jax.numpy copies NumPy's interface, so most of its rows name NumPy's lowering functions.
namespace opscope::jax {

using namespace numpy;

extern const Table pooling_table, scatter_table, gather_table, shape_table, einsum_table, collate_table,
    creation_table, arithmetic_table;

Ref binary_op(Args& args, Function function, const Value& left, const Value& right);
/// `x` times a bool mask, as XLA compiles it: a selection, in which False times NaN is 0.
Ref masked(Args& args, Ref mask, Ref x);
/// The einsum, with whatever JAX's order of pairwise products does to it.
Ref contract_in_steps(Args& args, const Refs& operands, const Contract& op, DType dtype);
/// XLA has no arithmetic on bool.
void require_numeric(Function function, DType dtype);
/// Refuses an unknown "mode".
void require_mode(Args& args);
/// What a read out of range gives.
Scalar fill_for(Args& args, DType dtype);
/// The named tuple of the call's five parameters.
Value dimension_numbers(Args& args);
Value lax_gather(Args& args);
/// Variant: the `Function` that combines.
Value lax_scatter(Args& args);
/// The primitives of jax.lax take no int in place of a sequence.
Ints sequence_of(Args& args, Key key);
/// One row of ints for each axis, such as (before, after), as `width` columns.
std::vector<Ints> columns_of(Args& args, Key key, int rank, int width);
/// Puts `gaps[axis]` cells of `fill` between neighbours.
Ref spread_out(Ref x, const Ints& gaps, const Scalar& fill);

}  // namespace opscope::jax
