"""Creation, casts, arithmetic and reductions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from oracle.calls import DTYPES, Call, DType
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_pair, broadcastable_to
from oracle.frameworks.mindspore.faults import NUMPY_DTYPES, generates
from oracle.frameworks.mindspore.generators.shape import any_tensor


def optional_dtype(draw: Draw) -> Any:
    return draw.optional(DType(draw.dtype()))


@generates("Tensor", "tensor", weight=2)
def from_data(draw: Draw) -> Call:
    x = draw.to_cast(None, draw.dtype())
    if draw.chance(0.4):
        data: Any = replace(x, numpy=x.dtype != "bfloat16" and draw.chance(0.8))
    else:
        data = np.reshape(x.data, x.shape).tolist()
        data = [[1], [2, 3]] if draw.fault() else data
    return draw.call(data, dtype=optional_dtype(draw))


@generates("Tensor.astype", "Tensor.to", "ops.cast")
def cast(draw: Draw) -> Call:
    return draw.method_or_function("input", draw.to_cast(None, draw.dtype()), dtype=DType(draw.dtype()))


@generates(*(f"Tensor.{name}" for name in ("float", "half", "double", "int", "long", "bool")), weight=0.15)
def convert(draw: Draw) -> Call:
    return draw.call(draw.to_cast(None, draw.dtype()))


@generates("from_numpy", "Tensor.from_numpy", weight=0.2)
def from_numpy(draw: Draw) -> Call:
    return draw.call(replace(draw.tensor(None, draw.dtype(NUMPY_DTYPES)), numpy=True))


def new_shape(draw: Draw) -> Any:
    return draw.sequence([*draw.shape(0, 3), *[-1] * draw.fault()])


@generates("ops.ones", "ops.zeros", "mint.ones", "mint.zeros", "ops.full", weight=0.5)
def filled(draw: Draw) -> Call:
    shape = draw.randint(0, 3) if draw.chance(0.2) else new_shape(draw)
    value = [draw.scalar(draw.dtype())] * (draw.name == "ops.full")
    return draw.call(shape, *value, dtype=Keyword(optional_dtype(draw)))


@generates("ops.ones_like", "ops.zeros_like", "ops.full_like", weight=0.3)
def filled_like(draw: Draw) -> Call:
    value = [draw.scalar(draw.dtype())] * (draw.name == "ops.full_like")
    return draw.call(any_tensor(draw), *value, dtype=Keyword(optional_dtype(draw)))


@generates("ops.arange", comparison="close")
def arange(draw: Draw) -> Call:
    start, step = draw.pick(0, 1, 2, 0.5, -3), draw.pick(1, 1, 2, 0.5)
    end = start + draw.randint(0, 6)
    step = draw.pick(0, -1) if draw.fault() else step
    bounds = draw.pick([end], [start, end], [start, end, step], [end, start, -step])
    return draw.call(*bounds, dtype=Keyword(optional_dtype(draw)))


@generates("ops.eye", "mint.eye", weight=0.3)
def eye(draw: Draw) -> Call:
    rows = -1 if draw.fault() else draw.randint(0, 3)
    return draw.call(n=rows, m=draw.optional(draw.randint(0, 3)), dtype=optional_dtype(draw))


@generates("ops.rand", "ops.randn", "ops.randint", comparison="shape", weight=0.3)
def random(draw: Draw) -> Call:
    shape = draw.shape(1, 3, 0)
    if draw.name == "ops.randint":
        return draw.call(
            draw.randint(-3, 4), -3 if draw.fault() else 5, tuple(shape), dtype=Keyword(optional_dtype(draw))
        )
    return draw.call(*draw.pick(shape, [tuple(shape)]), dtype=Keyword(optional_dtype(draw)))


OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
FUNCTIONS = ("add", "sub", "mul", "div", "maximum", "minimum")


@generates(
    *(f"Tensor.__{side}{name}__" for name in OPERATORS for side in ("", "r")),
    *(f"Tensor.__{name}__" for name in (*COMPARISONS, "and", "or", "xor")),
    *(f"{space}.{name}" for name in FUNCTIONS for space in ("ops", "mint", "Tensor")),
    *(f"ops.{name}" for name in (*COMPARISONS, "equal")),
    comparison="close",
    weight=0.4,
)
def binary(draw: Draw) -> Call:
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    a = draw.tensor(left, draw.dtype())
    b: Any = draw.tensor(right, a.dtype if draw.chance(0.6) else draw.dtype())
    if "__r" in draw.name or draw.chance(0.3):
        b = draw.pick(2, 3, 1, 0, 2.5, 0.5, 0.1, True, draw.scalar("int64"), draw.scalar("float32"))
        b = draw.large(draw.dtype(DTYPES[1:])) if draw.chance(draw.large_share) else b
    if draw.fault(0.4):
        b = draw.sequence(draw.numbers(draw.pick(1, *a.shape[-1:]) or 1, draw.pick("int64", "float32")))
    swaps = not draw.name.startswith("Tensor") and draw.chance(0.3)
    return draw.call(b, a) if swaps else draw.call(a, b)


@generates("Tensor.__neg__", "Tensor.__invert__", "Tensor.__abs__", "Tensor.abs", weight=0.3)
@generates("ops.neg", "ops.abs", "ops.relu", "mint.neg", "mint.abs", "nn.ReLU", weight=0.3)
@generates("ops.exp", "ops.log", "ops.sqrt", comparison="close", weight=0.3)
def unary(draw: Draw) -> Call:
    draw.allow_large()
    x = any_tensor(draw)
    return draw.layer(draw.arguments(), x) if draw.name == "nn.ReLU" else draw.call(x)


@generates("ops.where", "mint.where", weight=0.7)
def where(draw: Draw) -> Call:
    draw.allow_large()
    shape, other = broadcastable_pair(draw)
    condition = draw.tensor(broadcastable_to(draw, shape), "float32" if draw.fault() else "bool")
    a = draw.tensor(shape, draw.dtype())
    b = (
        draw.pick(0, 2.5, draw.scalar(a.dtype))
        if draw.chance(0.3)
        else draw.tensor(other, draw.pick(a.dtype, a.dtype, draw.dtype()))
    )
    return draw.call(condition, *draw.pick((a, b), (a, b), (b, a)))


def reduced_axes(draw: Draw, rank: int) -> Any:
    return draw.pick(OMIT, None, draw.axis(rank), draw.axis(rank), draw.sequence(draw.axes(rank)))


SPELLINGS = {
    "ops.sum mint.sum mint.mean Tensor.sum Tensor.mean mint.amax mint.amin": ("dim", "keepdim"),
    "ops.mean Tensor.mean": ("axis", "keep_dims"),
    "Tensor.sum ops.amax ops.amin Tensor.amax Tensor.amin Tensor.max Tensor.min": ("axis", "keepdims"),
}


@generates(*{name: 0 for names in SPELLINGS for name in names.split()}, comparison="close", weight=0.8)
def reduce_axes(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(draw.shape(empty=0.02), draw.dtype())
    axis, keep = draw.choice([words for names, words in SPELLINGS.items() if draw.name in names.split()])
    named = {axis: reduced_axes(draw, x.rank), keep: Keyword(draw.optional(draw.chance(0.8)))}
    if "sum" in draw.name or ("mean" in draw.name and axis == "dim"):
        named["dtype"] = Keyword(draw.optional(DType(draw.dtype()), 0.2))
    return draw.call(x, **named)


@generates("ops.ReduceMean", comparison="close", weight=0.5)
def reduce_primitive(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(draw.shape(empty=0.02), draw.dtype())
    axis = reduced_axes(draw, x.rank)
    return draw.layer(draw.arguments(keep_dims=draw.optional(True)), x, *[axis] * (axis is not OMIT))


@generates(*(f"{space}.{name}" for name in ("max", "min") for space in ("ops", "mint", "Tensor")), weight=0.8)
@generates("ops.argmax", "ops.argmin", "Tensor.argmax", "Tensor.argmin", weight=0.5)
def reduce_with_index(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(draw.shape(empty=0.02), draw.dtype())
    if draw.chance(0.25):
        return draw.call(x)
    by_axis = draw.name in ("ops.max", "ops.min", "ops.argmin") or ("Tensor" in draw.name and draw.chance())
    axis, keep = ("axis", "keepdims") if by_axis else ("dim", "keepdim")
    named = {axis: draw.axis(x.rank), keep: draw.optional(draw.chance(0.8))}
    if by_axis and draw.name in ("Tensor.max", "Tensor.min"):
        named["return_indices"] = Keyword(draw.optional(draw.chance(0.8)))
    return draw.call(x, **named)
