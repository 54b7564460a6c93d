"""Operators, elementwise functions and reductions."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_pair, broadcastable_to, spoiled
from oracle.frameworks.numpy.material import (
    array,
    array_like,
    axis_or_axes,
    companion,
    dtype_argument,
    number,
    receiver,
)
from oracle.generators import generates

ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
OPERATORS = [
    *(f"Tensor.__{prefix}{name}__" for name in ARITHMETIC for prefix in ("", "r")),
    *(f"Tensor.__{name}__" for name in COMPARISONS),
]
BINARY = (
    *("add", "subtract", "multiply", "divide", "true_divide", "floor_divide", "mod", "remainder"),
    *("power", "maximum", "minimum", "logical_and", "logical_or", "equal", "not_equal"),
    *("less", "less_equal", "greater", "greater_equal"),
)
UNARY = ("negative", "abs", "absolute", "sqrt", "exp", "log", "floor", "isnan", "isinf", "logical_not")
UNARY_OPERATORS = ("Tensor.__neg__", "Tensor.__abs__", "Tensor.__invert__")
SUMS = [prefix + name for name in ("sum", "mean", "prod") for prefix in ("", "Tensor.")]
EXTREMES = ("max", "min", "amax", "amin", "Tensor.max", "Tensor.min")
TRUTHS = ("all", "any", "Tensor.all", "Tensor.any")
POSITIONS = ("argmax", "argmin", "Tensor.argmax", "Tensor.argmin")


def operand(draw: Draw, first: Tensor, shape: list[int]) -> Any:
    if draw.chance(0.35):
        return draw.pick(300, -200, 2**40) if draw.fault(0.5) else number(draw)
    return array_like(draw, companion(draw, first, shape), 0.05)


@generates(*OPERATORS, *BINARY, comparison="close", weight=0.4)
def binary(draw: Draw) -> Call:
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    a = array(draw, left)
    first = number(draw) if not draw.name.startswith("Tensor.") and draw.chance(0.1) else a
    return draw.call(first, operand(draw, a, right))


@generates(*(f"Tensor.__i{name}__" for name in ARITHMETIC), comparison="close", weight=0.3)
def in_place(draw: Draw) -> Call:
    draw.allow_large()
    a = array(draw)
    return draw.call(a, operand(draw, a, spoiled(draw, broadcastable_to(draw, a.shape))))


@generates(*UNARY, *UNARY_OPERATORS, comparison="close", weight=0.3)
def unary(draw: Draw) -> Call:
    draw.allow_large()
    return draw.call(receiver(draw, array(draw)))


@generates("where", weight=2)
def where(draw: Draw) -> Call:
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    condition = array(draw, left, "bool" if draw.chance(0.85) else None)
    a = array(draw, broadcastable_to(draw, left))
    if draw.fault(0.3):
        return draw.call(condition, a)
    return draw.call(condition, number(draw) if draw.chance(0.2) else a, operand(draw, a, right))


@generates("clip", "Tensor.clip", weight=0.5)
def clip(draw: Draw) -> Call:
    draw.allow_large()
    x = array(draw)
    shape = broadcastable_to(draw, x.shape)
    bounds = [draw.pick(None, number(draw), number(draw), companion(draw, x, shape)) for _ in range(2)]
    return draw.call(x, *bounds)


@generates("round", "around", "Tensor.round", comparison="close", weight=0.2)
def rounding(draw: Draw) -> Call:
    draw.allow_large()
    x = array(draw, dtype=draw.pick("float32", "float64", "float16", None))
    decimals = draw.randint(-1, 2)
    return draw.method_or_function("a", x, decimals=draw.optional(decimals))


@generates("allclose", "array_equal", weight=0.5)
def agreement(draw: Draw) -> Call:
    draw.allow_large()
    a = array(draw)
    b = Tensor(a.dtype, a.shape, a.data) if draw.chance(0.6) else array(draw, spoiled(draw, a.shape))
    return draw.call(a, b, equal_nan=Keyword(draw.optional(True, 0.3)))


def reduction(draw: Draw, x: Tensor, axis: Any, **options: Any) -> Call:
    keywords = {name: Keyword(value) for name, value in options.items()}
    axis = draw.pick(OMIT, None) if draw.chance(0.25) else axis
    keepdims = Keyword(draw.optional(draw.chance(0.8), 0.4))
    return draw.method_or_function("a", receiver(draw, x), axis=axis, keepdims=keepdims, **keywords)


@generates(*SUMS, comparison="close")
def total(draw: Draw) -> Call:
    if "prod" not in draw.name:
        draw.allow_large()
    x = array(draw, draw.shape(0, 2 if "prod" in draw.name else 4))
    dtype = draw.pick("float32", "float64", x.dtype, None)
    given = dtype_argument(draw, dtype) if draw.chance(0.15) else OMIT
    return reduction(draw, x, axis_or_axes(draw, x.rank), dtype=given)


@generates(*EXTREMES, weight=0.7)
def extreme(draw: Draw) -> Call:
    draw.allow_large()
    x = array(draw)
    initial = draw.optional(draw.scalar(x.dtype), 0.2)
    return reduction(draw, x, axis_or_axes(draw, x.rank), initial=initial)


@generates(*TRUTHS, weight=0.3)
def truth(draw: Draw) -> Call:
    x = array(draw, dtype=draw.pick("bool", None))
    return reduction(draw, x, axis_or_axes(draw, x.rank))


@generates(*POSITIONS, weight=0.6)
def position(draw: Draw) -> Call:
    draw.allow_large()
    x = array(draw)
    return reduction(draw, x, (0,) if draw.fault(0.2) else draw.axis(x.rank))
