"""Scatters of elements, of rows and by index tuples."""

from __future__ import annotations

from typing import Any

from oracle.calls import DTYPES, FLOATS, Call, Tensor
from oracle.draw import Draw, Keyword
from oracle.draw.indices import index_tensor, index_tuples
from oracle.draw.shapes import spoiled
from oracle.frameworks.mindspore.faults import generates


def index_dtype(draw: Draw) -> str:
    if draw.fault(0.4):
        return str(draw.pick("float32", "int8", "int16", "uint8"))
    return str(draw.pick("int64", "int32"))


def indexed(draw: Draw, least_rank: int = 1) -> Tensor:
    shape = [] if draw.fault(0.2) else draw.shape(least_rank, 3, empty=0.02)
    return draw.tensor(shape, draw.dtype())


def updates_for(draw: Draw, x: Tensor, shape: list[int]) -> Tensor:
    dtype = draw.choice(DTYPES) if draw.fault(0.5) else x.dtype
    updates = draw.tensor(spoiled(draw, shape), dtype)
    # One kernel refuses a zero divisor, and an integer one ends the process in another.
    minds_zero = "div" in draw.name and "_nd_" not in draw.name
    if minds_zero and (draw.name == "ops.scatter_div" or dtype not in FLOATS) and not draw.fault(0.3):
        updates.data = [number or 1 for number in updates.data]
    return updates


def element_indices(draw: Draw, x: Tensor, axis: int, repeats: bool) -> Tensor:
    """No longer than x on the other axes, except as a fault."""
    along = axis % max(x.rank, 1)
    shape = [size if draw.chance(0.6) else draw.randint(min(size, 1), size) for size in x.shape]
    if shape and draw.fault(0.5):
        shape[draw.randrange(x.rank)] += 4
    if draw.fault(0.3):
        shape.append(1)
    size = x.shape[along] if x.rank else 1
    distinct = None if repeats else along
    return index_tensor(draw, shape, size, index_dtype(draw), negative=True, distinct_along=distinct)


@generates("ops.scatter", "Tensor.scatter", "mint.scatter", comparison="close", weight=4)
def scatter(draw: Draw) -> Call:
    x = indexed(draw)
    axis = draw.axis(x.rank)
    reduces = draw.name == "Tensor.scatter" and draw.chance(0.3)
    index = element_indices(draw, x, axis, reduces or draw.chance(0.05))
    src: Any = updates_for(draw, x, index.shape)
    if draw.chance(0.2):
        src = draw.scalar(draw.pick("int64", "bool") if draw.fault() else "float32")
    by_dim = draw.name == "mint.scatter" or reduces or (draw.name == "Tensor.scatter" and draw.chance())
    named = {"dim" if by_dim else "axis": axis, "index": index, "src": src}
    if reduces:
        named["reduce"] = Keyword("mul" if draw.fault() else draw.pick("add", "add", "multiply", "none"))
    return draw.method_or_function("input", x, **named)


@generates("ops.tensor_scatter_elements", comparison="close", weight=3)
def scatter_elements(draw: Draw) -> Call:
    x = indexed(draw)
    axis = draw.axis(x.rank)
    reduction = draw.pick("mul", "multiply") if draw.fault(0.5) else draw.pick("none", "add")
    indices = element_indices(draw, x, axis, reduction == "add" or draw.chance(0.05))
    updates = updates_for(draw, x, indices.shape)
    return draw.call(input_x=x, indices=indices, updates=updates, axis=axis, reduction=reduction)


def tuples_and_updates(draw: Draw, x: Tensor) -> tuple[Tensor, Tensor]:
    depth = x.rank + 1 if draw.fault(0.5) else draw.randint(min(x.rank, 1), x.rank)
    overwrites = "update" in draw.name.lower()
    batch = draw.pick([1], [1], [1, 1], [2]) if overwrites else draw.shape(1, 2, empty=0.02)
    batch = [] if draw.fault(0.3) else [min(size, 3) for size in batch]
    indices = index_tuples(draw, batch, [*x.shape, 1][:depth], index_dtype(draw))
    return indices, updates_for(draw, x, [*batch, *x.shape[depth:]])


