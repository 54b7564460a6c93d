"""Elementwise operators and reductions."""

from __future__ import annotations

from collections.abc import Sequence

from oracle.calls import DTYPES, FLOATS, SIGNED, Call
from oracle.draw import OMIT, Draw
from oracle.draw.dtypes import dtype_among, same_dtype
from oracle.draw.shapes import broadcastable_pair, broadcastable_to
from oracle.frameworks.onnx.material import NUMBERS, WIDE_NUMBERS, flag, node, orderable, vector
from oracle.generators import generates

ACCEPTED_DTYPES: dict[str, Sequence[str]] = {
    "And Or Xor Not": ("bool",),
    "Equal": DTYPES,
    "Neg Relu": (*FLOATS, *SIGNED),
    "Floor Sqrt Exp Log": FLOATS,
    "Pow": (*FLOATS, "int32", "int64"),
    "ReduceSum ReduceMean ReduceProd": WIDE_NUMBERS,
    "ReduceMax ReduceMin": (*WIDE_NUMBERS, "bool", "int8", "uint8"),
}


def input_dtype(draw: Draw) -> str:
    accepted = (dtypes for names, dtypes in ACCEPTED_DTYPES.items() if draw.name in names.split())
    return dtype_among(draw, next(accepted, NUMBERS))


@generates("Add", "Sub", "Mul", "Div", "Mod", comparison="close")
@generates("And", "Or", "Xor", "Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual", weight=0.5)
def binary(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = input_dtype(draw), broadcastable_pair(draw)
    a, b = draw.tensor(left, dtype), draw.tensor(right, same_dtype(draw, dtype))
    if draw.name in ("Div", "Mod") and dtype not in FLOATS and not draw.fault(0.3):
        b.data = [number or 1 for number in b.data]
    fmod = 1 if dtype in FLOATS and not draw.fault() else flag(draw)
    return node(draw, a, b, fmod=fmod if draw.name == "Mod" else OMIT)


@generates("Pow", comparison="close")
def power(draw: Draw) -> Call:
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    base, exponent = draw.tensor(left, input_dtype(draw)), draw.tensor(right, dtype_among(draw, NUMBERS))
    if base.dtype not in FLOATS and draw.chance(0.8):
        exponent.data = [draw.randint(0, 3) for _ in exponent.data]
    return node(draw, base, exponent)


@generates("Max", "Min")
def variadic(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = input_dtype(draw), broadcastable_pair(draw)
    shapes = [left, right, broadcastable_to(draw, left)][: draw.pick(1, 2, 2, 3)]
    return node(draw, *(draw.tensor(shape, same_dtype(draw, dtype)) for shape in shapes))


@generates("Neg", "Abs", "Not", "Floor", "Relu", weight=0.5)
@generates("Sqrt", "Exp", "Log", comparison="close", weight=0.4)
def unary(draw: Draw) -> Call:
    draw.allow_large()
    return node(draw, draw.tensor(None, input_dtype(draw)))


@generates("Where", weight=2)
def where(draw: Draw) -> Call:
    draw.allow_large()
    dtype, (left, right) = draw.dtype(), broadcastable_pair(draw)
    condition = draw.tensor(broadcastable_to(draw, left), dtype_among(draw, ["bool"]))
    return node(draw, condition, draw.tensor(left, dtype), draw.tensor(right, same_dtype(draw, dtype)))


@generates("ReduceSum", "ReduceMean", "ReduceProd", comparison="close", weight=2)
@generates("ReduceMax", "ReduceMin", weight=2)
def reduction(draw: Draw) -> Call:
    if draw.name != "ReduceProd":
        draw.allow_large()
    x = orderable(draw, None, input_dtype(draw))
    if draw.name == "ReduceProd" and draw.chance(0.8):
        # Most products stay in range.
        x.data = [number if draw.chance(2 / len(x.data)) and abs(number) < 9 else 1 for number in x.data]
    axes = draw.optional(vector(draw, draw.axes(x.rank)), 0.8)
    return node(draw, x, axes, keepdims=flag(draw), noop_with_empty_axes=draw.optional(flag(draw)))


@generates("ArgMax", "ArgMin", weight=1.5)
def arg_reduction(draw: Draw) -> Call:
    draw.allow_large()
    x = orderable(draw, None, input_dtype(draw))
    axis = draw.optional(draw.axis(x.rank), 0.8)
    return node(draw, x, axis=axis, keepdims=flag(draw), select_last_index=flag(draw))
