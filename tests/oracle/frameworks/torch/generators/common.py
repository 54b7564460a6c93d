"""What PyTorch's generators share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import FLOATS, SIGNED, Call, Tensor
from oracle.draw import Draw

# PyTorch stores the wider unsigned types, but few of its kernels take them.
USUAL = ("bool", "uint8", *SIGNED, *FLOATS)
NUMERIC = USUAL[1:]
WIDE_UNSIGNED = ("uint16", "uint32", "uint64")


def both(*names: str) -> list[str]:
    """The function and the method."""
    return [prefix + name for name in names for prefix in ("", "Tensor.")]


def methods(*names: str) -> list[str]:
    return [f"Tensor.{name}" for name in names]


def with_in_place(name: str) -> list[str]:
    return [*both(name), f"Tensor.{name}_"]


def any_dtype(draw: Draw, among: Sequence[str] = USUAL) -> str:
    dtype = draw.dtype(among)
    return draw.choice(WIDE_UNSIGNED) if draw.fault(0.15) else dtype


def any_tensor(draw: Draw, low_rank: int = 0, high_rank: int = 4) -> Tensor:
    return draw.tensor(draw.shape(low_rank, high_rank), any_dtype(draw))


def on(draw: Draw, x: Tensor, /, **named: Any) -> Call:
    """A call of the function or the method on `x`."""
    return draw.method_or_function("input", x, **named)


def with_sizes(draw: Draw, keyword: str, sizes: list[int], *leading: Any, **named: Any) -> Call:
    """Sizes go one by one, as a sequence, or by keyword."""
    if sizes and draw.chance():
        return draw.call(*leading, *sizes, **named)
    return draw.call(*leading, **{keyword: draw.sequence(sizes)}, **named)
