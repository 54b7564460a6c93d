"""Einsum and the products that it generalises."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.equations import equation
from oracle.draw.shapes import matmul_shapes, spoiled
from oracle.frameworks.numpy.material import NUMPY_DTYPES, array, array_like, companion, receiver
from oracle.generators import generates


@generates("einsum", comparison="close", weight=12)
def einsum(draw: Draw) -> Call:
    drawn = equation(draw)
    dtype = draw.dtype(NUMPY_DTYPES)
    operands = [
        draw.tensor(shape, dtype if draw.chance(0.85) else draw.dtype(NUMPY_DTYPES)) for shape in drawn.shapes
    ]
    given = drawn.interleaved(operands) if draw.chance(0.2) else [drawn.text(draw), *operands]
    return draw.call(*given, optimize=Keyword(draw.optional(draw.pick(True, False, "greedy"), 0.15)))


@generates("matmul", "Tensor.__matmul__", comparison="close", weight=2)
@generates("Tensor.__rmatmul__", comparison="close", weight=0.3)
def matmul(draw: Draw) -> Call:
    left, right = matmul_shapes(draw)
    a = array(draw, left)
    b = companion(draw, a, [] if draw.fault(0.4) else right)
    if draw.name == "Tensor.__rmatmul__":
        return draw.call(b, array_like(draw, a, 0.3))
    return draw.call(receiver(draw, a), b)


@generates("dot", "Tensor.dot", comparison="close")
def dot(draw: Draw) -> Call:
    left, right = matmul_shapes(draw)
    a = array(draw, left)
    return draw.call(a, array_like(draw, companion(draw, a, [] if draw.chance(0.1) else right)))


@generates("tensordot", comparison="close", weight=3)
def tensordot(draw: Draw) -> Call:
    shared, left, right = (draw.shape(0, 2) for _ in range(3))
    left, right, count = [*left[:1], *shared], [*spoiled(draw, shared), *right[:1]], len(shared)
    axes: Any = count + 2 * draw.fault(0.5)
    if draw.chance(0.6):
        order = draw.permutation(len(left))
        left_axes = [order.index(axis) - draw.pick(0, len(left)) for axis in range(len(left))[-count:]]
        left, left_axes = [left[axis] for axis in order], left_axes[:count]
        right_axes = list(range(count + draw.fault(0.5)))
        draw.many_faults = len(right_axes) > len(right)
        if count and draw.fault(0.5):
            left_axes[0] = draw.pick(len(left), left_axes[-1])
        pair = [draw.sequence(left_axes), draw.sequence(right_axes)]
        axes = draw.sequence([left_axes[0], 0] if count == 1 and draw.chance() else pair)
    a = array(draw, left)
    return draw.call(a=a, b=companion(draw, a, right), axes=OMIT if axes == 2 and draw.chance() else axes)
