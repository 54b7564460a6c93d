"""Joining and padding."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oracle.calls import Call, tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import ragged
from oracle.frameworks.numpy.material import array, array_like, companion, dtype_argument, receiver
from oracle.generators import generates

STATISTICS = ("maximum", "minimum", "mean", "median")
MODES = ("edge", "wrap", "reflect", "symmetric", "linear_ramp", "empty", *STATISTICS)


def parts(draw: Draw, shape: list[int], axes: list[int]) -> Any:
    if draw.fault(0.2):
        return []
    first = array(draw, [draw.randint(1, 3), *shape])
    if draw.chance(0.06):
        return first
    own = [companion(draw, first, own) for own in ragged(draw, shape, axes, draw.pick(0, 1, 1))]
    return draw.sequence([array_like(draw, part, 0.04) for part in own])


def joined_dtype(draw: Draw) -> Keyword:
    return Keyword(dtype_argument(draw) if draw.chance(0.12) else OMIT)


@generates("stack", weight=6)
def stack(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    axis = draw.optional(draw.axis(len(shape) + 1), 0.7)
    return draw.call(arrays=parts(draw, shape, []), axis=axis, dtype=joined_dtype(draw))


@generates("concatenate", weight=4)
@generates("concat")
def concatenate(draw: Draw) -> Call:
    shape = [] if draw.fault(0.3) else draw.shape(1, 3)
    axis = draw.axis(len(shape))
    given = None if draw.chance(0.1) else draw.optional(axis) if axis == 0 else axis
    joined = parts(draw, shape, [axis % max(len(shape), 1)])
    return draw.call(joined, axis=given, dtype=joined_dtype(draw))


@generates("vstack", "hstack")
def stack_along_fixed_axis(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    vertical = draw.name.endswith("vstack")
    axes = [int(not vertical)] if len(shape) > 1 else [] if vertical else [0]
    return draw.call(parts(draw, shape, axes))


def pairs(draw: Draw, rank: int, item: Callable[[], Any]) -> Any:
    """Any of the forms that stand for a pair on each axis."""
    if draw.fault(0.5):
        return draw.pick([item(), item(), item()], [(item(), item())] * (rank + 2))
    each = draw.sequence([draw.sequence([item(), item()]) for _ in range(max(rank, 1))])
    columns = [[item()] for _ in range(max(rank, 1))]
    return draw.pick(each, each, each, each, item(), (item(),), (item(), item()), each[:1], columns)


def pad_widths(draw: Draw, rank: int) -> Any:
    def width() -> Any:
        usual = draw.pick(0, 0, 1, 1, 2, 3, 7 if rank < 3 else 1)
        return draw.pick(-1, -1, 1.0) if draw.fault(0.05) else usual

    if rank and draw.chance(0.04):
        return tensor([[abs(int(width())), 1] for _ in range(rank)], "int32")
    return pairs(draw, rank, width)


@generates("pad", weight=14)
def pad(draw: Draw) -> Call:
    x = array(draw, draw.shape(0, 3))
    mode = draw.pick(OMIT, "constant") if draw.chance(0.3) else draw.choice(MODES)
    options: dict[str, Any] = {}
    if mode in (OMIT, "constant", "linear_ramp"):
        name = "end_values" if mode == "linear_ramp" else "constant_values"
        dtype = draw.pick(x.dtype, x.dtype, "int64", "float64")
        options[name] = pairs(draw, x.rank, lambda: draw.scalar(dtype))
    elif mode in STATISTICS:
        options["stat_length"] = pairs(draw, x.rank, lambda: 0 if draw.fault(0.05) else draw.randint(1, 4))
    elif mode in ("reflect", "symmetric"):
        options["reflect_type"] = draw.pick("even", "odd")
    options = options if draw.chance(0.6) else {}
    if draw.fault(0.5):
        mode, options = draw.pick(("replicate", {}), ("circular", {}), ("edge", {"constant_values": 1}))
    draw.comparison = "close" if mode in ("mean", "median", "linear_ramp") else "exact"
    if mode == "empty":
        draw.comparison = "shape"
    keywords = {name: Keyword(value) for name, value in options.items()}
    return draw.call(array=receiver(draw, x), pad_width=pad_widths(draw, x.rank), mode=mode, **keywords)
