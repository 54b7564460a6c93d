"""Arguments in the forms that TensorFlow takes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import DTYPES, FLOATS, DType, Tensor, tensor
from oracle.draw import Draw

NUMBERS = DTYPES[1:]
PRODUCT_DTYPES = (*FLOATS, "int32", "int64")


def dtype_argument(draw: Draw, name: str) -> Any:
    return DType(name) if draw.chance(0.7) else name


def index_dtype(draw: Draw) -> str:
    return str(draw.pick("int16", "uint8", "float32") if draw.fault(0.4) else draw.pick("int32", "int64"))


def tensor_or_list(draw: Draw, values: Tensor) -> Any:
    """Sometimes as the Python value that TensorFlow turns into the same tensor."""
    is_plain = values.data and values.dtype in ("bool", "int32", "float32")
    return values.tolist() if is_plain and draw.chance(0.25) else values


def any_tensor(draw: Draw, shape: Sequence[int] | None = None) -> Any:
    return tensor_or_list(draw, draw.tensor(shape, draw.dtype()))


def int_vector(draw: Draw, values: Sequence[int]) -> Any:
    return tensor(values, draw.pick("int32", "int64")) if draw.chance(0.15) else draw.sequence(values)
