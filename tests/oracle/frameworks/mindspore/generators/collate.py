"""Joining, padding, and the batches of a dataset."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from oracle.calls import DTYPES, Call, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import ragged
from oracle.draw.windows import batch_and_channels, pooled_rank
from oracle.frameworks.mindspore.faults import NUMPY_DTYPES, generates
from oracle.frameworks.mindspore.generators.pooling import int_or_tuple, ranks


@generates(
    "ops.stack", "ops.Stack", "ops.cat", "ops.concat", "ops.Concat", "mint.cat", "mint.concat", weight=1.5
)
def join(draw: Draw) -> Call:
    stacks = "stack" in draw.name.lower()
    shape = draw.shape(0 if stacks or draw.fault(0.3) else 1, 3)
    axis, dtype = draw.axis(len(shape) + stacks), draw.dtype()
    shapes = ragged(draw, shape, [] if stacks else [axis % max(len(shape), 1)], draw.pick(1, 1, 1, 0))
    tensors = [draw.tensor(own, dtype) for own in shapes]
    if draw.fault():
        tensors.append(draw.tensor(shapes[0], draw.choice(DTYPES)))
    parts = draw.sequence([] if draw.fault(0.2) else tensors)
    named = {"dim" if "mint" in draw.name else "axis": axis or draw.optional(0)}
    if draw.name in ("ops.Stack", "ops.Concat"):
        return draw.layer(draw.arguments(**named), parts)
    return draw.call(tensors=parts, **named)


def flat_widths(draw: Draw, sizes: list[int], mode: str) -> list[int]:
    """From the last axis backwards. As a fault, one is too long or cuts too much."""
    widths = []
    for size in reversed(sizes):
        most = {"reflect": size - 1, "circular": size, "symmetric": size}.get(mode, 3)
        widths += [
            -1 if size > 2 and draw.chance(0.1) else draw.randint(0, max(min(most, 3), 0)) for _ in "lr"
        ]
    if widths and draw.fault():
        widths[draw.randrange(2)] = draw.pick(sizes[-1], sizes[-1] + 1, -sizes[-1] - 4)
    return widths


def fill_value(draw: Draw, x: Tensor) -> Any:
    """As a fault, one that no integer holds."""
    if draw.fault(0.3):
        return draw.pick(math.nan, -math.inf, 1e39)
    return draw.scalar(x.dtype) if draw.chance(0.8) else draw.pick(-2.5, -3, 300, 3e9)


@generates("ops.pad", weight=8)
def pad(draw: Draw) -> Call:
    mode = draw.pick("constant", "constant", "constant", "reflect", "replicate", "circular")
    sizes = draw.shape(0 if mode == "constant" else 1, 3, 0.02)
    leading = (
        draw.shape(0, 2, 0.02) if mode == "constant" else batch_and_channels(draw, 0.02)[draw.chance() :]
    )
    if draw.fault():
        leading = draw.pick([], [1, 1, 1])
    x = draw.tensor([*(min(size, 2) for size in leading), *sizes], draw.dtype())
    widths = flat_widths(draw, sizes, mode)
    if draw.fault():
        widths += draw.pick([1], [1, 1] * 3)
    padding = Tensor("int64", [len(widths)], widths) if draw.chance(0.08) else draw.sequence(widths)
    value = draw.optional(fill_value(draw, x)) if mode == "constant" or draw.fault() else OMIT
    mode = draw.pick("edge", "zeros") if draw.fault(0.3) else mode
    return draw.call(
        input_x=x, padding=padding, mode=draw.optional(mode) if mode == "constant" else mode, value=value
    )


@generates(
    *ranks("nn.ConstantPad#d", "nn.ReflectionPad#d", "nn.ReplicationPad#d"), "nn.ZeroPad2d", weight=0.6
)
def pad_layer(draw: Draw) -> Call:
    rank = pooled_rank(draw.name)
    sizes = [draw.randint(2, 5 - rank // 2) for _ in range(rank)]
    leading = draw.pick([], [1, 1, 1]) if draw.fault() else batch_and_channels(draw, 0.02)[draw.chance() :]
    x = draw.tensor([*leading, *sizes], draw.dtype())
    widths = [1] if draw.chance(0.3) else flat_widths(draw, sizes, "reflect" if "Refl" in draw.name else "")
    value = {"value": fill_value(draw, x)} if "Constant" in draw.name else {}
    return draw.layer(draw.arguments(padding=int_or_tuple(draw, widths), **value), x)


@generates("nn.Pad", "ops.Pad", weight=2)
def pad_by_pairs(draw: Draw) -> Call:
    mode = draw.pick("constant", "reflect", "symmetric") if draw.name == "nn.Pad" else "constant"
    x = draw.tensor(draw.shape(1, 4, 0.02), draw.dtype())
    widths = [width if draw.chance(0.1) else abs(width) for width in flat_widths(draw, x.shape, mode)]
    pairs = [tuple(widths[place : place + 2]) for place in range(0, len(widths), 2)][::-1]
    if draw.fault():
        pairs = draw.pick(pairs[1:], [*pairs, (0, 0)], [*pairs[1:], (1,)])
    named = {"mode": mode if draw.fault(0.3) else mode.upper()} if draw.name == "nn.Pad" else {}
    return draw.layer(draw.arguments(paddings=pairs if draw.fault(0.3) else tuple(pairs), **named), x)


def column(draw: Draw, count: int, padded: bool) -> list[Any]:
    if draw.chance(0.2):
        dtype = draw.pick("int64", "float32", "bool")
        return [draw.scalar(dtype) + 0.0 if dtype == "float32" else draw.scalar(dtype) for _ in range(count)]
    shape, dtype = draw.shape(0, 3, 0.01), draw.dtype(NUMPY_DTYPES)
    shapes = [
        [draw.randint(1, 3) if padded or draw.fault(0.2) else size for size in shape] for _ in range(count)
    ]
    if draw.fault(0.3):
        shapes[-1] = [*shapes[-1], 1]
    dtypes = [dtype] * (count - 1) + ["int8" if draw.fault(0.4) else dtype]
    return [replace(draw.tensor(own, kind), numpy=True) for own, kind in zip(shapes, dtypes)]


def padding_of(draw: Draw, first: Any) -> Any:
    if draw.chance(0.2):
        return None
    rank = (first.rank if isinstance(first, Tensor) else 0) + draw.fault(0.5)
    shape = [0 if draw.fault(0.1) else draw.pick(None, 1, 3, 4) for _ in range(rank)]
    return (draw.pick(None, shape, tuple(shape) if draw.fault(0.3) else shape), draw.pick(None, 0, 7, 2.5))


@generates("dataset.Dataset.batch", "dataset.Dataset.padded_batch", weight=2)
def batch(draw: Draw) -> Call:
    padded, count = "padded" in draw.name, draw.randint(1, 3)
    columns = {name: column(draw, count, padded) for name in ("image", "label")[: draw.randint(1, 2)]}
    samples: list[Any] = [dict(zip(columns, row)) for row in zip(*columns.values())]
    named = {}
    if padded and draw.chance(0.7):
        pad_info = {
            name: padding_of(draw, values[0]) for name, values in columns.items() if not draw.fault(0.5)
        }
        named["pad_info"] = Keyword({**pad_info, "mask": None} if draw.fault(0.3) else pad_info)
    else:
        named = {"pad_info": Keyword({})} if padded and not draw.fault() else {}
        rows = [tuple(sample.values()) for sample in samples]
        samples = draw.pick(samples, rows, [row[0] for row in rows])
    size = draw.pick(0, -2, 1.5) if draw.fault(0.4) else count + draw.chance(0.2)
    return draw.call(samples, batch_size=size, drop_remainder=draw.optional(size == count, 0.3), **named)
