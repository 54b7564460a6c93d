"""Elementwise functions, operators and reductions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import DTYPES, FLOATS, SIGNED, UNSIGNED, Call, DType
from oracle.draw import OMIT, Draw
from oracle.draw.dtypes import dtype_among, same_dtype
from oracle.draw.shapes import broadcastable_pair, broadcastable_to
from oracle.frameworks.tensorflow.material import NUMBERS, int_vector, tensor_or_list
from oracle.generators import generates

ACCEPTED_DTYPES: dict[str, Sequence[str]] = {
    "logical_and logical_or logical_not reduce_any reduce_all": ("bool",),
    "and or xor invert": ("bool", *SIGNED, *UNSIGNED),
    "equal not_equal eq ne": DTYPES,
    "pow rpow negative neg abs": (*FLOATS, *SIGNED),
    "floor sqrt exp log": FLOATS,
}


def in_both(names: str) -> list[str]:
    return [prefix + name for name in names.split() for prefix in ("", "math.")]


def operators(names: str) -> list[str]:
    return [f"Tensor.__{name}__" for name in names.split()]


def operand_dtype(draw: Draw) -> str:
    stem = draw.name.rpartition(".")[2].strip("_")
    accepted = (dtypes for names, dtypes in ACCEPTED_DTYPES.items() if stem in names.split())
    return dtype_among(draw, next(accepted, NUMBERS))


def operand(draw: Draw, shape: list[int], dtype: str, plain: bool) -> Any:
    x = draw.tensor(shape, same_dtype(draw, dtype))
    if "pow" in draw.name and not draw.fault(0.3):
        x.data = [draw.randint(0, 3) for _ in x.data] if x.dtype != "bool" else x.data
    return x.tolist() if plain and x.data else x


@generates(*in_both("add subtract multiply divide truediv pow"), comparison="close", weight=0.4)
@generates("math.floordiv", "math.floormod", "math.mod", comparison="close", weight=0.4)
@generates(*in_both("maximum minimum logical_and logical_or"), weight=0.3)
@generates(*in_both("equal not_equal less less_equal greater greater_equal"), weight=0.2)
def binary(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = operand_dtype(draw), broadcastable_pair(draw)
    x = tensor_or_list(draw, draw.tensor(left, dtype))
    return draw.call(x=x, y=operand(draw, right, dtype, draw.chance(0.3)))


@generates(*operators("add sub mul truediv floordiv mod pow"), comparison="close")
@generates(*operators("radd rsub rmul rtruediv rfloordiv rmod rpow"), comparison="close", weight=0.3)
@generates(*operators("and or xor eq ne lt le gt ge"), weight=0.5)
def binary_operator(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = operand_dtype(draw), broadcastable_pair(draw)
    if "__r" in draw.name:
        return draw.call(draw.tensor(left, dtype), operand(draw, [], dtype, True))
    return draw.call(draw.tensor(left, dtype), operand(draw, right, dtype, draw.chance(0.3)))


@generates(*in_both("negative abs logical_not floor"), *operators("neg abs invert"), "nn.relu", weight=0.3)
@generates(*in_both("sqrt exp"), "math.log", comparison="close", weight=0.2)
def unary(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(None, operand_dtype(draw))
    return draw.method_or_function("features" if draw.name == "nn.relu" else "x", x)


@generates("where", weight=2)
def where(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = draw.dtype(), broadcastable_pair(draw)
    condition = draw.tensor(broadcastable_to(draw, left), "int32" if draw.fault() else "bool")
    y = OMIT if draw.fault(0.3) else operand(draw, right, dtype, draw.chance(0.3))
    return draw.call(
        condition=tensor_or_list(draw, condition), x=tensor_or_list(draw, draw.tensor(left, dtype)), y=y
    )


@generates(*in_both("reduce_sum reduce_mean reduce_prod"), comparison="close")
@generates(*in_both("reduce_max reduce_min reduce_any reduce_all"), weight=0.6)
def reduction(draw: Draw) -> Call:
    dtype = operand_dtype(draw)
    if "prod" not in draw.name or dtype not in FLOATS:
        draw.allow_large()
    x = draw.tensor(None, dtype)
    if "prod" in draw.name and x.dtype in FLOATS and draw.chance(0.7):
        x.data = [draw.pick(1.0, -1.0, 1.0, 2.0, 0.5) if abs(number) < 99 else number for number in x.data]
    axes = draw.axes(x.rank)
    axis = axes[0] if len(axes) == 1 and draw.chance(0.7) else int_vector(draw, axes)
    return draw.call(
        input_tensor=tensor_or_list(draw, x),
        axis=draw.optional(axis, 0.8),
        keepdims=draw.optional(draw.chance()),
    )


@generates(*in_both("argmax argmin"), weight=0.6)
def arg_reduction(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(None, draw.dtype())
    output_type = draw.optional(DType(dtype_among(draw, ("int32", "int64"))), 0.3)
    return draw.call(input=x, axis=draw.optional(draw.axis(x.rank), 0.8), output_type=output_type)
