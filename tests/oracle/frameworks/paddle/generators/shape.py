"""Views and other changes of shape."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call, Tensor, tensor
from oracle.draw import OMIT, Draw
from oracle.draw.shapes import broadcastable_to, reshaped, spoiled
from oracle.frameworks.paddle.generators.common import DTYPES, USUAL, kernel_dtype, on, with_methods
from oracle.frameworks.paddle.unsigned import generates


def anything(draw: Draw, low_rank: int = 0, high_rank: int = 4) -> Tensor:
    return draw.tensor(draw.shape(low_rank, high_rank), draw.dtype(DTYPES))


def listed(draw: Draw, numbers: list[int]) -> Any:
    return tensor(numbers, "int64") if numbers and draw.chance(0.1) else draw.sequence(numbers)


def with_axis(draw: Draw, x: Tensor, axis: Any) -> Call:
    return on(draw, x=x, axis=axis) if draw.name.endswith("_") else on(draw, x__input=x, axis__dim=axis)


@generates(*with_methods("squeeze", "squeeze_"), weight=2)
def squeeze(draw: Draw) -> Call:
    x = anything(draw)
    if draw.chance(0.25):
        return with_axis(draw, x, 1.0 if draw.fault(0.2) else draw.pick(OMIT, None))
    return with_axis(draw, x, draw.axis(x.rank) if draw.chance() else listed(draw, draw.axes(x.rank)))


@generates(*with_methods("unsqueeze", "unsqueeze_"), weight=1.5)
def unsqueeze(draw: Draw) -> Call:
    x = anything(draw)
    if draw.chance():
        return with_axis(draw, x, draw.axis(x.rank + 1))
    count = 10 - x.rank if draw.fault(0.2) else draw.randint(0, 3)
    return with_axis(draw, x, listed(draw, [draw.axis(x.rank + 1 + done) for done in range(count)]))


@generates(*with_methods("reshape", "reshape_", "view"), weight=1.5)
def reshape(draw: Draw) -> Call:
    x = anything(draw)
    shape = reshaped(draw, x.shape)
    if shape[:1] == x.shape[:1] != [] and draw.chance(0.4):
        shape[0] = 0
    if shape and not draw.name.endswith("_") and draw.chance(0.25):
        return draw.call(x, *shape)
    if draw.name.endswith("view"):
        return on(draw, x=x, shape_or_dtype=draw.sequence(shape))
    return on(draw, x=x, shape=listed(draw, shape))


@generates(*with_methods("view_as"), weight=0.3)
def view_as(draw: Draw) -> Call:
    x = anything(draw)
    return on(draw, x=x, other=draw.tensor(spoiled(draw, draw.sample(x.shape, x.rank))))


@generates(*with_methods("flatten", "flatten_"), "nn.Flatten")
def flatten(draw: Draw) -> Call:
    x = anything(draw)
    start, stop = (draw.optional(draw.axis(x.rank)) for _ in range(2))
    if draw.name == "nn.Flatten":
        return draw.layer(draw.arguments(start_axis=start, stop_axis=stop), x)
    if draw.name.endswith("_"):
        return on(draw, x=x, start_axis=start, stop_axis=stop)
    return on(draw, x__input=x, start_axis__start_dim=start, stop_axis__end_dim=stop)


@generates(*with_methods("unflatten"), "nn.Unflatten", weight=0.5)
def unflatten(draw: Draw) -> Call:
    x = anything(draw, 1)
    axis = draw.axis(x.rank)
    shape = draw.sequence(reshaped(draw, [x.shape[axis % x.rank]]))
    if draw.name == "nn.Unflatten":
        return draw.layer(draw.arguments(axis=axis, shape=shape), x)
    return on(draw, x__input=x, axis__dim=axis, shape__sizes=shape)


@generates(*with_methods("transpose", "transpose_", "permute", "swapaxes", "swapdims"))
def transpose(draw: Draw) -> Call:
    x = anything(draw)
    order = [axis - x.rank * draw.chance(0.2) for axis in draw.permutation(x.rank)]
    if draw.fault():
        order = draw.pick([*order, 0], [*order[1:], x.rank], [*order[1:], *order[-1:]])
    elif not draw.name.endswith(("_", "permute")) and draw.chance():
        # A 0-d tensor has no axis to name, which is a fault already.
        draw.many_faults = not x.rank and draw.fault_place >= 0
        return on(draw, x__input=x, dim0=draw.axis(x.rank), dim1=draw.axis(x.rank))
    if not draw.name.endswith("permute"):
        return on(draw, x=x, perm=draw.sequence(order))
    return draw.call(x, *order) if order and draw.chance() else on(draw, input=x, dims=draw.sequence(order))


@generates(*with_methods("moveaxis"), weight=0.5)
def moveaxis(draw: Draw) -> Call:
    x = anything(draw, 1)
    if draw.chance():
        return on(draw, x=x, source=draw.axis(x.rank), destination=draw.axis(x.rank))
    sources = draw.axes(x.rank)
    draw.many_faults = len(sources) > x.rank
    return on(draw, x=x, source=sources, destination=draw.permutation(x.rank)[: len(sources)])


@generates("Tensor.T", "Tensor.mT", *with_methods("t", "matrix_transpose", "ravel"), weight=0.3)
def without_arguments(draw: Draw) -> Call:
    return draw.call(anything(draw, 0, 3))


@generates(*with_methods("expand", "broadcast_to", "expand_as"))
def expand(draw: Draw) -> Call:
    shape = draw.shape()
    x = draw.tensor(spoiled(draw, broadcastable_to(draw, shape)), draw.dtype(DTYPES))
    if draw.name.endswith("as"):
        return on(draw, x=x, y=draw.tensor(shape, x.dtype))
    kept = len(shape) - x.rank - draw.fault(0.4)
    shape = [-1 if axis >= kept and draw.chance(0.2) else size for axis, size in enumerate(shape)]
    if shape and draw.name.endswith("expand") and draw.chance(0.3):
        return draw.call(x, *shape)
    return on(draw, x__input=x, shape__size=listed(draw, shape[draw.fault(0.4) :]))


@generates(*with_methods("flip"), weight=0.5)
def flip(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(1), kernel_dtype(draw, (*USUAL, "bool")))
    return on(draw, x=x, axis=draw.axis(x.rank) if draw.chance() else draw.sequence(draw.axes(x.rank)))
