"""What Paddle's generators share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import FLOATS, SIGNED, Call
from oracle.draw import Draw

# The wider unsigned dtypes come from unsigned.py.
DTYPES = ("bool", "uint8", *SIGNED, *FLOATS)
FULL_FLOATS = ("float32", "float64")
USUAL = ("int32", "int64", *FULL_FLOATS)


def with_methods(*names: str) -> list[str]:
    return [*names, *(f"Tensor.{name}" for name in names)]


def kernel_dtype(draw: Draw, kernels: Sequence[str] = USUAL) -> str:
    """As a fault, any dtype, whether or not the CPU has a kernel for it."""
    return draw.choice(DTYPES) if draw.fault(0.6) else draw.dtype(kernels)


def any_number(draw: Draw) -> Any:
    return draw.to_cast([], draw.pick("bool", "int64", "float32", "float32")).data[0]


def same_dtype(draw: Draw, dtype: str) -> str:
    """As a fault, another one."""
    return ("float32" if dtype == "float64" else "float64") if draw.fault(0.5) else dtype


def index_dtype(draw: Draw) -> str:
    return draw.pick("int16", "uint8") if draw.fault(0.3) else draw.pick("int64", "int64", "int32")


def spelled(draw: Draw, **named: Any) -> dict[str, Any]:
    """A name such as `axis__dim` becomes Paddle's own word, or the alias that it takes from PyTorch."""
    side = -draw.chance(0.3)
    return {name.split("__")[side]: value for name, value in named.items()}


def on(draw: Draw, **named: Any) -> Call:
    """A call whose first argument is a method's receiver, or a function's first parameter."""
    (first, receiver), *rest = spelled(draw, **named).items()
    return draw.method_or_function(first, receiver, **dict(rest))
