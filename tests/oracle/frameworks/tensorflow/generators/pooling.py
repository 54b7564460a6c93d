"""Pooling, in tf.nn and in Keras layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oracle.calls import FLOATS, SIGNED, Call, DType, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.dtypes import dtype_among
from oracle.draw.windows import batch_and_channels, geometry, int_or_sequence, pooled_rank
from oracle.frameworks.tensorflow.material import NUMBERS
from oracle.generators import generates

LAST_FORMATS = ("NWC", "NHWC", "NDHWC")
FIRST_FORMATS = ("NCW", "NCHW", "NCDHW")


def layers(*stems: str) -> list[str]:
    return [f"keras.layers.{stem}{rank}D" for stem in stems for rank in (1, 2, 3)]


def kernel_dtypes(rank: int, is_max: bool) -> Sequence[str]:
    if rank == 3:
        return ("float32", "bfloat16")
    return (*FLOATS, *SIGNED, "uint8", "uint16") if is_max else FLOATS


def pool_input(draw: Draw, sizes: list[int], dtypes: Sequence[str], first: bool = False) -> Tensor:
    batch, channels = batch_and_channels(draw)
    if draw.chance(0.04):
        channels = draw.pick(0, 9)
    shape = [batch, channels, *sizes] if first else [batch, *sizes, channels]
    if draw.fault(0.6):
        shape = shape[1:] if len(sizes) == 1 else [1] * (6 - len(shape)) + shape
    return draw.tensor(shape, dtype_among(draw, dtypes))


def window_argument(draw: Draw, values: list[int]) -> Any:
    """One int, one for each spatial axis, or one for every axis."""
    if draw.fault(0.2):
        return draw.pick([2, *values, 1], [1, *values, 2], [*values, 1, 1, 1])
    if len(set(values)) == 1 and draw.chance():
        return draw.pick(values[0], values[0], values[:1])
    return draw.sequence(draw.pick(values, [1, *values, 1]))


def padding_name(draw: Draw) -> str:
    return str(draw.pick("same", "FULL", "EXPLICIT") if draw.fault(0.5) else draw.pick("VALID", "SAME"))


def data_format(draw: Draw, rank: int) -> Any:
    return FIRST_FORMATS[rank - 1] if draw.fault(0.5) else draw.optional(LAST_FORMATS[rank - 1], 0.3)


@generates(*[f"nn.{kind}_pool{end}" for kind in ("max", "avg") for end in ("", "1d", "2d", "3d")], weight=4)
def nn_pool(draw: Draw) -> Call:
    rank = pooled_rank(draw.name) if draw.name.endswith("d") else draw.pick(1, 2, 2, 3)
    is_max = "max" in draw.name
    draw.comparison = "exact" if is_max else "close"
    window = geometry(draw, rank, padded=False, dilated=False)
    padding: Any = padding_name(draw)
    if (is_max and rank < 3 and draw.chance(0.3)) or draw.fault(0.2):
        pairs = [
            [draw.randint(0, max(size - 1, 0) + draw.fault(0.3)) for _ in range(2)] for size in window.kernel
        ]
        padding = [draw.pick([1, 0], [0]) if draw.fault(0.4) else [0, 0], *pairs, [0, 0]]
    x = pool_input(draw, window.sizes, kernel_dtypes(rank, is_max))
    ksize, strides = window_argument(draw, window.kernel), window_argument(draw, window.stride)
    if is_max and rank < 3 and draw.chance(0.05):
        ksize = strides = [*[1] * (rank + 1), max(x.shape[-1], 1)]
    return draw.call(
        input=x,
        ksize=ksize,
        strides=None if draw.chance(0.05) else strides,
        padding=padding,
        data_format=data_format(draw, rank),
    )


@generates("nn.max_pool_with_argmax", weight=4)
def max_pool_with_argmax(draw: Draw) -> Call:
    window = geometry(draw, 2, padded=False, dilated=False)
    return draw.call(
        input=pool_input(draw, window.sizes, NUMBERS),
        ksize=window_argument(draw, window.kernel),
        strides=window_argument(draw, window.stride),
        padding=padding_name(draw),
        data_format=data_format(draw, 2),
        output_dtype=draw.optional(DType(dtype_among(draw, ("int32", "int64"))), 0.3),
        include_batch_in_index=draw.optional(draw.chance(0.7)),
    )


@generates("nn.pool", weight=4)
def general_pool(draw: Draw) -> Call:
    rank, is_max = draw.pick(1, 2, 2, 3), draw.chance()
    draw.comparison = "exact" if is_max else "close"
    window = geometry(draw, rank, padded=False)
    is_plain = set(window.dilation) == {1} or draw.fault()
    strides = window.stride if draw.fault() else list(map(min, window.stride, window.kernel))
    return draw.call(
        input=pool_input(draw, window.sizes, kernel_dtypes(rank, is_max)),
        window_shape=draw.sequence(window.kernel),
        pooling_type="SUM" if draw.fault(0.4) else "MAX" if is_max else "AVG",
        strides=draw.optional(strides, 0.7) if is_plain else OMIT,
        padding=draw.optional(padding_name(draw) if is_plain else "VALID", 0.7),
        data_format=data_format(draw, rank),
        dilations=draw.optional(window.dilation, 0.9),
    )


def layer_format(draw: Draw) -> Any:
    return "NHWC" if draw.fault(0.4) else draw.pick(OMIT, OMIT, None, "channels_last", "channels_first")


def layer_dtypes(rank: int, is_max: bool) -> Sequence[str]:
    """A layer casts every float to float32."""
    return sorted({*FLOATS, *kernel_dtypes(rank, is_max)})


@generates(*layers("MaxPooling", "MaxPool", "AveragePooling", "AvgPool"), weight=1.5)
def pooling_layer(draw: Draw) -> Call:
    rank, is_max, layout = pooled_rank(draw.name), "Max" in draw.name, layer_format(draw)
    draw.comparison = "exact" if is_max else "close"
    window = geometry(draw, rank, padded=False, dilated=False)
    init = draw.arguments(
        pool_size=draw.optional(int_or_sequence(draw, window.kernel), 0.9 if is_max else 1),
        strides=draw.pick(OMIT, None) if draw.chance(0.3) else int_or_sequence(draw, window.stride),
        padding="causal" if draw.fault(0.4) else draw.pick(OMIT, "valid", "same", "same", "SAME"),
        data_format=layout,
        dtype=Keyword(draw.optional("float64", 0.1)),
    )
    x = pool_input(draw, window.sizes, layer_dtypes(rank, is_max), layout == "channels_first")
    return draw.layer(init, x)


@generates(*layers("AdaptiveMaxPooling", "AdaptiveAveragePooling"))
def adaptive_layer(draw: Draw) -> Call:
    rank, is_max, layout = pooled_rank(draw.name), "Max" in draw.name, layer_format(draw)
    draw.comparison = "exact" if is_max else "close"
    sizes, counts = ([draw.randint(1, (9, 5, 3)[rank - 1]) for _ in range(rank)] for _ in range(2))
    if draw.fault(0.5):
        counts[0] = 0
    init = draw.arguments(output_size=int_or_sequence(draw, counts), data_format=layout)
    return draw.layer(init, pool_input(draw, sizes, layer_dtypes(rank, is_max), layout == "channels_first"))


@generates(*layers("GlobalMaxPooling", "GlobalMaxPool", "GlobalAveragePooling", "GlobalAvgPool"), weight=0.5)
def global_layer(draw: Draw) -> Call:
    rank = pooled_rank(draw.name) + 2
    draw.comparison = "exact" if "Max" in draw.name else "close"
    shape = draw.shape(rank, rank)[draw.fault() :]
    init = draw.arguments(data_format=layer_format(draw), keepdims=draw.optional(draw.chance()))
    return draw.layer(init, draw.tensor(shape, draw.dtype()))
