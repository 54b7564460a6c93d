"""Matrix products. Einsum has no CPU kernel to record."""

from __future__ import annotations

from typing import Any

from oracle.calls import DTYPES, Call, Tensor
from oracle.draw import Draw
from oracle.draw.shapes import matmul_shapes, spoiled
from oracle.frameworks.mindspore.faults import generates


def factors(draw: Draw, left: list[int], right: list[int]) -> tuple[Tensor, Tensor]:
    dtype = draw.dtype()
    other = draw.choice(DTYPES) if draw.fault() else dtype
    return draw.tensor(left, dtype), draw.tensor(right, other)


@generates("ops.matmul", "mint.matmul", "Tensor.matmul", "Tensor.__matmul__", comparison="close")
def matmul(draw: Draw) -> Call:
    left, right = matmul_shapes(draw)
    a, b = factors(draw, [] if draw.fault(0.2) else left, right)
    return draw.call(a, b) if draw.name.endswith("__") else draw.method_or_function("input", a, other=b)


@generates("ops.bmm", "Tensor.bmm", comparison="close", weight=0.6)
def batch_matmul(draw: Draw) -> Call:
    a, b = factors(draw, *matmul_shapes(draw, 1 if draw.fault() else 2))
    return draw.method_or_function("input_x", a, mat2=b)


@generates("ops.tensor_dot", comparison="close", weight=2)
def tensor_dot(draw: Draw) -> Call:
    left = [min(size, 3) for size in draw.shape(1, 3, 0.02)]
    count = draw.randint(0, len(left))
    free = [min(size, 3) for size in draw.shape(0 if count else 1, 2, 0.02)]
    axes: Any = draw.pick(-1, 4) if draw.fault(0.4) else count
    right = [*spoiled(draw, left[len(left) - count :]), *free]
    if count and draw.chance():
        own = draw.axes(len(left), 1)
        right = [*free, *spoiled(draw, [left[axis % len(left)] for axis in own])]
        others = list(range(len(free), len(right)))
        axes = (own[0], others[0]) if len(own) == 1 and draw.chance() else (draw.sequence(own), tuple(others))
    a, b = factors(draw, left, right)
    return draw.call(x1=a, x2=b, axes=axes)
