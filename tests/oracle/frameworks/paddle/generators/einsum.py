"""Einsum and the matrix products."""

from __future__ import annotations

from oracle.calls import Call, Tensor
from oracle.draw import OMIT, Draw
from oracle.draw.equations import equation
from oracle.draw.shapes import matmul_shapes, spoiled
from oracle.frameworks.paddle.generators.common import (
    FULL_FLOATS,
    USUAL,
    kernel_dtype,
    on,
    same_dtype,
    with_methods,
)
from oracle.frameworks.paddle.unsigned import generates


def operands(draw: Draw, *shapes: list[int], kernels: tuple[str, ...] = USUAL) -> list[Tensor]:
    dtype = kernel_dtype(draw, kernels)
    dtypes = [dtype, *(same_dtype(draw, dtype) for _ in shapes[1:])]
    return [draw.tensor(shape, own) for shape, own in zip(shapes, dtypes)]


@generates("einsum", comparison="close", weight=25)
def einsum(draw: Draw) -> Call:
    drawn = equation(draw)
    tensors = operands(draw, *drawn.shapes, kernels=FULL_FLOATS)
    # Paddle refuses some equations that are valid elsewhere, which is then a second fault.
    labels = [term.lower() for term in drawn.terms]
    awkward = len(labels) > 2 or any(len(set(term)) < len(term) for term in labels)
    draw.many_faults = awkward + (labels != drawn.terms) + (draw.fault_place >= 0) > 1
    if draw.fault(0.3):
        return draw.call(*draw.pick([drawn.text(draw), tensors], drawn.interleaved(tensors)))
    return draw.call(drawn.text(draw), *tensors)


@generates(*with_methods("matmul", "mm"), "Tensor.__matmul__", comparison="close")
def matmul(draw: Draw) -> Call:
    shapes = matmul_shapes(draw, 1)
    flags = [draw.name.endswith("matmul") and draw.chance(0.25) for _ in shapes]
    for shape, flag in zip(shapes, flags):
        shape[-2:] = shape[-2:][:: -1 if flag else 1]
    a, b = operands(draw, [] if draw.fault(0.2) else shapes[0], shapes[1])
    if draw.name.endswith("__"):
        return draw.call(a, b)
    if draw.name.endswith("mm"):
        return on(draw, input=a, mat2=b)
    return on(draw, x__input=a, y__other=b, transpose_x=flags[0] or OMIT, transpose_y=flags[1] or OMIT)


@generates(*with_methods("bmm"), comparison="close", weight=0.5)
def bmm(draw: Draw) -> Call:
    batch, rows, inner, columns = draw.shape(4, 4)
    right = spoiled(draw, [batch, inner, columns])[draw.fault(0.5) :]
    a, b = operands(draw, [batch, rows, inner], right, kernels=FULL_FLOATS)
    return on(draw, x__input=a, y__mat2=b)


@generates(*with_methods("dot"), comparison="close", weight=0.5)
def dot(draw: Draw) -> Call:
    shape = draw.shape(3, 3) if draw.fault(0.5) else draw.shape(1, 2)
    a, b = operands(draw, shape, spoiled(draw, shape))
    return on(draw, x__input=a, y__tensor=b)


@generates(*with_methods("tensordot"), comparison="close", weight=1.5)
def tensordot(draw: Draw) -> Call:
    shared, left, right = draw.shape(0, 2, 0.02), draw.shape(0, 2, 0.02), draw.shape(0, 1, 0.02)
    other = spoiled(draw, [1 if draw.chance(0.1) else size for size in shared])
    count = len(shared)
    if draw.chance(0.4):
        a, b = operands(draw, left + shared, other + right)
        return on(draw, x=a, y=b, axes=-1 if draw.fault(0.3) else OMIT if count == 2 else count)
    order = draw.permutation(count)
    if draw.chance(0.3):
        a, b = operands(draw, shared + left, other + right)
        return on(draw, x=a, y=b, axes=draw.pick(order, [order], [order, order[:1]]))
    a, b = operands(draw, left + shared, other + right)
    first = [9 if draw.fault(0.3) else axis + draw.pick(len(left), -count) for axis in order]
    return on(draw, x=a, y=b, axes=draw.sequence([first, order]))
