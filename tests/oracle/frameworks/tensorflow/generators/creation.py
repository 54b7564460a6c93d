"""Constructors, casts and measures."""

from __future__ import annotations

from typing import Any

from oracle.calls import DTYPES, FLOATS, Call, DType
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.dtypes import dtype_among
from oracle.draw.shapes import reshaped
from oracle.frameworks.tensorflow.material import (
    PRODUCT_DTYPES,
    any_tensor,
    dtype_argument,
    int_vector,
    tensor_or_list,
)
from oracle.generators import generates


def new_shape(draw: Draw) -> Any:
    shape = [2, -1] if draw.fault() else draw.shape()
    return shape[0] if len(shape) == 1 and draw.chance(0.3) else int_vector(draw, shape)


@generates("constant", "convert_to_tensor", weight=3)
def constant(draw: Draw) -> Call:
    target = draw.dtype()
    as_array = draw.chance(0.25)
    plain = "float32" if target in FLOATS else "bool" if target == "bool" else "int32"
    source = draw.dtype([name for name in DTYPES if name != "bfloat16"]) if as_array else plain
    x = draw.to_cast(None, draw.pick("bool", "int32", "float32") if draw.fault(2) else source)
    x.numpy = as_array
    value = x if as_array else x.tolist()
    if draw.fault():
        value = draw.pick([[1, 2], [3]], [1, [2]], None, [1, None])
    dtype = draw.optional(dtype_argument(draw, target))
    if draw.name != "constant":
        return draw.call(
            value=value, dtype=dtype, dtype_hint=OMIT if as_array else draw.optional(DType(target), 0.2)
        )
    shape = draw.shape() if len(x.data) == 1 else reshaped(draw, x.shape)
    return draw.call(value=value, dtype=dtype, shape=draw.optional(shape, 0.3))


@generates("cast", "dtypes.cast")
def cast(draw: Draw) -> Call:
    return draw.call(
        x=tensor_or_list(draw, draw.to_cast(None, draw.dtype())), dtype=dtype_argument(draw, draw.dtype())
    )


@generates("identity", "stop_gradient", "rank", weight=0.3)
def of_tensor(draw: Draw) -> Call:
    return draw.call(input=any_tensor(draw))


@generates("shape", "size", weight=0.3)
def measure(draw: Draw) -> Call:
    return draw.call(input=any_tensor(draw), out_type=draw.optional(DType(draw.pick("int32", "int64"))))


@generates("zeros", "ones", weight=0.5)
def filled(draw: Draw) -> Call:
    return draw.call(shape=new_shape(draw), dtype=draw.optional(dtype_argument(draw, draw.dtype())))


@generates("zeros_like", "ones_like", weight=0.5)
def filled_like(draw: Draw) -> Call:
    return draw.call(input=any_tensor(draw), dtype=draw.optional(dtype_argument(draw, draw.dtype())))


@generates("fill")
def fill(draw: Draw) -> Call:
    return draw.call(dims=new_shape(draw), value=any_tensor(draw, [2] if draw.fault() else []))


@generates("eye", "linalg.eye", weight=0.3)
def eye(draw: Draw) -> Call:
    return draw.call(
        num_rows=-1 if draw.fault() else draw.randint(0, 4),
        num_columns=draw.optional(draw.randint(0, 4)),
        dtype=Keyword(draw.optional(DType(draw.dtype()))),
    )


@generates("range", comparison="close", weight=2)
def range_of(draw: Draw) -> Call:
    dtype = dtype_among(draw, PRODUCT_DTYPES)
    fractions = (0.5, -0.25, 0.1, 0.3)
    delta = draw.pick(1, 1, 2, -1, -3, *(fractions if dtype in FLOATS or draw.fault() else ()))
    start = draw.randint(-3, 3)
    limit = start + draw.randint(0, 5) * (1 if (delta > 0) != draw.fault() else -1)
    given = Keyword(draw.optional(DType(dtype)))
    if draw.chance(0.3):
        return draw.call(start=abs(limit), dtype=given)
    return draw.call(start=start, limit=limit, delta=0 if draw.fault(0.5) else delta, dtype=given)


@generates("random.uniform", comparison="shape", weight=0.5)
def uniform(draw: Draw) -> Call:
    high = draw.pick(OMIT, 0, 2.5) if draw.fault() else 5
    dtype = draw.optional(DType(dtype_among(draw, PRODUCT_DTYPES)))
    return draw.call(
        shape=new_shape(draw), minval=draw.optional(1), maxval=high, dtype=dtype, seed=draw.optional(3)
    )


@generates("random.normal", comparison="shape", weight=0.5)
def normal(draw: Draw) -> Call:
    dtype = draw.optional(DType(dtype_among(draw, FLOATS)))
    return draw.call(shape=new_shape(draw), mean=draw.optional(1.0), stddev=draw.optional(2), dtype=dtype)


@generates("sequence_mask", weight=0.5)
def sequence_mask(draw: Draw) -> Call:
    lengths = draw.tensor(draw.shape(0, 2), draw.pick("int32", "int64"))
    lengths.data = [length % 6 - 1 for length in lengths.data]
    return draw.call(
        lengths=tensor_or_list(draw, lengths),
        maxlen=-1 if draw.fault() else draw.optional(draw.randint(0, 5)),
        dtype=draw.optional(DType(draw.dtype())),
    )
