"""Pooling and unpooling."""

from __future__ import annotations

import math
from typing import Any

from oracle.calls import FLOATS, Call
from oracle.draw import OMIT, Draw
from oracle.draw.dtypes import dtype_among
from oracle.draw.indices import index_tensor
from oracle.draw.shapes import spoiled
from oracle.draw.windows import batch_and_channels, geometry
from oracle.frameworks.onnx.material import flag, node, orderable, vector
from oracle.generators import generates


def per_axis(draw: Draw, values: list[int]) -> Any:
    return draw.pick(values[0], [*values, 1]) if draw.fault(0.3) else values


@generates("MaxPool", weight=14)
@generates("AveragePool", comparison="close", weight=10)
def pool(draw: Draw) -> Call:
    is_max, window = draw.name == "MaxPool", geometry(draw, draw.pick(1, 1, 2, 2, 3))
    dtype = dtype_among(draw, (*FLOATS, "int8", "uint8") if is_max else FLOATS)
    mode = (
        "SAME" if draw.fault(0.3) else draw.pick(*[OMIT] * 4, "NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID")
    )
    after = [
        pad if draw.chance(0.7) else draw.randrange(max(size, 1))
        for pad, size in zip(window.padding, window.kernel)
    ]
    is_explicit = mode in (OMIT, "NOTSET") or draw.fault(0.3)
    sizes = [
        size + max(pad - (end if is_explicit else -pad), 0)
        for size, pad, end in zip(window.sizes, window.padding, after)
    ]
    pads = per_axis(draw, window.padding + after)
    own = (
        {"storage_order": flag(draw), "outputs": draw.pick(OMIT, 1, 2, 2)}
        if is_max
        else {"count_include_pad": flag(draw)}
    )
    special = not is_max or draw.chance(0.3)
    return node(
        draw,
        draw.tensor([*batch_and_channels(draw)[draw.fault(0.5) :], *sizes], dtype, special),
        kernel_shape=OMIT if draw.fault(0.2) else per_axis(draw, window.kernel),
        strides=draw.optional(per_axis(draw, window.stride), 0.8),
        pads=draw.optional(pads, 1 if any(window.padding + after) else 0.3) if is_explicit else OMIT,
        auto_pad=mode,
        dilations=draw.optional(window.dilation, 0.7),
        ceil_mode=flag(draw),
        **own,
    )


@generates("GlobalMaxPool", weight=2)
@generates("GlobalAveragePool", comparison="close", weight=2)
def global_pool(draw: Draw) -> Call:
    shape = [2] if draw.fault() else [*batch_and_channels(draw), *draw.shape(1, 3, empty=0.02)]
    return node(draw, orderable(draw, shape, dtype_among(draw, FLOATS)))


@generates("MaxUnpool", weight=4)
def max_unpool(draw: Draw) -> Call:
    rank = draw.pick(1, 2, 2, 3)
    shape = [*batch_and_channels(draw), *(draw.randint(1, 4 - rank // 2) for _ in range(rank))]
    kernel, strides = ([draw.randint(low, 3) for _ in range(rank)] for low in (2, 1))
    pads = [draw.randrange(size) for size in kernel] + [0] * rank if draw.chance(0.3) else [0] * 2 * rank
    full = shape[:2] + [(n - 1) * s + k - p for n, s, k, p in zip(shape[2:], strides, kernel, pads)]
    wanted = full[:2] + [size + draw.randrange(stride) for size, stride in zip(full[2:], strides)]
    is_given = draw.chance(0.4)
    cells = math.prod(wanted if is_given else full)
    indices = index_tensor(
        draw,
        [math.prod(shape)],
        cells,
        "int32" if draw.fault(0.5) else "int64",
        distinct_along=0 if draw.chance(0.9) else None,
    )
    indices.shape, indices.order = shape, None
    return node(
        draw,
        draw.tensor(spoiled(draw, shape), dtype_among(draw, FLOATS)),
        indices,
        vector(draw, wanted) if is_given else OMIT,
        kernel_shape=per_axis(draw, kernel),
        strides=strides,
        pads=draw.optional(pads, 1 if any(pads) else 0.3),
    )
