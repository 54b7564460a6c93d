"""Max, average and adaptive pooling, and unpooling."""

from __future__ import annotations

import math
from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import OMIT, Draw
from oracle.draw.indices import index_tensor
from oracle.draw.windows import Geometry, batch_and_channels, geometry, int_or_sequence, pooled_rank
from oracle.frameworks.paddle.generators.common import FULL_FLOATS, index_dtype, kernel_dtype, spelled
from oracle.frameworks.paddle.unsigned import generates

FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def forms(function: str, *layers: str) -> list[str]:
    patterns = [f"functional.{function}#d", *layers]
    return ["nn." + pattern.replace("#", rank) for pattern in patterns for rank in "123"]


def pool_input(draw: Draw, sizes: list[int], channels_last: bool, half: bool = True) -> Tensor:
    batch, channels = batch_and_channels(draw)
    shape = [batch, *sizes, channels] if channels_last else [batch, channels, *sizes]
    if draw.fault():
        shape = draw.pick(shape[1:], [1, *shape])
    return draw.tensor(shape, kernel_dtype(draw, (*FULL_FLOATS, "float16")[: 2 + half]))


def data_format(draw: Draw, channels_last: bool) -> dict[str, Any]:
    rank = pooled_rank(draw.name)
    if rank == 1:
        return {}
    word = "CHW" if draw.fault(0.2) else FORMATS[rank][channels_last]
    return {"data_format": word if channels_last else draw.optional(word, 0.2)}


def padding(draw: Draw, window: Geometry, channels_last: bool) -> Any:
    """Every form that Paddle takes, with widths beyond PyTorch's limit too."""
    if draw.chance(0.15):
        return "full" if draw.fault(0.3) else draw.pick("SAME", "same", "VALID", "valid")
    if draw.chance(0.8):
        return int_or_sequence(draw, window.padding) if any(window.padding) else draw.optional(0)
    pairs = [[pad, draw.pick(pad, pad, 0, 1, 2)] for pad in window.padding]
    if draw.chance():
        return draw.sequence([pad for pair in pairs for pad in pair])
    outer = [0, int(draw.fault(0.5))]
    return [[0, 0], *pairs, outer] if channels_last else [[0, 0], outer, *pairs]


def sliding(draw: Draw, window: Geometry, channels_last: bool) -> dict[str, Any]:
    if draw.chance(0.02):
        window.sizes[0] = 0
    return {
        "kernel_size": 2.0 if draw.fault(0.1) else int_or_sequence(draw, window.kernel),
        "stride": draw.pick(OMIT, None) if draw.chance(0.3) else int_or_sequence(draw, window.stride),
        "padding": padding(draw, window, channels_last),
    }


def pool_call(draw: Draw, x: Tensor, **named: Any) -> Call:
    return draw.layer(draw.arguments(**named), x) if "Pool" in draw.name else draw.call(x=x, **named)


@generates(*forms("max_pool", "MaxPool#D"), weight=4)
def max_pool(draw: Draw) -> Call:
    rank = pooled_rank(draw.name)
    window = geometry(draw, rank, dilated=False)
    mask = draw.chance(0.4)
    last = rank > 1 and (draw.fault(0.3) if mask else draw.chance(0.3))
    named = sliding(draw, window, last)
    return pool_call(
        draw,
        pool_input(draw, window.sizes, last, half=not mask),
        **named,
        return_mask=mask or draw.optional(False),
        ceil_mode=draw.optional(draw.chance(0.7)),
        **data_format(draw, last),
    )


@generates(*forms("avg_pool", "AvgPool#D"), comparison="close", weight=3)
def average_pool(draw: Draw) -> Call:
    rank = pooled_rank(draw.name)
    window = geometry(draw, rank, dilated=False)
    last = rank > 1 and draw.chance(0.3)
    named = sliding(draw, window, last)
    for flag in ["ceil_mode", "exclusive"][:: -1 if rank == 1 else 1]:
        named[flag] = draw.optional(draw.chance(), 0.7)
    if rank > 1:
        named["divisor_override"] = draw.optional(draw.pick(None, 1, 2, 3, 2.5, -2, 0), 0.3)
    return pool_call(draw, pool_input(draw, window.sizes, last), **named, **data_format(draw, last))


