"""Creation, casts, arithmetic and reductions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from oracle.calls import FLOATS, HALVES, SIGNED, Call, DType, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_pair, broadcastable_to
from oracle.frameworks.paddle.generators.common import (
    DTYPES,
    FULL_FLOATS,
    USUAL,
    any_number,
    kernel_dtype,
    on,
    with_methods,
)
from oracle.frameworks.paddle.unsigned import generates

ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]
COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]


def spelled_dtype(draw: Draw, name: str) -> Any:
    return name if draw.chance() else DType(name)


def some_dtype(draw: Draw, kernels: tuple[str, ...] = DTYPES) -> Any:
    return draw.optional(spelled_dtype(draw, kernel_dtype(draw, kernels)))


def sizes(draw: Draw) -> list[int]:
    return [*draw.shape(0, 2), -2] if draw.fault() else draw.shape()


@generates("to_tensor", "tensor", "from_numpy", weight=1.5)
def to_tensor(draw: Draw) -> Call:
    x = draw.to_cast(None, draw.dtype([name for name in DTYPES if name != "bfloat16"]))
    if draw.name == "from_numpy":
        return draw.call(ndarray=[1.0] if draw.fault() else replace(x, numpy=True))
    nested = (draw.to_cast(x.shape, "uint64") if draw.chance(0.05) else x).tolist()
    data = draw.pick(nested, nested, nested, x, replace(x, numpy=True), [x, x])
    return draw.call(data=draw.pick([[1], [2, 3]], None) if draw.fault() else data, dtype=some_dtype(draw))


@generates("Tensor", weight=0.5)
def construct(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(1), draw.dtype(USUAL))
    return draw.call(replace(x, numpy=True) if draw.chance() else np.reshape(x.data, x.shape).tolist())


@generates("zeros", "ones", weight=0.7)
@generates("empty", "rand", "randn", comparison="shape", weight=0.5)
def filled(draw: Draw) -> Call:
    shape, dtype = sizes(draw), some_dtype(draw, FLOATS if "rand" in draw.name else DTYPES)
    if shape and draw.chance(0.3):
        return draw.call(*shape, dtype=Keyword(dtype))
    return draw.call(shape=draw.sequence(shape), dtype=dtype)


@generates("full", weight=0.7)
def full(draw: Draw) -> Call:
    return on(draw, shape__size=sizes(draw), fill_value=any_number(draw), dtype=some_dtype(draw))


@generates("uniform", "randint", comparison="shape", weight=0.5)
def bounded_random(draw: Draw) -> Call:
    if draw.name == "uniform":
        return draw.call(
            shape=sizes(draw), dtype=some_dtype(draw, FLOATS), min=draw.optional(-2.0), max=draw.optional(3)
        )
    low, high = (0, draw.pick(None, 0)) if draw.fault() else draw.pick((5, OMIT), (-2, 3))
    return draw.call(
        low=low, high=high, shape=draw.optional(sizes(draw), 0.8), dtype=some_dtype(draw, USUAL[:2])
    )


@generates("zeros_like", "ones_like", "full_like", weight=0.4)
@generates("empty_like", comparison="shape", weight=0.2)
def like(draw: Draw) -> Call:
    named = {"fill_value": any_number(draw)} if draw.name == "full_like" else {}
    return on(draw, x__input=draw.tensor(dtype=draw.dtype(DTYPES)), **named, dtype=some_dtype(draw))


@generates("arange", comparison="close", weight=1.5)
def arange(draw: Draw) -> Call:
    start, end = (
        draw.pick(draw.randint(-3, 8), draw.randint(-3, 8), draw.randint(-6, 12) / 2) for _ in range(2)
    )
    step = 0 if draw.fault() else draw.pick(OMIT, 1, 2, -1, 0.5, -1.5)
    return draw.call(start=start, end=draw.optional(end, 0.7), step=step, dtype=some_dtype(draw, USUAL))


@generates("eye", weight=0.4)
def eye(draw: Draw) -> Call:
    rows, columns = -1 if draw.fault() else draw.randint(0, 4), draw.optional(draw.randint(0, 4))
    return on(draw, num_rows__n=rows, num_columns__m=columns, dtype=some_dtype(draw, (*USUAL, "float16")))


@generates("cast", "Tensor.cast", "Tensor.astype", "Tensor.to", "Tensor.type_as", weight=0.6)
def cast(draw: Draw) -> Call:
    dtype = draw.dtype(DTYPES)
    x = draw.to_cast(None, draw.dtype(DTYPES))
    return draw.call(x, draw.tensor([1], dtype) if draw.name.endswith("as") else spelled_dtype(draw, dtype))


@generates(
    *(f"Tensor.{name}" for name in ("bool", "int", "long", "half", "float", "double", "zero_")),
    *with_methods("clone", "numel"),
    "Tensor.contiguous",
    "Tensor.is_contiguous",
    "shape",
    weight=0.15,
)
def without_arguments(draw: Draw) -> Call:
    return draw.call(draw.to_cast(None, draw.dtype(DTYPES)))


@generates("Tensor.fill_", weight=0.3)
def fill(draw: Draw) -> Call:
    x = draw.tensor(dtype=draw.dtype(DTYPES))
    return draw.call(x, value=[1] if draw.fault() else any_number(draw))


def pair(draw: Draw, kernels: tuple[str, ...] = USUAL) -> tuple[Tensor, Tensor]:
    draw.allow_large()
    left, right = broadcastable_pair(draw)
    dtype = draw.dtype(DTYPES) if draw.chance(0.3) else draw.dtype(kernels)
    other = draw.dtype(DTYPES) if draw.chance(0.25) else dtype
    # Dtypes are drawn freely, so that any of them may be a second fault.
    draw.many_faults = draw.fault_place >= 0 and (other != dtype or dtype not in kernels)
    return draw.tensor(left, dtype), draw.tensor(right, other)


def python_number(draw: Draw, *small: Any) -> Any:
    return draw.large(draw.dtype((*USUAL, "uint64"))) if draw.chance(draw.large_share) else draw.pick(*small)


def second_operand(draw: Draw, y: Tensor, number: bool) -> Any:
    """Mostly small as an exponent, and as a divisor rarely zero."""
    if "pow" in draw.name and draw.chance(0.7):
        y.data = [draw.randint(0, 1 if y.dtype == "bool" else 3) for _ in y.data]
    if any(word in draw.name for word in ("div", "mod", "remainder")) and not draw.fault(0.2):
        y.data = [value or 1 for value in y.data]
    return python_number(draw, 2, 3, -2, 1.5, 2.0, -0.5, True) if number else y


@generates(*(f"Tensor.__{name}__" for name in ARITHMETIC), comparison="close")
@generates(*(f"Tensor.__{name}__" for name in COMPARISONS), weight=0.4)
def operator(draw: Draw) -> Call:
    x, y = pair(draw)
    return draw.call(x, second_operand(draw, y, draw.chance(0.4)))


@generates(*(f"Tensor.__r{name}__" for name in ARITHMETIC), comparison="close", weight=0.3)
def reflected_operator(draw: Draw) -> Call:
    draw.allow_large()
    x = second_operand(draw, draw.tensor(dtype=draw.dtype(DTYPES)), False)
    return draw.call(x, python_number(draw, 2, 3, -2, 1.5, True))


@generates("Tensor.__and__", "Tensor.__or__", "Tensor.__xor__", weight=0.3)
def bitwise_operator(draw: Draw) -> Call:
    x, y = pair(draw, ("bool", "uint8", "int32", "int64"))
    return draw.call(x, 1 if draw.fault(0.3) else y)


@generates(
    *with_methods(
        "add", "subtract", "sub", "multiply", "divide", "div", "floor_divide", "remainder", "mod", "pow"
    ),
    comparison="close",
    weight=0.25,
)
@generates(
    *with_methods(
        "maximum", "minimum", "equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal"
    ),
    weight=0.2,
)
def binary_function(draw: Draw) -> Call:
    x, y = pair(draw)
    takes_number = draw.name.endswith(("floor_divide", "remainder", "mod", "pow"))
    other = second_operand(draw, y, draw.chance(0.3) if takes_number else draw.fault(0.5))
    if draw.name.endswith("pow"):
        return on(draw, x__input=x, y__exponent=other)
    scales = draw.name.endswith(("add", "sub", "subtract")) and draw.chance(0.3)
    return on(draw, x__input=x, y__other=other, alpha=Keyword(draw.pick(2, -1, 0.5) if scales else OMIT))


@generates("Tensor.__neg__", "Tensor.__abs__", "Tensor.__invert__", *with_methods("neg", "abs"), weight=0.2)
@generates(*with_methods("sqrt", "exp", "log"), comparison="close", weight=0.2)
def unary_function(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(dtype=draw.dtype(DTYPES))
    return draw.call(x) if draw.name.endswith("__") else on(draw, x=x)


@generates(*with_methods("allclose", "equal_all"), weight=0.4)
def agree(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(dtype=kernel_dtype(draw, (*USUAL, "bool")))
    y = replace(x, data=[*x.data[:-1], *draw.numbers(min(len(x.data), 1), x.dtype)]) if draw.chance() else x
    if draw.fault():
        y = draw.pick(draw.tensor([*x.shape, 2], x.dtype), draw.tensor(x.shape, "float64"))
    if draw.name.endswith("all"):
        return on(draw, x=x, y=y)
    return on(draw, x=x, y=y, rtol=draw.optional(0.3), atol=draw.optional(2.1), equal_nan=draw.optional(True))


@generates("nn.functional.relu", "nn.ReLU", weight=0.4)
def relu(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(dtype=kernel_dtype(draw, FULL_FLOATS))
    return draw.layer(draw.arguments(), x) if draw.name == "nn.ReLU" else on(draw, x=x)


@generates(*with_methods("where"))
def where(draw: Draw) -> Call:
    x, y = pair(draw, (*USUAL, "bool"))
    condition = draw.tensor(broadcastable_to(draw, x.shape), "int32" if draw.fault(0.4) else "bool")
    other = None if draw.fault(0.2) else draw.scalar(x.dtype) if draw.chance(0.3) else y
    return on(draw, condition=condition, x__input=x, y__other=other)


@generates(*with_methods("sum", "mean"), comparison="close", weight=1.5)
@generates(*with_methods("max", "min"))
def reduction(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(dtype=kernel_dtype(draw, DTYPES if draw.name.endswith("sum") else USUAL))
    axis = draw.axis(x.rank) if draw.chance() else draw.pick(OMIT, None, draw.sequence(draw.axes(x.rank)))
    keepdim = draw.optional(draw.chance(0.7))
    if draw.comparison == "exact":
        return on(draw, x=x, axis=axis, keepdim=keepdim)
    dtype = draw.optional(spelled_dtype(draw, draw.choice(FULL_FLOATS)), 0.2)
    if draw.name.endswith("sum") and draw.chance():
        call = on(draw, x__input=x, axis__dim=axis, dtype=dtype, keepdim=keepdim)
    else:
        call = on(draw, x__input=x, axis__dim=axis, keepdim=keepdim, dtype=Keyword(dtype))
    if draw.name.endswith("sum"):
        return replace(call, sums_in_float32=x.dtype in HALVES and dtype in ("float64", DType("float64")))
    return replace(call, sums_in_float32=x.dtype in SIGNED and dtype is OMIT)


@generates(*with_methods("argmax", "argmin"), weight=0.7)
def position_of_extreme(draw: Draw) -> Call:
    draw.allow_large()
    x = draw.tensor(dtype=kernel_dtype(draw, (*USUAL, "uint8", "int16")))
    axis = draw.axis(x.rank) if draw.chance(0.7) else draw.optional(None)
    dtype = "float32" if draw.fault(0.3) else draw.optional(draw.pick("int32", "int64"), 0.3)
    return on(draw, x__input=x, axis__dim=axis, keepdim=draw.optional(draw.chance()), dtype=Keyword(dtype))
