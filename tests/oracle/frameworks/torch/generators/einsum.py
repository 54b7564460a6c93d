"""einsum, and the products that it generalises."""

from __future__ import annotations

import math
from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import Draw
from oracle.draw.dtypes import same_dtype
from oracle.draw.equations import equation
from oracle.draw.shapes import matmul_shapes, spoiled
from oracle.frameworks.torch.generators.common import NUMERIC, any_dtype, both, on
from oracle.generators import generates


def operands(draw: Draw, *shapes: list[int]) -> list[Tensor]:
    dtype = "bool" if draw.fault(0.2) else any_dtype(draw, NUMERIC)
    dtypes = [dtype] * (len(shapes) - 1) + [same_dtype(draw, dtype)]
    return [draw.tensor(shape, own) for shape, own in zip(shapes, dtypes)]


@generates("einsum", comparison="close", weight=14)
def einsum(draw: Draw) -> Call:
    drawn = equation(draw)
    if draw.chance(0.05) and all(math.prod(shape) < 10 for shape in drawn.shapes):
        # Long enough for the vector loops of both sides.
        drawn.shapes = [[11 if size == 3 else size for size in shape] for shape in drawn.shapes]
    tensors = operands(draw, *drawn.shapes)
    if draw.chance(0.15):
        return draw.call(*drawn.interleaved(tensors))
    if draw.fault(0.4):
        tensors = draw.pick(tensors[1:], [*tensors, tensors[0]])
    return draw.call(drawn.text(draw), *([draw.sequence(tensors)] if draw.chance(0.3) else tensors))


@generates(*both("matmul"), "Tensor.__matmul__", comparison="close", weight=1.5)
def matmul(draw: Draw) -> Call:
    left, right = matmul_shapes(draw)
    x, other = operands(draw, [] if draw.fault(0.3) else left, right)
    return draw.call(x, other) if draw.name.endswith("__") else on(draw, x, other=other)


@generates(*both("mm", "bmm", "dot"), comparison="close", weight=0.4)
def product_of_fixed_rank(draw: Draw) -> Call:
    batch, rows, inner, columns = draw.shape(4, 4)
    rank = {"dot": 1, "mm": 2, "bmm": 3}[draw.name.split(".")[-1]]
    left = [batch, rows, inner][-rank:]
    right = [inner] if rank == 1 else [batch, inner, columns][-rank:]
    x, other = operands(draw, [1, *left] if draw.fault() else left, spoiled(draw, right))
    return on(draw, x, **{"tensor" if rank == 1 else "mat2": other})


@generates("tensordot", comparison="close", weight=2)
def tensordot(draw: Draw) -> Call:
    shared = draw.shape(0, 2)
    left, right = [*draw.shape(0, 1), *shared], [*spoiled(draw, shared), *draw.shape(0, 1)]
    dims: Any = draw.optional(2) if len(shared) == 2 else len(shared)
    if draw.chance():
        left_order, right_order = draw.permutation(len(left)), draw.permutation(len(right))
        left_axes = [left_order.index(axis) for axis in range(len(left) - len(shared), len(left))]
        right_axes = [right_order.index(axis) - len(right) * draw.chance(0.3) for axis in range(len(shared))]
        left, right = [left[axis] for axis in left_order], [right[axis] for axis in right_order]
        if draw.fault():
            left_axes = draw.pick([*left_axes, 0], [*left_axes[:-1], len(left)])
        dims = draw.sequence([draw.sequence(left_axes), draw.sequence(right_axes)])
    elif draw.fault():
        dims = draw.pick(-1, 4, 1.0)
    a, b = operands(draw, left, right)
    return draw.call(a=a, b=b, dims=dims)
