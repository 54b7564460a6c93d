"""Constructors, casts and attributes."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.numpy.material import (
    NUMPY_DTYPES,
    array,
    array_like,
    dtype_argument,
    receiver,
    to_cast,
    written,
)
from oracle.generators import generates


def size(draw: Draw) -> Any:
    shape = draw.shape()
    if draw.fault():
        return (*shape, draw.pick(-1, -1, 2.0))
    return shape[0] if len(shape) == 1 and draw.chance() else draw.sequence(shape)


def maybe_dtype(draw: Draw, name: str | None = None) -> Any:
    return dtype_argument(draw, name) if draw.chance() else draw.optional(None, 0.1)


@generates("array", weight=4)
@generates("asarray", weight=2)
@generates("ascontiguousarray", "asanyarray", weight=0.5)
def from_data(draw: Draw) -> Call:
    dtype = draw.dtype(NUMPY_DTYPES)
    x = to_cast(draw)
    data = array_like(draw, x, 0.6)
    # A negative Python number is refused by an unsigned dtype.
    draw.many_faults = dtype.startswith("u")
    if draw.chance(0.25):
        other = to_cast(draw, spoiled(draw, x.shape))
        draw.many_faults |= "uint" in x.dtype + other.dtype
        data = draw.sequence([data, array_like(draw, other, 0.5)])
    options = {"copy": draw.pick(True, False, None)} if draw.name.endswith("asarray") else {}
    if draw.name.split(".")[-1] == "array":
        options = {"ndmin": draw.randint(0, 4)}
    keywords = {name: Keyword(draw.optional(value, 0.15)) for name, value in options.items()}
    return draw.call(data, dtype=maybe_dtype(draw, dtype), **keywords)


@generates(*NUMPY_DTYPES, "bool_", weight=0.1)
def scalar_type(draw: Draw) -> Call:
    return draw.call(
        array_like(draw, written(draw, draw.name.split(".")[-1].rstrip("_"), draw.shape(0, 1)), 0.8)
    )


@generates("Tensor.astype", weight=3)
@generates("astype", weight=0.5)
def astype(draw: Draw) -> Call:
    dtype = draw.dtype(NUMPY_DTYPES)
    copy = Keyword(draw.optional(draw.chance(), 0.2))
    return draw.call(to_cast(draw), dtype_argument(draw, dtype), copy=copy)


@generates("zeros", "ones")
@generates("empty", comparison="shape", weight=0.3)
def filled(draw: Draw) -> Call:
    return draw.call(shape=size(draw), dtype=maybe_dtype(draw))


@generates("zeros_like", "ones_like", weight=0.5)
@generates("empty_like", comparison="shape", weight=0.2)
def filled_like(draw: Draw) -> Call:
    shape = Keyword(size(draw) if draw.chance(0.1) else OMIT)
    return draw.call(receiver(draw, array(draw)), dtype=maybe_dtype(draw), shape=shape)


@generates("full", "full_like")
def full(draw: Draw) -> Call:
    x = array(draw)
    like = draw.name.endswith("like")
    shape = spoiled(draw, broadcastable_to(draw, x.shape)) if draw.chance(0.2) else []
    value = array_like(draw, written(draw, x.dtype, shape), 0.8)
    return draw.call(
        x if like else draw.sequence(x.shape), fill_value=value, dtype=maybe_dtype(draw, x.dtype)
    )


@generates("arange", comparison="close", weight=2)
def arange(draw: Draw) -> Call:
    def bound() -> Any:
        return draw.scalar(draw.pick("int64", "int64", "float64"))

    step = 0 if draw.fault() else draw.pick(1, 2, 3, -1, -2, 0.5, 0.3, -1.5)
    given = draw.pick([abs(bound())], [bound(), bound()], [bound(), bound(), step])
    return draw.call(*given, dtype=Keyword(maybe_dtype(draw, draw.pick("float32", "int32", "int64", None))))


@generates("linspace", comparison="close", weight=0.5)
def linspace(draw: Draw) -> Call:
    start, stop = (draw.scalar(draw.pick("int64", "float64")) for _ in range(2))
    count = draw.pick(-1, 2.0) if draw.fault() else draw.optional(draw.randint(0, 6), 0.9)
    dtype = Keyword(maybe_dtype(draw, draw.pick("float32", "int32", None)))
    return draw.call(start=start, stop=stop, num=count, endpoint=draw.optional(False, 0.3), dtype=dtype)


@generates("eye", weight=0.5)
def eye(draw: Draw) -> Call:
    rows = -1 if draw.fault() else draw.randint(0, 4)
    columns, diagonal = draw.optional(draw.randint(0, 4)), draw.optional(draw.randint(-2, 2))
    return draw.call(N=rows, M=columns, k=diagonal, dtype=maybe_dtype(draw))


@generates("random.rand", "random.randn", comparison="shape", weight=0.3)
def random_of_sizes(draw: Draw) -> Call:
    return draw.call(*draw.shape(), *([draw.pick(-1, (2, 2))] if draw.fault() else []))


@generates("random.random", "random.random_sample", "random.standard_normal", comparison="shape", weight=0.2)
@generates("random.Generator.random", "random.Generator.standard_normal", comparison="shape", weight=0.2)
def random_of_size(draw: Draw) -> Call:
    dtype = maybe_dtype(draw, draw.pick("float32", "float64", "int32")) if "Generator" in draw.name else OMIT
    return draw.call(size=draw.optional(size(draw), 0.9), dtype=dtype)


@generates("random.uniform", "random.normal", comparison="shape", weight=0.2)
@generates("random.Generator.uniform", "random.Generator.normal", comparison="shape", weight=0.2)
def random_with_parameters(draw: Draw) -> Call:
    return draw.call(draw.pick(0, -1.5), -2 if draw.fault() else 2, size=draw.optional(size(draw), 0.9))


@generates("random.randint", "random.Generator.integers", comparison="shape", weight=0.6)
def random_integers(draw: Draw) -> Call:
    bounds = draw.pick([0], [3, 3], [-5, 300]) if draw.fault() else draw.pick([10], [0, 10], [2, 5])
    dtype = draw.optional(dtype_argument(draw, draw.pick("int32", "uint8", "int64", "float32")), 0.3)
    return draw.call(*bounds, size=Keyword(draw.optional(size(draw), 0.9)), dtype=Keyword(dtype))


@generates("random.seed", weight=0.1)
def seed(draw: Draw) -> Call:
    return draw.call(seed=-1 if draw.fault() else draw.optional(draw.randint(0, 99)))


@generates("shape", "ndim", "size", weight=0.2)
def measure(draw: Draw) -> Call:
    return draw.call(array_like(draw, array(draw)))
