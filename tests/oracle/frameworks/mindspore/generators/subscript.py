"""Reading and assigning through `x[...]`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from oracle.calls import Call, Tensor
from oracle.draw import Draw
from oracle.draw.indices import index_expression, indexed_shape
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.mindspore.faults import generates


def respelled(draw: Draw, item: Any) -> Any:
    """Now and then a narrow index, a nested list, or a mask as a list of bools."""
    if not isinstance(item, Tensor):
        return item
    if item.dtype == "bool":
        return item.data if item.rank == 1 and draw.chance(0.2) else item
    if item.rank > 1 and item.data and draw.chance(0.1):
        return np.reshape(item.data, item.shape).tolist()
    if draw.fault(0.3):
        return replace(item, dtype=draw.pick("uint8", "float32"), data=list(map(abs, item.data)))
    return replace(item, dtype=draw.pick("int8", "int16")) if draw.chance(0.1) else item


def key_for(draw: Draw, x: Tensor) -> Any:
    key = index_expression(draw, x.shape)
    if not isinstance(key, tuple):
        return draw.chance(0.8) if draw.chance(0.02) else respelled(draw, key)
    items = [respelled(draw, item) for item in key]
    if draw.chance(0.04):
        items.insert(draw.randint(0, len(items)), not draw.fault())
    return tuple(items)


def backward_slices(key: Any) -> list[slice]:
    """Those that stand beside an array."""
    items = key if isinstance(key, tuple) else ()
    has_array = any(isinstance(item, (Tensor, list, bool)) for item in items)
    return [item for item in items if has_array and isinstance(item, slice) and (item.step or 1) < 0]


def may_never_end(key: Any) -> bool:
    """Beside an array, a backward slice that starts before its stop is a fault of its own."""
    return any(None not in (item.start, item.stop) for item in backward_slices(key))


@generates("Tensor.__getitem__", weight=8)
def get_item(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(empty=0.02), draw.dtype())
    key = key_for(draw, x)
    draw.many_faults = may_never_end(key)
    return draw.call(x, key)


@generates("Tensor.__setitem__", weight=5)
def set_item(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(empty=0.02), draw.dtype())
    key, dtype = key_for(draw, x), x.dtype if draw.chance(0.8) else draw.dtype()
    # A backward slice that starts past the end is out of range too.
    draw.many_faults = bool(backward_slices(key)) and draw.fault_place >= 0
    if draw.chance():
        return draw.call(x, key, draw.scalar(dtype))
    value = draw.tensor(spoiled(draw, broadcastable_to(draw, indexed_shape(x.shape, key))), dtype)
    as_list = value.data and draw.chance(0.15)
    return draw.call(x, key, np.reshape(value.data, value.shape).tolist() if as_list else value)
