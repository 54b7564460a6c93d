"""What NumPy's generators share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import DTYPES, DType, Tensor
from oracle.draw import Draw

NUMPY_DTYPES = tuple(name for name in DTYPES if name != "bfloat16")
INDEX_DTYPES = ("int64", "int64", "int64", "int32", "int32", "int8", "uint8", "uint32")


ALIASES = {
    "int64": ("int", "int_", "intp", "long", "i8"),
    "int32": ("intc", "i", "i4"),
    "int16": ("short", "i2"),
    "int8": ("byte", "i1"),
    "uint64": ("uint", "u8"),
    "uint32": ("u4",),
    "uint16": ("u2",),
    "uint8": ("ubyte", "u1"),
    "float64": ("float", "double", "d", "f8"),
    "float32": ("single", "f", "f4"),
    "float16": ("half", "f2"),
    "bool": ("bool_",),
}


def array(draw: Draw, shape: Sequence[int] | None = None, dtype: str | None = None) -> Tensor:
    return draw.tensor(shape, dtype or draw.dtype(NUMPY_DTYPES))


def to_cast(draw: Draw, shape: Sequence[int] | None = None) -> Tensor:
    return draw.to_cast(shape, draw.dtype(NUMPY_DTYPES))


def companion(draw: Draw, first: Tensor, shape: Sequence[int]) -> Tensor:
    """Usually of the same dtype."""
    return array(draw, shape, first.dtype if draw.chance(0.6) else None)


def array_like(draw: Draw, tensor: Tensor, probability: float = 0.08) -> Any:
    return tensor.tolist() if draw.chance(probability) else tensor


def receiver(draw: Draw, tensor: Tensor) -> Any:
    """A function takes lists too."""
    return tensor if draw.name.startswith("Tensor.") else array_like(draw, tensor)


def number(draw: Draw) -> Any:
    return draw.scalar(draw.pick("int64", "int64", "float64", "float64", "bool"))


def dtype_argument(draw: Draw, name: str | None = None) -> Any:
    name = name or draw.dtype(NUMPY_DTYPES)
    if draw.fault(0.2):
        return "float33"
    if draw.chance(0.3):
        return draw.choice([name, *ALIASES.get(name, ())])
    return DType(name)


def axis_or_axes(draw: Draw, rank: int) -> Any:
    """A list is refused by some functions and taken by others."""
    if draw.chance():
        return draw.axis(rank)
    axes = draw.axes(rank)
    return axes if draw.chance(0.12) else tuple(axes)


def written(draw: Draw, dtype: str, shape: Sequence[int]) -> Any:
    """A value to store into `dtype`."""
    own = dtype if draw.chance(0.7) else draw.dtype(NUMPY_DTYPES)
    return array(draw, shape, own) if own == dtype else draw.to_cast(shape, own)
