"""Joining, padding and batching."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import OMIT, Draw
from oracle.draw.shapes import ragged, sample_maker
from oracle.draw.windows import batch_and_channels, pooled_rank
from oracle.frameworks.torch.generators.common import USUAL, any_dtype, any_tensor
from oracle.frameworks.torch.generators.pooling import every_rank
from oracle.frameworks.torch.generators.scatter import filler
from oracle.generators import generates


def parts(draw: Draw, shapes: list[list[int]]) -> Any:
    dtype, is_mixed = any_dtype(draw), draw.chance(0.2)
    tensors = [draw.tensor(shape, draw.dtype(USUAL) if is_mixed else dtype) for shape in shapes]
    return draw.pick([], [*tensors, 1], tensors[0]) if draw.fault(0.5) else draw.sequence(tensors)


@generates("stack", weight=4)
def stack(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    dim = draw.optional(draw.axis(len(shape) + 1), 0.7)
    return draw.call(tensors=parts(draw, ragged(draw, shape, [])), **{draw.pick("dim", "dim", "axis"): dim})


@generates("cat", weight=3)
@generates("concat", "concatenate")
def concatenate(draw: Draw) -> Call:
    shape = [] if draw.fault(0.3) else draw.shape(1, 3)
    dim = draw.axis(len(shape))
    shapes = ragged(draw, shape, [dim % (len(shape) or 1)], least=0)
    if draw.chance(0.08):
        shapes.insert(draw.randint(0, len(shapes)), [0])
    keyword = draw.pick("dim", "dim", "axis")
    return draw.call(tensors=parts(draw, shapes), **{keyword: dim or draw.optional(0)})


@generates("hstack", "vstack", weight=0.5)
def stack_sideways(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    axes = [int(len(shape) > 1)] if draw.name == "hstack" else [0] * (len(shape) > 1)
    return draw.call(tensors=parts(draw, ragged(draw, shape, axes)))


def widths(draw: Draw, sizes: list[int], mode: str) -> list[int]:
    """Last axis first. Negative widths cut."""
    result = []
    for size in reversed(sizes):
        most = {"reflect": size - 1, "circular": size}.get(mode, 2)
        pair = [max(min(most, draw.pick(0, 1, 1, 2, 2)), 0) for _ in range(2)]
        if draw.chance(0.15):
            pair[draw.randrange(2)] = -draw.randint(0, size)
        if draw.fault(0.7):
            pair[draw.randrange(2)] = draw.pick(most + 1, -size - 1, -size - 3)
        result += pair
    return result[1:] if draw.fault(0.4) else result


def padded_input(draw: Draw, rank: int) -> Tensor:
    leading = (
        draw.pick([], [1, 1, 1], [1, 0]) if draw.fault() else batch_and_channels(draw)[draw.chance(0.3) :]
    )
    return draw.tensor([*leading, *(draw.randint(1, 5 - rank) for _ in range(rank))], any_dtype(draw))


@generates("nn.functional.pad", weight=20)
def pad(draw: Draw) -> Call:
    mode = draw.pick("constant", "constant", "constant", "reflect", "replicate", "circular")
    if mode == "constant":
        x = any_tensor(draw, 0, 3)
        sizes = [1, *x.shape] if draw.fault(0.5) else x.shape[draw.randint(0, max(x.rank - 1, 0)) :]
        value = draw.optional(draw.pick(None, *[filler(draw, x.dtype)] * 4), 0.6)
    else:
        rank = draw.pick(1, 1, 2, 2, 3)
        x = padded_input(draw, rank)
        sizes, value = x.shape[-rank:], 1.0 if draw.fault(0.4) else draw.optional(draw.pick(None, 0), 0.1)
    flat = draw.sequence(widths(draw, sizes, mode))
    if draw.fault(0.3):
        flat = draw.pick(1, ((1, 1),), (1.0, 1.0))
    given = (
        draw.pick("edge", "zeros") if draw.fault(0.3) else draw.optional(mode, 1 - (mode == "constant") / 2)
    )
    return draw.call(input=x, pad=flat, mode=given, value=value)


PAD_LAYERS = {
    "Zero": "constant",
    "Constant": "constant",
    "Reflection": "reflect",
    "Replication": "replicate",
    "Circular": "circular",
}


@generates(*every_rank(*(f"nn.{kind}Pad{{}}d" for kind in PAD_LAYERS)), weight=0.5)
def pad_layer(draw: Draw) -> Call:
    rank, kind = pooled_rank(draw.name), draw.name[len("nn.") : -len("Pad1d")]
    x = padded_input(draw, rank)
    padding = (
        draw.pick(0, 1, 1)
        if draw.chance(0.3)
        else draw.sequence(widths(draw, x.shape[-rank:], PAD_LAYERS[kind]))
    )
    value = filler(draw, x.dtype) if kind == "Constant" else OMIT
    return draw.layer(draw.arguments(padding=padding, value=value), x)


@generates("nn.utils.rnn.pad_sequence", weight=5)
def pad_sequence(draw: Draw) -> Call:
    shape = [] if draw.fault(0.3) else [1, *draw.shape(0, 2)]
    return draw.call(
        sequences=parts(draw, ragged(draw, shape, [0], least=0)),
        batch_first=draw.optional(draw.chance(0.7)),
        padding_value=draw.optional(draw.pick(0, 1, -1, 0.0, filler(draw, "float32"))),
        padding_side="both" if draw.fault(0.4) else draw.optional(draw.pick("left", "left", "right")),
    )


def samples(draw: Draw) -> Callable[[], Any]:
    def leaf_maker() -> Callable[[], Any]:
        kind = draw.pick("tensor", "tensor", "array", "int64", "float64", "bool", "text")
        shape, dtype = draw.shape(0, 2), draw.dtype([name for name in USUAL if name != "bfloat16"])

        def leaf() -> Any:
            if kind != "array" and draw.fault(0.05):
                return None
            if kind in ("tensor", "array"):
                made = draw.tensor([*shape, 2] if draw.fault(0.3) else shape, dtype)
                made.numpy = kind == "array"
                return made
            return draw.pick("cat", "dog") if kind == "text" else draw.scalar(kind)

        return leaf

    return sample_maker(draw, leaf_maker)


@generates("utils.data.default_collate", "utils.data.dataloader.default_collate", weight=3)
def default_collate(draw: Draw) -> Call:
    sample = samples(draw)
    batch = [sample() for _ in range(draw.randint(1, 3))]
    last = batch[-1]
    if isinstance(last, (list, tuple, dict)) and draw.fault():
        batch[-1] = dict(list(last.items())[1:]) if isinstance(last, dict) else last[1:]
    if isinstance(last, (int, float)) and draw.chance():
        batch.append(draw.pick(1, 2.5, True))
    return draw.call(batch=[] if draw.fault(0.1) else draw.sequence(batch))


@generates("utils.data.default_convert", weight=1.5)
def default_convert(draw: Draw) -> Call:
    return draw.call(data=samples(draw)())
