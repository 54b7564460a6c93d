"""Reading and writing between brackets."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from oracle.calls import Call, Tensor, tensor
from oracle.draw import Draw
from oracle.draw.indices import index_expression, index_tensor, indexed_shape, slice_of
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.paddle.generators.common import DTYPES
from oracle.frameworks.paddle.unsigned import generates

MOST_SLICED_AXES, MOST_AXES = 6, 9


def any_tensor(draw: Draw, shape: list[int], dtype: str) -> Tensor:
    """A step between cells is made by slicing, which Paddle refuses at a high rank."""
    x = draw.tensor(shape[-MOST_AXES:], dtype)
    return replace(x, step=1) if x.rank > MOST_SLICED_AXES else x


def mixed_key(draw: Draw, shape: list[int]) -> tuple[Any, ...]:
    """Masks of any rank and lone bools, anywhere among the other items. They need not broadcast."""
    items: list[Any] = []
    while shape and draw.chance(0.8):
        if draw.chance(0.15):
            items.append(draw.pick(None, None, None, True, False, tensor(True, "bool")))
            continue
        size, covered = shape[0], 1
        if draw.chance(0.3):
            covered = draw.randint(1, 2)
            items.append(draw.tensor(shape[:covered], "bool"))
        elif size and draw.chance():
            index = index_tensor(draw, [draw.pick(1, 1, 2)], size, draw.pick("int64", "int32"), negative=True)
            items.append(draw.pick(index, index, draw.randrange(size)))
        else:
            items.append(slice_of(draw, size))
        shape = shape[covered:]
    return tuple(items)


def tensor_and_key(draw: Draw) -> tuple[Tensor, Any]:
    """Now and then at a rank where Paddle's kernels end. As a fault, an index of a narrow dtype."""
    shape, has_many_axes, is_mixed = draw.shape(), draw.chance(0.08), draw.chance(0.2)
    for _ in range(draw.randint(MOST_SLICED_AXES, MOST_AXES) - len(shape) if has_many_axes else 0):
        shape.insert(draw.randint(0, len(shape)), 1)
    # Either may be a fault already.
    draw.many_faults = has_many_axes + is_mixed + (draw.fault_place >= 0) > 1
    key = mixed_key(draw, shape) if is_mixed else index_expression(draw, shape)
    for item in key if isinstance(key, tuple) else [key]:
        if isinstance(item, Tensor) and item.dtype != "bool" and draw.fault(0.5):
            item.dtype = draw.pick("uint8", "int8", "int16")
            item.data = [max(index, 0) for index in item.data]
    return any_tensor(draw, shape, draw.dtype(DTYPES)), key


@generates("Tensor.__getitem__", weight=8)
def get_item(draw: Draw) -> Call:
    return draw.call(*tensor_and_key(draw))


@generates("Tensor.__setitem__", weight=4)
def set_item(draw: Draw) -> Call:
    x, key = tensor_and_key(draw)
    if draw.chance(0.4):
        return draw.call(x, key, draw.scalar(x.dtype))
    shape = spoiled(draw, broadcastable_to(draw, indexed_shape(x.shape, key)))
    return draw.call(x, key, any_tensor(draw, shape, draw.pick(x.dtype, x.dtype, "int32")))
