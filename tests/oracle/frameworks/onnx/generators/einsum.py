"""Einsum and MatMul."""

from __future__ import annotations

from oracle.calls import Call
from oracle.draw import Draw
from oracle.draw.dtypes import dtype_among, same_dtype
from oracle.draw.equations import equation
from oracle.draw.shapes import matmul_shapes
from oracle.frameworks.onnx.material import NUMBERS, WIDE_NUMBERS, node
from oracle.generators import generates


@generates("Einsum", comparison="close", weight=8)
def einsum(draw: Draw) -> Call:
    drawn, dtype = equation(draw), dtype_among(draw, [name for name in NUMBERS if name != "bfloat16"])
    dtypes = [dtype] * (len(drawn.shapes) - 1) + [same_dtype(draw, dtype)]
    operands = [draw.tensor(shape, own) for shape, own in zip(drawn.shapes, dtypes)]
    return node(draw, *operands, equation=drawn.text(draw))


@generates("MatMul", comparison="close", weight=3)
def matmul(draw: Draw) -> Call:
    (left, right), dtype = matmul_shapes(draw), dtype_among(draw, WIDE_NUMBERS)
    return node(
        draw,
        draw.tensor([] if draw.fault(0.3) else left, dtype),
        draw.tensor(right, same_dtype(draw, dtype)),
    )
