"""Operators, comparisons and reductions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from oracle.calls import FLOATS, HALVES, Call, DType, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_pair, broadcastable_to, spoiled
from oracle.frameworks.torch.generators.common import USUAL, any_dtype, any_tensor, both, methods, on
from oracle.generators import generates

ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
BITWISE = ("and", "or", "xor")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def dunders(*names: str, prefix: str = "") -> list[str]:
    return [f"Tensor.__{prefix}{name}__" for name in names]


def pair(draw: Draw, scalar: float = 0.3, among: tuple[str, ...] = USUAL) -> tuple[Tensor, Any]:
    """Of any two dtypes. The second may be a Python number."""
    draw.checks_layout = True
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    x = draw.tensor(left, any_dtype(draw, among))
    if draw.chance(scalar):
        return x, draw.scalar(draw.pick("int64", "int64", "float32", "float32", "bool"))
    return x, draw.tensor(right, draw.pick(x.dtype, draw.dtype(among)))


@generates(*dunders(*ARITHMETIC), comparison="close")
@generates(*dunders(*ARITHMETIC[:4], prefix="i"), comparison="close", weight=0.3)
@generates(*dunders(*COMPARISONS), weight=0.5)
def binary_operator(draw: Draw) -> Call:
    return draw.call(*pair(draw))


@generates(*dunders(*ARITHMETIC, prefix="r"), comparison="close", weight=0.3)
def reflected_operator(draw: Draw) -> Call:
    return draw.call(*pair(draw, scalar=1))


@generates(*dunders(*BITWISE), weight=0.3)
def bitwise_operator(draw: Draw) -> Call:
    return draw.call(*pair(draw, 0.1, USUAL if draw.fault() else USUAL[:6]))


@generates(
    *both("add", "sub", "mul", "div", "pow"),
    *methods("add_", "sub_", "mul_", "div_"),
    comparison="close",
    weight=0.5,
)
@generates(*both(*COMPARISONS, "maximum", "minimum"), weight=0.25)
def binary_function(draw: Draw) -> Call:
    x, other = pair(draw, 0.05 if draw.name.endswith("imum") else 0.3)
    named = {"exponent" if "pow" in draw.name else "other": other}
    if "add" in draw.name or "sub" in draw.name:
        named["alpha"] = Keyword(draw.optional(draw.pick(2, -1, 0.5), 0.3))
    if "div" in draw.name:
        mode = draw.optional(draw.pick(None, "floor", "trunc"))
        named["rounding_mode"] = Keyword("up" if draw.fault(0.3) else mode)
    return on(draw, x, **named)


@generates(*both("neg", "abs", "relu"), *dunders("neg", "abs", "invert"), weight=0.3)
@generates(*both("sqrt", "exp", "log"), comparison="close", weight=0.2)
def unary(draw: Draw) -> Call:
    draw.allow_large()
    draw.checks_layout = True
    return on(draw, any_tensor(draw))


@generates("nn.functional.relu", "nn.ReLU", "nn.Identity", weight=0.3)
def activation(draw: Draw) -> Call:
    x, inplace = any_tensor(draw), draw.optional(draw.chance())
    if "functional" in draw.name:
        return draw.call(input=x, inplace=inplace)
    return draw.layer(draw.arguments(inplace=inplace), x)


@generates("where", weight=1.5)
def where(draw: Draw) -> Call:
    x, other = pair(draw)
    shape = spoiled(draw, broadcastable_to(draw, x.shape))
    condition = draw.tensor(shape, "int64" if draw.fault() else "bool")
    chosen = draw.scalar(draw.pick("int64", "float32")) if draw.chance(0.15) else x
    return draw.call(condition, chosen, other)


@generates(*both("equal", "allclose"), weight=0.3)
def equal(draw: Draw) -> Call:
    draw.allow_large()
    x = any_tensor(draw)
    return on(draw, x, other=draw.pick(x, x, draw.tensor(spoiled(draw, x.shape), x.dtype)))


@generates(*both("sum", "mean"), comparison="close", weight=1.5)
@generates(*both("amax", "amin", "all", "any"), weight=0.4)
def reduce_axes(draw: Draw) -> Call:
    draw.allow_large()
    among = FLOATS if "mean" in draw.name and not draw.fault() else USUAL
    x = draw.tensor(draw.shape(), any_dtype(draw, among))
    sums = draw.comparison == "close"
    dtype = Keyword(draw.optional(DType(draw.dtype(among)), 0.15 * sums))
    call = along_axes(draw, x, dtype)
    return replace(call, sums_in_float32="mean" in draw.name and dtype.value in map(DType, HALVES))


def along_axes(draw: Draw, x: Tensor, dtype: Keyword) -> Call:
    if draw.chance(0.3):
        return on(draw, x, dtype=dtype)
    dim = draw.axis(x.rank) if draw.chance(0.6) else draw.sequence(draw.axes(x.rank or 1))
    keep = draw.optional(draw.chance())
    if draw.chance(0.1):
        return on(draw, x, axis=Keyword(dim), keepdims=keep, dtype=dtype)
    return on(draw, x, dim=None if draw.chance(0.05) else dim, keepdim=keep, dtype=dtype)


@generates(*both("max", "min"))
@generates(*both("argmax", "argmin"), weight=0.4)
def extreme(draw: Draw) -> Call:
    draw.allow_large()
    if "arg" not in draw.name and draw.chance(0.15):
        x, other = pair(draw, scalar=0)
        return on(draw, x, other=other)
    x = any_tensor(draw)
    dim = draw.optional(draw.axis(x.rank), 0.7)
    keep = draw.optional(draw.chance()) if dim is not OMIT or draw.fault(0.3) else OMIT
    return on(draw, x, dim=(0,) if draw.fault(0.3) else dim, keepdim=keep)