def adaptive_sizes(draw: Draw) -> tuple[list[int], Any]:
    rank = pooled_rank(draw.name)
    sizes = [draw.randint(not draw.chance(0.02), (9, 5, 3)[rank - 1]) for _ in range(rank)]
    counts: list[Any] = [draw.pick(1, 1, 2, 2, 3, 4) * (not draw.chance(0.02)) for _ in range(rank)]
    if draw.fault(0.1):
        counts[0] = -1
    if rank > 1 and draw.chance(0.2):
        return sizes, draw.sequence([None, *counts[1 + draw.fault(0.3) :]])
    return sizes, int_or_sequence(draw, counts)


@generates(*forms("adaptive_max_pool", "AdaptiveMaxPool#D", "AdaptiveMaxPool#d"))
def adaptive_max_pool(draw: Draw) -> Call:
    sizes, output_size = adaptive_sizes(draw)
    mask = spelled(draw, return_mask__return_indices=draw.optional(draw.chance(0.8)))
    return pool_call(draw, pool_input(draw, sizes, False, half=False), output_size=output_size, **mask)


@generates(
    "adaptive_avg_pool1d",
    *forms("adaptive_avg_pool", "AdaptiveAvgPool#D", "AdaptiveAvgPool#d"),
    comparison="close",
)
def adaptive_average_pool(draw: Draw) -> Call:
    sizes, output_size = adaptive_sizes(draw)
    last = len(sizes) > 1 and draw.chance(0.3)
    return pool_call(draw, pool_input(draw, sizes, last), output_size=output_size, **data_format(draw, last))


@generates(*forms("max_unpool", "MaxUnPool#D", "MaxUnpool#d"))
def max_unpool(draw: Draw) -> Call:
    rank = pooled_rank(draw.name)
    kernel, stride = draw.randint(2, 3), draw.randint(1, 3)
    pad = draw.randint(0, kernel - 2)
    pooled = [draw.randint(1, 4 - rank // 2) for _ in range(rank)]
    sizes = [(size - 1) * stride + kernel - 2 * pad for size in pooled]
    leading = batch_and_channels(draw)
    output_size = OMIT
    if draw.chance(0.4):
        sizes = [size + (stride if draw.fault(0.3) else draw.randrange(stride)) for size in sizes]
        whole = not draw.fault(0.3) if rank == 1 else draw.chance()
        output_size = draw.sequence([*leading, *sizes] if whole else sizes)
    x = draw.tensor([*leading, *pooled], kernel_dtype(draw, (*FULL_FLOATS, "int64")))
    flat = [*leading, math.prod(pooled)]
    indices = index_tensor(draw, flat, math.prod(sizes), index_dtype(draw), distinct_along=2)
    if indices.dtype == "uint8":
        indices.data = [index % 256 for index in indices.data]
    indices = draw.laid_out(
        indices.dtype, flat[1:] if leading[0] == 1 and draw.fault() else x.shape, indices.data
    )
    named = {
        "kernel_size": int_or_sequence(draw, [kernel] * rank),
        "stride": draw.optional(None) if stride == kernel else stride,
        "padding": pad or draw.optional(0),
        "data_format": draw.optional(FORMATS[rank][draw.fault(0.3)], 0.3),
    }
    if "functional" in draw.name:
        return draw.call(x=x, indices=indices, **named, output_size=output_size)
    if output_size is OMIT or draw.chance():
        return draw.layer(draw.arguments(**named, output_size=output_size), x, indices)
    return draw.layer(draw.arguments(**named), x, indices, output_size=output_size)
