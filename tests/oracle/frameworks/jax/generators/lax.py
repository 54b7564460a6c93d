"""The primitives of jax.lax, which promote nothing and take few shorthands."""

from __future__ import annotations

import math
from typing import Any

from oracle.calls import DTYPES, FLOATS, Call, Member, Tensor, tensor
from oracle.draw import OMIT, Draw
from oracle.draw.shapes import ragged, reshaped, spoiled
from oracle.draw.windows import geometry
from oracle.generators import generates

NARROW_DTYPES = [name for name in DTYPES if not name.endswith("64")]


def operand(draw: Draw, shape: list[int] | None = None) -> Tensor:
    return draw.tensor(shape, draw.dtype([*NARROW_DTYPES, "int32"]))


def number_for(draw: Draw, x: Tensor, value: Any) -> Any:
    """A Python number has the operand's dtype only if that is float32, int32 or bool."""
    if draw.fault(0.5):
        return draw.pick(1, 1.0, tensor([value], x.dtype))
    plain = x.dtype in ("float32", "int32", "bool") and draw.chance(0.8)
    return value if plain else tensor(value, x.dtype)


def initial_value(draw: Draw, x: Tensor, computation: str) -> Any:
    if draw.chance(0.25):
        return number_for(draw, x, draw.scalar(x.dtype))
    if computation == "add":
        return draw.pick(0, 0.0, 0.0)
    if x.dtype in FLOATS or draw.chance(0.2):
        return -math.inf if computation == "max" else math.inf
    if x.dtype == "bool":
        return computation == "min"
    bits = int(x.dtype.partition("int")[2])
    lowest = 0 if x.dtype.startswith("u") else -(2 ** (bits - 1))
    return number_for(draw, x, lowest if computation == "max" else lowest + 2**bits - 1)


@generates("lax.reduce_window", weight=16)
def reduce_window(draw: Draw) -> Call:
    window = geometry(draw, draw.pick(1, 1, 2, 2, 3))
    leading, trailing = draw.pick(([], []), ([1, 2], []), ([1], [2]), ([2], []), ([1, 1], []), ([0], [1]))

    def on_every_axis(values: list[Any], neutral: Any) -> Any:
        extra = len(trailing) + draw.fault(0.2)
        return draw.sequence([neutral] * len(leading) + values + [neutral] * extra)

    x = operand(draw, leading + window.sizes + trailing)
    computation = draw.pick("max", "max", "min", "add", "add")
    draw.comparison = "close" if computation == "add" else "exact"
    widths = [(width, draw.pick(width, width, 0, 3, -1)) for width in window.padding]
    padding = draw.pick(OMIT, "VALID", "SAME", "SAME", "same", "SAME_LOWER")
    if draw.chance(0.4):
        padding = on_every_axis(widths, (0, 0))
    is_same = isinstance(padding, str) and padding != "VALID"
    strideless = draw.fault(0.3) if is_same else draw.chance(0.1)
    spread = [draw.pick(1, 2, 3) for _ in window.sizes]
    return draw.call(
        operand=x,
        init_value=initial_value(draw, x, computation),
        computation=Member(f"lax.{computation}"),
        window_dimensions=on_every_axis(window.kernel, 1),
        window_strides=OMIT if strideless else on_every_axis(window.stride, 1),
        padding="FULL" if draw.fault(0.3) else padding,
        base_dilation=on_every_axis(spread, 1) if draw.chance(0.08) else OMIT,
        window_dilation=on_every_axis(window.dilation, 1) if set(window.dilation) != {1} else OMIT,
    )


@generates("lax.pad", weight=1.5)
def pad(draw: Draw) -> Call:
    x = operand(draw, draw.shape(0, 3))
    config = [
        (draw.randint(-1, 2), draw.randint(-1, 2), -1 if draw.fault(0.2) else draw.pick(0, 0, 0, 1, 2))
        for _ in range(x.rank + draw.fault(0.5))
    ]
    value = number_for(draw, x, draw.scalar(x.dtype))
    return draw.call(operand=x, padding_value=value, padding_config=draw.sequence(config))


@generates("lax.squeeze", "lax.expand_dims", weight=0.7)
def unit_axes(draw: Draw) -> Call:
    shape = draw.shape()
    axes = draw.axes(len(shape))
    if draw.name == "lax.squeeze" and not draw.fault():
        shape = [1 if {axis, axis - len(shape)} & set(axes) else size for axis, size in enumerate(shape)]
    given = 0 if draw.fault(0.3) else draw.sequence(axes)
    return draw.call(array=operand(draw, shape), dimensions=given)


@generates("lax.broadcast", weight=0.3)
def broadcast(draw: Draw) -> Call:
    sizes = [*draw.shape(0, 1), *([-1] if draw.fault() else [])]
    return draw.call(operand=operand(draw, draw.shape(0, 2)), sizes=draw.sequence(sizes))


@generates("lax.broadcast_in_dim", weight=0.5)
def broadcast_in_dim(draw: Draw) -> Call:
    shape = draw.shape()
    places = sorted(draw.sample(range(len(shape)), draw.randint(0, len(shape))))
    if draw.chance(0.2):
        draw.shuffle(places)
    x = operand(draw, spoiled(draw, [draw.pick(1, shape[place], shape[place]) for place in places]))
    if draw.fault():
        places = draw.pick(places[1:], [*places[1:], -1], [*places[1:], len(shape)])
    return draw.call(operand=x, shape=tuple(shape), broadcast_dimensions=draw.sequence(places))


@generates("lax.reshape", weight=0.5)
def reshape(draw: Draw) -> Call:
    x = operand(draw)
    order = draw.optional(tuple(draw.permutation(x.rank)), 0.3)
    return draw.call(operand=x, new_sizes=draw.sequence(reshaped(draw, x.shape)), dimensions=order)


@generates("lax.transpose", weight=0.5)
def transpose(draw: Draw) -> Call:
    x = operand(draw)
    order = draw.permutation(x.rank)
    return draw.call(operand=x, permutation=draw.sequence([*order[1:], -1] if draw.fault() else order))


@generates("lax.concatenate", weight=0.7)
def concatenate(draw: Draw) -> Call:
    x = operand(draw, draw.shape(1, 3))
    axis = draw.randrange(x.rank)
    parts = [draw.tensor(shape, x.dtype) for shape in ragged(draw, x.shape, [axis])]
    if draw.fault():
        parts.append(operand(draw, x.shape))
    return draw.call(operands=parts, dimension=draw.pick(-1, x.rank) if draw.fault() else axis)


@generates("nn.relu", weight=0.3)
def relu(draw: Draw) -> Call:
    return draw.call(operand(draw))


@generates("random.PRNGKey", "random.key", weight=0.1)
def key(draw: Draw) -> Call:
    return draw.call(seed=draw.randint(0, 99))


@generates(
    "random.split", "random.uniform", "random.normal", "random.randint", comparison="shape", weight=0.05
)
def from_key(draw: Draw) -> Call:
    given = 0 if draw.fault() else tensor([0, draw.randint(0, 99)], "uint32")
    if draw.name == "random.split":
        return draw.call(given, num=draw.optional(3))
    bounds = {"minval": 0, "maxval": 5} if draw.name == "random.randint" else {}
    return draw.call(given, shape=draw.pick((), (2, 3)), **bounds)