COMBINERS = ("add", "sub", "mul", "div", "max", "min")


@generates(
    *(f"{prefix}_{name}" for prefix in ("ops.tensor_scatter", "ops.scatter_nd") for name in COMBINERS),
    *(f"Tensor.scatter_{name}" for name in COMBINERS),
    "ops.tensor_scatter_update",
    "ops.scatter_nd_update",
    "ops.TensorScatterUpdate",
    comparison="close",
    weight=0.7,
)
def scatter_by_tuples(draw: Draw) -> Call:
    x = indexed(draw)
    indices, updates = tuples_and_updates(draw, x)
    if draw.name == "ops.TensorScatterUpdate":
        return draw.layer(draw.arguments(), x, indices, updates)
    if "update" in draw.name:
        return draw.call(x, indices, updates)
    return draw.method_or_function("input_x", x, indices=indices, updates=updates)


@generates("ops.scatter_nd", "ops.ScatterNd", comparison="close")
def scatter_nd(draw: Draw) -> Call:
    x = indexed(draw)
    indices, updates = tuples_and_updates(draw, x)
    shape = x.shape if draw.fault(0.5) else tuple(x.shape)
    if draw.name == "ops.ScatterNd":
        return draw.layer(draw.arguments(), indices, updates, shape)
    return draw.call(indices=indices, updates=updates, shape=shape)


@generates(
    *(f"ops.scatter_{name}" for name in ("add", "mul", "div", "max", "min", "update")), comparison="close"
)
def scatter_rows(draw: Draw) -> Call:
    x = indexed(draw)
    rows = x.shape[0] if x.rank else 1
    overwrites = "update" in draw.name
    batch = (
        [draw.randint(1, max(rows, 1))] if overwrites else [min(size, 3) for size in draw.shape(0, 2, 0.02)]
    )
    indices = index_tensor(draw, batch, rows, index_dtype(draw), distinct_along=0 if overwrites else None)
    return draw.call(input_x=x, indices=indices, updates=updates_for(draw, x, [*batch, *x.shape[1:]]))


@generates("ops.index_add", "Tensor.index_add", "mint.index_add", comparison="close")
def index_add(draw: Draw) -> Call:
    x = indexed(draw)
    axis = draw.axis(x.rank)
    along, count = axis % max(x.rank, 1), draw.shape(1, 1)[0]
    shape = [count, 1] if draw.fault(0.3) else [count]
    index = index_tensor(draw, shape, x.shape[along] if x.rank else 1, "int64" if draw.fault() else "int32")
    source = updates_for(draw, x, [count if place == along else size for place, size in enumerate(x.shape)])
    if draw.name == "ops.index_add" or (draw.name == "Tensor.index_add" and draw.chance()):
        return draw.method_or_function("x", x, indices=index, y=source, axis=axis)
    alpha = Keyword(draw.optional(draw.pick(2, -1, 0.5, 1.0), 0.3))
    return draw.method_or_function("input", x, dim=axis, index=index, source=source, alpha=alpha)


@generates("Tensor.index_put", comparison="close", weight=2)
def index_put(draw: Draw) -> Call:
    x = indexed(draw)
    accumulate = draw.chance()
    count = 0 if draw.chance(0.03) else draw.randint(1, 3) if accumulate else draw.pick(1, 1, 1, 2)
    depth = x.rank + 1 if draw.fault(0.5) else draw.pick(x.rank, draw.randint(min(x.rank, 1), x.rank))
    dtype = index_dtype(draw)
    indices = [
        index_tensor(draw, [draw.pick(count, count, count, 1)], size, dtype, negative=True)
        for size in [*x.shape, 1][:depth]
    ]
    length = max((index.shape[0] for index in indices), default=1) if depth >= x.rank else x.shape[-1]
    values = updates_for(draw, x, [] if draw.fault(0.3) else [draw.pick(length, length, 1)])
    return draw.call(x, indices=draw.sequence(indices), values=values, accumulate=accumulate)
