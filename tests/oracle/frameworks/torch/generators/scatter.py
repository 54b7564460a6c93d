"""Writes through an index."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import Draw, Keyword
from oracle.draw.dtypes import same_dtype
from oracle.draw.indices import index_expression, index_tensor, indexed_shape
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.torch.generators.common import (
    NUMERIC,
    USUAL,
    any_dtype,
    any_tensor,
    on,
    with_in_place,
)
from oracle.generators import generates


def index_dtype(draw: Draw) -> str:
    usual: str = draw.pick("int64", "int64", "int64", "int32")
    return draw.choice(("float32", "int16", "uint8")) if draw.fault(0.6) else usual


def element_index(draw: Draw, x: Tensor, dim: int, overwrites: bool = False) -> Tensor:
    """No larger than `x`, except along `dim`."""
    if not x.shape:
        return index_tensor(draw, draw.pick([], [1]), 1, index_dtype(draw))
    axis = dim % x.rank
    shape = [draw.pick(size, draw.randint(min(size, 1), size)) for size in x.shape]
    distinct = overwrites and draw.chance(0.85)
    if x.shape[axis] and not distinct:
        shape[axis] = draw.randint(1, 4)
    shape = [*shape, 1] if draw.fault(0.5) else spoiled(draw, shape)
    return index_tensor(
        draw, shape, x.shape[axis], index_dtype(draw), distinct_along=axis if distinct else None
    )


def scatter_arguments(draw: Draw, x: Tensor, overwrites: bool = False) -> dict[str, Any]:
    dim = draw.axis(x.rank)
    index = element_index(draw, x, dim, overwrites)
    shape = [size + draw.chance(0.15) for size in index.shape]
    if shape and draw.fault():
        shape = draw.pick(shape[1:], [max(index.shape[0] - 1, 0), *shape[1:]])
    return {"dim": dim, "index": index, "src": draw.tensor(shape, same_dtype(draw, x.dtype))}


def filler(draw: Draw, dtype: str) -> Any:
    """A Python number to store in `dtype`; as a fault, one that may not fit."""
    value = draw.scalar(draw.pick(dtype, dtype, "int64", "float32", "bool"))
    return draw.pick(300, -300, 1e39, 70000, float("nan"), float("inf")) if draw.fault(0.4) else value


@generates(*with_in_place("scatter"), weight=4)
def scatter(draw: Draw) -> Call:
    x = any_tensor(draw, 0, 3)
    reduce = draw.optional(draw.pick("add", "multiply"), 0.3)
    reduces = isinstance(reduce, str)
    draw.comparison = "close" if reduces else "exact"
    named = scatter_arguments(draw, x, overwrites=not reduces)
    if draw.chance(0.3):
        del named["src"]
        named["src" if draw.fault(0.3) else "value"] = filler(draw, x.dtype)
    return on(draw, x, **named, reduce=Keyword("sum" if draw.fault(0.3) else reduce))


@generates(*with_in_place("scatter_add"), comparison="close", weight=2)
def scatter_add(draw: Draw) -> Call:
    x = any_tensor(draw, 0, 3)
    return on(draw, x, **scatter_arguments(draw, x))


@generates(*with_in_place("scatter_reduce"), weight=3)
def scatter_reduce(draw: Draw) -> Call:
    reduce = draw.pick("sum", "prod", "mean", "amax", "amin")
    dtype = "bool" if draw.fault(0.2) else any_dtype(draw, NUMERIC if reduce == "mean" else USUAL)
    x = draw.tensor(draw.shape(0, 3), dtype)
    draw.comparison = "exact" if reduce.startswith("a") else "close"
    return on(
        draw,
        x,
        **scatter_arguments(draw, x),
        reduce=draw.pick("add", "max", "min", "multiply") if draw.fault() else reduce,
        include_self=Keyword(draw.optional(draw.chance(0.2), 0.6)),
    )


def slice_index(draw: Draw, x: Tensor, dim: int, distinct: bool = False) -> Tensor:
    size = x.shape[dim % x.rank] if x.shape else 1
    length = draw.randint(0, size) if distinct else draw.pick(0, 1, 2, 2, 3, 3, 4) * (size > 0)
    shape = [] if size and draw.chance(0.08) else [length if x.shape else 1]
    return index_tensor(
        draw,
        [1, length] if draw.fault(0.5) else shape,
        size,
        index_dtype(draw),
        distinct_along=0 if distinct else None,
    )


@generates(*with_in_place("index_add"), comparison="close", weight=1.5)
@generates(*with_in_place("index_copy"), weight=0.7)
def index_add(draw: Draw) -> Call:
    x, adds = any_tensor(draw, 0, 3), "add" in draw.name
    dim = draw.axis(x.rank)
    index = slice_index(draw, x, dim, distinct=not adds and draw.chance(0.9))
    shape = [len(index.data) if axis == dim % x.rank else size for axis, size in enumerate(x.shape)]
    source = draw.tensor(spoiled(draw, shape), same_dtype(draw, x.dtype))
    alpha = Keyword(draw.optional(draw.pick(2, -1, 0.5, 1), 0.3 * adds))
    return on(draw, x, dim=dim, index=index, source=source, alpha=alpha)


@generates(*with_in_place("index_put"), weight=1.5)
def index_put(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(1, 3, empty=0.02), any_dtype(draw))
    accumulate = draw.chance(0.6)
    draw.comparison = "close" if accumulate else "exact"
    common = draw.shape(0, 2) if accumulate or draw.chance(0.15) else [draw.randint(1, x.shape[0] or 1)]
    indices = [
        index_tensor(
            draw,
            broadcastable_to(draw, common) if axis else common,
            size,
            index_dtype(draw),
            negative=True,
            distinct_along=None if accumulate else 0,
        )
        for axis, size in enumerate([*x.shape[: draw.randint(1, x.rank)], *[1] * x.rank * draw.fault(0.4)])
    ]
    if draw.chance(0.15):
        indices = [draw.tensor(spoiled(draw, x.shape[: draw.randint(1, x.rank)]), "bool")]
    shape = spoiled(draw, broadcastable_to(draw, indexed_shape(x.shape, tuple(indices))))
    values = draw.tensor(shape, same_dtype(draw, x.dtype))
    return on(
        draw, x, indices=draw.sequence(indices), values=values, accumulate=accumulate or draw.optional(False)
    )


@generates("Tensor.__setitem__", weight=5)
def set_item(draw: Draw) -> Call:
    x = any_tensor(draw)
    index = index_expression(draw, x.shape, backwards=False)
    if draw.chance(0.4):
        return draw.call(x, index, filler(draw, x.dtype))
    shape = [1] * draw.chance(0.1) + spoiled(draw, broadcastable_to(draw, indexed_shape(x.shape, index)))
    value = draw.tensor(shape, same_dtype(draw, x.dtype))
    return draw.call(x, index, draw.pick([1, 2], None) if draw.fault(0.2) else value)


@generates(*with_in_place("masked_fill"), weight=0.6)
def masked_fill(draw: Draw) -> Call:
    x = any_tensor(draw)
    mask = draw.tensor(spoiled(draw, broadcastable_to(draw, x.shape)), "uint8" if draw.fault() else "bool")
    return on(draw, x, mask=mask, value=filler(draw, x.dtype))
