"""Dtypes for frameworks that accept only some, and never promote."""

from __future__ import annotations

from collections.abc import Sequence

from oracle.calls import DTYPES
from oracle.draw.basics import Draw


def dtype_among(draw: Draw, accepted: Sequence[str]) -> str:
    """As a fault, one of the others."""
    others = [name for name in DTYPES if name not in accepted]
    return draw.choice(others) if others and draw.fault(0.6) else draw.dtype(accepted)


def same_dtype(draw: Draw, dtype: str) -> str:
    """As a fault, another one."""
    return ("float64" if dtype == "float32" else "float32") if draw.fault(0.6) else dtype
