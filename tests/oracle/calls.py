"""Calls and their arguments, described without any framework."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

SIGNED = ("int8", "int16", "int32", "int64")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
HALVES = ("float16", "bfloat16")
FLOATS = (*HALVES, "float32", "float64")
DTYPES = ("bool", *UNSIGNED, *SIGNED, *FLOATS)
# Binary digits, with the leading one.
DIGITS = {"float16": 11, "bfloat16": 8, "float32": 24, "float64": 53}
LARGEST = {
    dtype: math.ldexp(1 - 2.0 ** -DIGITS[dtype], exponent)
    for dtype, exponent in zip(FLOATS, (16, 128, 128, 1024))
}
# As float16 it rounds up, but down by way of float32.
PAST_A_TIE = 1 + 2**-11 + 2**-40

# "exact" is for moves, maxima and indices; "close" for sums; "shape" for random or unset values.
Comparison = Literal["exact", "close", "shape"]


@dataclass
class Tensor:
    """`data` is in row-major order whatever the layout.

    The storage holds the axes in `order`, outermost first, with the innermost one `step` apart.
    With `numpy`, the framework is handed a NumPy array rather than a tensor of its own.
    """

    dtype: str
    shape: list[int]
    data: list[Any]
    order: list[int] | None = None
    step: int = 1
    numpy: bool = False

    @property
    def rank(self) -> int:
        return len(self.shape)

    def tolist(self) -> Any:
        return np.array(self.data, object).reshape(self.shape).tolist()

    def strides(self) -> list[int] | None:
        if self.order is None:
            return None
        strides, stride = [0] * self.rank, self.step
        for axis in reversed(self.order):
            strides[axis] = stride
            stride *= self.shape[axis]
        return strides


@dataclass(frozen=True)
class DType:
    """The framework's own object for a dtype, such as `torch.float32`."""

    name: str


@dataclass(frozen=True)
class Member:
    """Something of the framework's that is passed as an argument, such as `lax.max`."""

    name: str


@dataclass
class Arguments:
    args: list[Any] = field(default_factory=list)
    kwargs: dict[str, Any] = field(default_factory=dict)


@dataclass
class Call:
    """`init` holds a layer's constructor arguments.

    With `sums_in_float32`, a result of another dtype is a float32 sum or mean that was cast.
    """

    name: str
    arguments: Arguments
    init: Arguments | None = None
    comparison: Comparison = "exact"
    many_faults: bool = False
    checks_layout: bool = False
    sums_in_float32: bool = False


def map_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, Arguments):
        return Arguments(map_leaves(value.args, change), map_leaves(value.kwargs, change))
    if isinstance(value, (list, tuple)):
        return type(value)(map_leaves(item, change) for item in value)
    if isinstance(value, dict):
        return {key: map_leaves(item, change) for key, item in value.items()}
    return change(value)


def tensor(values: Any, dtype: str = "float32", shape: Sequence[int] | None = None) -> Tensor:
    """A written-out tensor: `tensor([[1, 2]])`, or `tensor(range(6), shape=[2, 3])`."""
    nested_shape: list[int] = []
    level = [values]
    while level and isinstance(level[0], Iterable):
        rows = [list(row) for row in level]
        nested_shape.append(len(rows[0]))
        level = [item for row in rows for item in row]
    result = Tensor(dtype, nested_shape if shape is None else list(shape), level)
    if math.prod(result.shape) != len(level):
        raise ValueError(f"{len(level)} values do not fill the shape {result.shape}")
    return result


def ramp(*shape: int) -> Tensor:
    """1, 2, 3 and so on, as float32."""
    return tensor(range(1, math.prod(shape) + 1), shape=shape)


def arguments(*args: Any, **kwargs: Any) -> Arguments:
    return Arguments(list(args), kwargs)


def call(name: str, /, *args: Any, **kwargs: Any) -> Call:
    return Call(name, arguments(*args, **kwargs))


def layer(name: str, init: Arguments, /, *args: Any, **kwargs: Any) -> Call:
    return Call(name, arguments(*args, **kwargs), init)


def close(written: Call) -> Call:
    """Marks a written-out call whose answer is a sum."""
    written.comparison = "close"
    return written
