"""Paddle's `generates`, which now and then puts uint16, uint32 or uint64 into a call of any kind.

Few kernels take them, so drawn like the other dtypes they would make too many calls invalid.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from oracle import generators
from oracle.calls import DTYPES, UNSIGNED, Call, DType, Tensor, map_leaves
from oracle.draw import Draw

WIDE_UNSIGNED = UNSIGNED[1:]
SHARE = 0.04
CONSTRUCTORS = ("to_tensor", "tensor", "Tensor")


def dtype_of(leaf: Any) -> str | None:
    """Of a tensor, or that an argument names."""
    if isinstance(leaf, Tensor):
        return leaf.dtype
    name = leaf.name if isinstance(leaf, DType) else leaf
    return name if isinstance(name, str) and name in DTYPES else None


def retyped(leaf: Any, dtype: str) -> Any:
    """Paddle has no views in these dtypes, so a tensor becomes contiguous."""
    if not isinstance(leaf, Tensor):
        return type(leaf)(dtype)
    end = 2 ** int(dtype.removeprefix("uint"))
    data = [abs(int(number)) % end if math.isfinite(number) else end - 1 for number in leaf.data]
    return replace(leaf, dtype=dtype, data=data, order=None, step=1)


def with_wide_unsigned(draw: Draw, call: Call) -> Call:
    """In one argument, or in all that share its dtype."""
    leaves: list[Any] = []
    map_leaves(call.arguments, leaves.append)
    typed = list(filter(dtype_of, leaves))
    if not typed:
        return call
    chosen, dtype, alone = draw.choice(typed), draw.choice(WIDE_UNSIGNED), draw.chance(0.3)

    def change(leaf: Any) -> Any:
        is_chosen = leaf is chosen if alone else dtype_of(leaf) == dtype_of(chosen)
        # The engine cannot tell an array from a tensor, and takes a constructor's data for an array.
        if call.name in CONSTRUCTORS and isinstance(leaf, Tensor):
            leaf = replace(leaf, numpy=True)
        return retyped(leaf, dtype) if is_chosen else leaf

    # A missing kernel is a fault, and so is a tensor that no longer has its companions' dtype.
    differs = alone and sum(dtype_of(leaf) == dtype_of(chosen) for leaf in typed) > 1
    many_faults = call.many_faults or differs or 0 <= draw.fault_place < len(draw.fault_weights)
    return replace(call, arguments=map_leaves(call.arguments, change), many_faults=many_faults)


def generates(*names: str, **options: Any) -> Callable[[generators.Generator], generators.Generator]:
    def register(generator: generators.Generator) -> generators.Generator:
        @functools.wraps(generator)
        def varied(draw: Draw) -> Call:
            call = generator(draw)
            return with_wide_unsigned(draw, call) if draw.chance(SHARE) else call

        generators.generates(*names, **options)(varied)
        return generator

    return register
