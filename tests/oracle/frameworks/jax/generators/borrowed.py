"""Calls whose arguments jax.numpy shares with NumPy, drawn by NumPy's generators."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from oracle.calls import Call, Comparison, Tensor, map_leaves
from oracle.draw import Draw
from oracle.frameworks.jax.material import with_bfloat16
from oracle.frameworks.numpy.generators import arithmetic, collate, creation, einsum, shape
from oracle.frameworks.numpy.material import NUMPY_DTYPES
from oracle.generators import Generator, generates


def is_list_of_long_ints(value: Any) -> bool:
    return isinstance(value, list) and any(
        not -(2**31) <= item < 2**31 if type(item) is int else is_list_of_long_ints(item) for item in value
    )


def borrow(generator: Generator, *names: str, comparison: Comparison = "exact", weight: float = 1) -> None:
    own_names = [name if name.startswith("Tensor.") else f"numpy.{name}" for name in names]

    @generates(*own_names, comparison=comparison, weight=weight)
    def borrowed(draw: Draw) -> Call:
        call = generator(draw)
        # JAX refuses a list as an operand, and an int past 32 bits inside it is a second fault.
        if draw.large_share and any(
            map(is_list_of_long_ints, [*call.arguments.args, call.arguments.kwargs.get("a")])
        ):
            call.many_faults = True
        return with_bfloat16(draw, call)


def from_numpy(generator: Generator) -> Generator:
    """JAX holds no array of 64 bits, so what its constructors get in 64 bits is NumPy's."""

    def mark(leaf: Any) -> Any:
        return replace(leaf, numpy=leaf.dtype.endswith("64")) if isinstance(leaf, Tensor) else leaf

    def marked(draw: Draw) -> Call:
        call = generator(draw)
        return replace(call, arguments=map_leaves(call.arguments, mark))

    return marked


borrow(shape.squeeze, "squeeze", "Tensor.squeeze", weight=3)
borrow(shape.expand_dims, "expand_dims", weight=3)
borrow(shape.reshape, "reshape", "Tensor.reshape", weight=2)
borrow(shape.ravel, "ravel", "Tensor.ravel", "Tensor.flatten")
borrow(shape.transpose, "transpose", "permute_dims", "Tensor.transpose")
borrow(shape.of_the_array_alone, "Tensor.T", "Tensor.mT", "Tensor.copy", "copy", weight=0.3)
borrow(shape.swapaxes, "swapaxes", "Tensor.swapaxes", weight=0.7)
borrow(shape.moveaxis, "moveaxis")
borrow(shape.broadcast_to, "broadcast_to")
borrow(shape.flip, "flip")
borrow(shape.tile, "tile", weight=0.5)
borrow(shape.repeat, "repeat", "Tensor.repeat", weight=0.3)


borrow(einsum.einsum, "einsum", comparison="close", weight=9)
borrow(einsum.matmul, "matmul", "Tensor.__matmul__", comparison="close", weight=1.5)
borrow(einsum.matmul, "Tensor.__rmatmul__", comparison="close", weight=0.2)
borrow(einsum.dot, "dot", "Tensor.dot", comparison="close", weight=0.5)
borrow(einsum.tensordot, "tensordot", comparison="close", weight=2)

borrow(collate.stack, "stack", weight=4)
borrow(collate.concatenate, "concatenate", weight=3)
borrow(collate.concatenate, "concat", weight=0.5)
borrow(collate.stack_along_fixed_axis, "vstack", "hstack", weight=0.5)
borrow(collate.pad, "pad", weight=7)

borrow(arithmetic.binary, *arithmetic.OPERATORS, *arithmetic.BINARY, comparison="close", weight=0.25)
borrow(arithmetic.unary, *arithmetic.UNARY, *arithmetic.UNARY_OPERATORS, comparison="close", weight=0.2)
borrow(arithmetic.where, "where", weight=1.5)
borrow(arithmetic.clip, "clip", "Tensor.clip", weight=0.3)
borrow(arithmetic.rounding, "round", "around", "Tensor.round", comparison="close", weight=0.1)
borrow(arithmetic.agreement, "allclose", "array_equal", weight=0.3)
borrow(arithmetic.total, *arithmetic.SUMS, comparison="close", weight=0.7)
borrow(arithmetic.extreme, *arithmetic.EXTREMES, weight=0.5)
borrow(arithmetic.truth, *arithmetic.TRUTHS, weight=0.2)
borrow(arithmetic.position, *arithmetic.POSITIONS, weight=0.4)

borrow(from_numpy(creation.from_data), "array", "asarray", weight=2)
borrow(from_numpy(creation.scalar_type), *NUMPY_DTYPES, "bool_", "bfloat16", weight=0.1)
borrow(creation.astype, "Tensor.astype", "astype", weight=1.3)
borrow(creation.filled, "zeros", "ones", "empty", weight=0.5)
borrow(creation.filled_like, "zeros_like", "ones_like", "empty_like", weight=0.3)
borrow(creation.full, "full", "full_like", weight=0.7)
borrow(creation.arange, "arange", comparison="close")
borrow(creation.linspace, "linspace", comparison="close", weight=0.3)
borrow(creation.eye, "eye", weight=0.3)
borrow(creation.measure, "shape", "ndim", "size", weight=0.2)
