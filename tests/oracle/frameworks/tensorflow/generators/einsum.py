"""Einsum and matrix products."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call
from oracle.draw import Draw, Keyword
from oracle.draw.dtypes import dtype_among, same_dtype
from oracle.draw.equations import equation
from oracle.draw.shapes import matmul_shapes, spoiled
from oracle.frameworks.tensorflow.material import PRODUCT_DTYPES, tensor_or_list
from oracle.generators import generates


@generates("einsum", comparison="close", weight=10)
@generates("linalg.einsum", comparison="close")
def einsum(draw: Draw) -> Call:
    drawn, dtype = equation(draw), dtype_among(draw, PRODUCT_DTYPES)
    dtypes = [dtype] * (len(drawn.shapes) - 1) + [same_dtype(draw, dtype)]
    operands = list(map(draw.tensor, drawn.shapes, dtypes))
    # Other frameworks let a size of 1 broadcast and sum a dropped ellipsis. Here each is a fault already.
    stretches = any(1 in shape for shape in drawn.shapes) and len(operands) > 1
    draw.many_faults = draw.fault_place >= 0 and (stretches or "." in "".join(drawn.terms))
    return draw.call(drawn.text(draw), *operands, optimize=Keyword(draw.optional("optimal", 0.1)))


@generates("matmul", "linalg.matmul", "Tensor.__matmul__", "Tensor.__rmatmul__", comparison="close")
def matmul(draw: Draw) -> Call:
    shapes, dtype = matmul_shapes(draw, 1 if draw.fault() else 2), dtype_among(draw, PRODUCT_DTYPES)
    flags: dict[str, Any] = {}
    for side, shape in zip("ab", shapes):
        if not draw.name.startswith("Tensor.") and draw.chance(0.3):
            flags[f"{draw.pick('transpose', 'adjoint')}_{side}"] = Keyword(True)
            shape[-2:] = reversed(shape[-2:])
    a, b = draw.tensor(shapes[0], dtype), draw.tensor(shapes[1], same_dtype(draw, dtype))
    if draw.name.endswith("__rmatmul__"):
        return draw.call(b, a.tolist())
    return draw.call(a, b) if draw.name.endswith("__") else draw.call(a=a, b=tensor_or_list(draw, b), **flags)


@generates("tensordot", "linalg.tensordot", comparison="close")
def tensordot(draw: Draw) -> Call:
    left, free, dtype = draw.shape(0, 3), draw.shape(0, 2), dtype_among(draw, PRODUCT_DTYPES)
    count = draw.randint(0, len(left))
    axes: Any = draw.pick(-1, len(left) + 1) if draw.fault(0.5) else count
    right = [*spoiled(draw, left[len(left) - count :]), *free]
    if draw.chance():
        summed = draw.sample(range(len(left)), count)
        right = [*free, *spoiled(draw, [left[axis] for axis in summed])]
        own = [axis - len(left) * draw.chance(0.3) for axis in summed]
        axes = [own, list(range(len(free), len(right) + draw.fault()))]
        if count == 1 and draw.chance():
            axes = (own[0], len(free))
    return draw.call(a=draw.tensor(left, dtype), b=draw.tensor(right, same_dtype(draw, dtype)), axes=axes)
