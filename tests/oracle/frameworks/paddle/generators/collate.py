"""Joining, padding and batching."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oracle.calls import Call, Tensor, tensor
from oracle.draw import OMIT, Draw
from oracle.draw.shapes import ragged, sample_maker, spoiled
from oracle.draw.windows import batch_and_channels, pooled_rank
from oracle.frameworks.paddle.generators.common import DTYPES, USUAL, any_number, kernel_dtype, on, same_dtype
from oracle.frameworks.paddle.generators.pooling import FORMATS
from oracle.frameworks.paddle.unsigned import generates

COLLATE = "io.dataloader.collate."
LAYER_MODES = {
    "Zero": "constant",
    "Constant": "constant",
    "Reflection": "reflect",
    "Replication": "replicate",
    "Circular": "circular",
}


def parts(draw: Draw, shapes: list[list[int]]) -> Any:
    dtype = draw.dtype(DTYPES)
    tensors = [
        draw.tensor(shape, same_dtype(draw, dtype) if at else dtype) for at, shape in enumerate(shapes)
    ]
    return draw.pick([], tensors[0]) if draw.fault(0.3) else draw.sequence(tensors)


@generates("stack", weight=6)
def stack(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    tensors = parts(draw, ragged(draw, shape, []))
    return on(draw, x__tensors=tensors, axis__dim=draw.optional(draw.axis(len(shape) + 1), 0.7))


@generates("concat", "cat", "concatenate", weight=2)
def concat(draw: Draw) -> Call:
    shape = draw.shape(not draw.fault(0.2), 3)
    axis = draw.axis(len(shape))
    tensors = parts(draw, ragged(draw, shape, [axis % max(len(shape), 1)], least=int(draw.chance(0.8))))
    return on(draw, x__tensors=tensors, axis__dim=axis or draw.optional(0))


@generates("hstack", "vstack", weight=0.7)
def stack_flat(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    free = [int(draw.name == "hstack")] if len(shape) > 1 else [0] * (draw.name == "hstack")
    return on(draw, x=parts(draw, ragged(draw, shape, free)))


@generates(COLLATE + "default_collate_fn", weight=6)
@generates(COLLATE + "default_convert_fn")
def default_collate(draw: Draw) -> Call:
    def leaf_maker() -> Callable[[], Any]:
        shape, dtype = draw.shape(0, 2), draw.dtype(DTYPES)
        if draw.fault(0.1):
            return lambda: None
        if draw.chance(0.6):
            return lambda: draw.tensor(spoiled(draw, shape), same_dtype(draw, dtype))
        if draw.chance(0.2):
            return lambda: draw.pick("cat", "dog")
        kinds = draw.sample(["bool", "int64", "float32"], draw.pick(1, 1, 2))
        return lambda: draw.scalar(draw.choice(kinds))

    make = sample_maker(draw, leaf_maker)
    batch = [make() for _ in range(0 if draw.fault(0.1) else draw.randint(1, 3))]
    if batch and isinstance(batch[-1], (tuple, list, dict)) and draw.fault():
        batch[-1] = {} if isinstance(batch[-1], dict) else [*batch[-1], 0]
    return draw.call(batch=batch)


def mode_of(draw: Draw) -> str:
    return (
        "edge" if draw.fault(0.3) else draw.pick("constant", "constant", "reflect", "replicate", "circular")
    )


def spatial_padding(draw: Draw, rank: int, mode: str) -> tuple[Tensor, list[int], Any]:
    sizes = [draw.randint(not draw.chance(0.02), 5 - rank) for _ in range(rank)]
    widths = [
        draw.pick(size, size + 2, -size - 1)
        if draw.fault(0.3)
        else -1
        if size > 1 and draw.chance(0.08)
        else draw.randint(0, max(size - 1, 0) if mode == "reflect" else 2)
        for size in reversed(sizes)
        for _ in range(2)
    ]
    batch, channels = batch_and_channels(draw)
    last = draw.chance(0.25)
    shape = [batch, *sizes, channels] if last else [batch, channels, *sizes]
    word = FORMATS[rank % 3 + 1][0] if draw.fault(0.3) else FORMATS[rank][last]
    x = draw.tensor(shape[draw.fault(0.5) :], kernel_dtype(draw))
    return x, [*widths, 0, 0] if draw.fault(0.3) else widths, word if last else draw.optional(word, 0.3)


@generates("nn.functional.pad", weight=12)
def pad(draw: Draw) -> Call:
    if draw.chance(0.4):
        x = draw.tensor(dtype=kernel_dtype(draw, (*USUAL, "int16", "bfloat16")))
        count = 2 * draw.pick(x.rank, draw.randint(0, x.rank)) + (draw.pick(1, 2) if draw.fault(0.3) else 0)
        widths = [-1 if draw.fault(0.2) else draw.pick(0, 0, 1, 1, 2) for _ in range(count)]
        value, from_left = draw.optional(any_number(draw)), draw.optional(draw.chance(0.3), 0.3)
        return on(
            draw,
            x__input=x,
            pad=draw.sequence(widths),
            mode=draw.optional("constant"),
            value=value,
            data_format=OMIT,
            pad_from_left_axis=from_left,
        )
    mode = mode_of(draw)
    x, widths, word = spatial_padding(draw, draw.randint(1, 3), mode)
    given = tensor(widths, "int32") if draw.chance(0.1) else draw.sequence(widths)
    return on(draw, x__input=x, pad=given, mode=mode, value=draw.optional(any_number(draw)), data_format=word)


@generates(
    "nn.functional.zeropad2d",
    *(f"nn.Pad{rank}D" for rank in FORMATS),
    *(f"nn.{kind}Pad{rank}{letter}" for kind in LAYER_MODES for rank in FORMATS for letter in "Dd"),
    weight=0.25,
)
def pad_layer(draw: Draw) -> Call:
    kind = draw.name.removeprefix("nn.").partition("Pad")[0]
    mode = LAYER_MODES.get(kind, "constant") if kind else mode_of(draw)
    x, widths, word = spatial_padding(draw, pooled_rank(draw.name), mode)
    if "functional" in draw.name:
        return draw.call(x=x, padding=draw.sequence(widths), data_format=word)
    named: dict[str, Any] = {"padding": min(widths) if draw.chance(0.3) else draw.sequence(widths)}
    if not kind:
        named["mode"] = mode
    if kind in ("", "Constant"):
        named["value"] = any_number(draw)
    return draw.layer(draw.arguments(**named, data_format=word), x)
