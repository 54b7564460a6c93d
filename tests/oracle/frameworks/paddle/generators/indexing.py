"""Scatters and gathers: of elements, of slices, and by index tuples."""

from __future__ import annotations

from typing import Any

from oracle.calls import Call, Tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.indices import index_tensor, index_tuples, indexed_shape
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.paddle.generators.common import (
    DTYPES,
    USUAL,
    index_dtype,
    kernel_dtype,
    on,
    same_dtype,
    with_methods,
)
from oracle.frameworks.paddle.unsigned import generates

ELEMENT_KERNELS = (*USUAL, "uint8", "int16")
REDUCTIONS = ("assign", "add", "mul", "multiply", "mean", "amin", "amax")


def source(draw: Draw, kernels: tuple[str, ...] = USUAL) -> Tensor:
    return draw.tensor(draw.shape(not draw.fault(0.2), 3, empty=0.04), kernel_dtype(draw, kernels))


def length(x: Tensor, axis: int) -> int:
    return x.shape[axis] if -x.rank <= axis < x.rank else 1


def element_index(draw: Draw, x: Tensor, axis: int, broadcast: bool, distinct: bool = False) -> Tensor:
    """Shorter than x on the other axes, or of size 1 there if it is to be broadcast."""
    shape = [
        draw.pick(size, size, min(size, 1) if broadcast else draw.randint(min(size, 1), size))
        for size in x.shape
    ]
    size = length(x, axis)
    valid = -x.rank <= axis < x.rank
    if valid:
        shape[axis] = draw.randint(size > 0 and not draw.chance(0.03), size + (size > 0 and not distinct))
    shape = [*shape, 1] if draw.fault(0.4) else spoiled(draw, shape)
    along = axis % x.rank if distinct and valid else None
    return index_tensor(draw, shape, size, index_dtype(draw), negative=True, distinct_along=along)


def element_values(draw: Draw, x: Tensor, index: Tensor, broadcast: bool) -> Any:
    if draw.chance(0.25):
        return draw.scalar(x.dtype if broadcast or draw.chance() else "int64")
    if broadcast:
        shape = spoiled(draw, broadcastable_to(draw, index.shape))
    else:
        shape = [max(size - 1, 0) if draw.fault(0.3) else size + draw.chance(0.2) for size in index.shape]
    return draw.tensor(shape, same_dtype(draw, x.dtype))


def element_scatter(draw: Draw, reduce: Any, broadcast: bool = False) -> tuple[Tensor, int, Tensor, Any]:
    x = source(draw, ELEMENT_KERNELS)
    axis = draw.axis(x.rank)
    replaces = reduce in (OMIT, None, "assign")
    draw.comparison = "exact" if replaces or reduce in ("amin", "amax") else "close"
    index = element_index(draw, x, axis, broadcast, distinct=replaces and draw.chance(0.96))
    return x, axis, index, element_values(draw, x, index, broadcast)


def reduction(draw: Draw, *more: str) -> str:
    return "max" if draw.fault(0.3) else draw.choice([*REDUCTIONS, *more])


@generates(*with_methods("put_along_axis"), "Tensor.put_along_axis_", weight=4)
def put_along_axis(draw: Draw) -> Call:
    reduce, broadcast = draw.optional(reduction(draw), 0.7), draw.chance(0.6)
    x, axis, index, values = element_scatter(draw, reduce, broadcast)
    return on(
        draw,
        arr=x,
        indices=index,
        values=values,
        axis=axis,
        reduce=reduce,
        include_self=draw.optional(draw.chance(0.3)),
        broadcast=broadcast and draw.optional(True),
    )


@generates(*with_methods("scatter", "scatter_"), weight=2)
def scatter_elements(draw: Draw) -> Call:
    reduce = draw.optional(draw.pick(None, reduction(draw)), 0.4)
    x, axis, index, values = element_scatter(draw, reduce)
    if not isinstance(values, Tensor) and draw.chance():
        return on(draw, input=x, dim=axis, index=index, value=Keyword(values), reduce=Keyword(reduce))
    return on(draw, input=x, dim=axis, index=index, src=OMIT if draw.fault(0.1) else values, reduce=reduce)


@generates(*with_methods("scatter_add", "scatter_add_"))
def scatter_add(draw: Draw) -> Call:
    x, axis, index, values = element_scatter(draw, "add")
    return on(draw, input=x, dim=axis, index=index, src=values)


@generates(*with_methods("scatter_reduce"), weight=2)
def scatter_reduce(draw: Draw) -> Call:
    reduce = reduction(draw, "sum", "prod")
    x, axis, index, values = element_scatter(draw, reduce)
    include_self = Keyword(draw.optional(draw.chance(0.3), 0.7))
    return on(draw, input=x, dim=axis, index=index, src=values, reduce=reduce, include_self=include_self)


def row_index(draw: Draw, size: int, distinct: bool = False) -> Tensor:
    """A number, a list or a column; as a fault, a matrix."""
    count = draw.randint(size > 0 and not draw.chance(0.04), size + 2 * (size > 0 and not distinct))
    shape = (
        [count, 2]
        if draw.fault(0.4)
        else draw.pick([count], [count], [count], [count, 1], [] if size else [0])
    )
    return index_tensor(
        draw, shape, size, index_dtype(draw), negative=True, distinct_along=0 if distinct else None
    )


@generates(*with_methods("scatter", "scatter_"), comparison="close", weight=1.5)
def scatter_rows(draw: Draw) -> Call:
    x, overwrite = source(draw), draw.chance(0.6)
    index = row_index(draw, length(x, 0), distinct=overwrite and draw.chance(0.96))
    rows = [count + draw.chance(0.1) - (count > 0 and draw.fault(0.4)) for count in index.shape[:1]]
    updates = draw.tensor([*rows, *spoiled(draw, x.shape[1:])], same_dtype(draw, x.dtype))
    return on(draw, x=x, index=index, updates=updates, overwrite=overwrite and draw.optional(True))


def tuples_into(draw: Draw, x: Tensor) -> Tensor:
    sizes = [*x.shape, 2] if draw.fault(0.4) else x.shape[: draw.randint(min(x.rank, 1), x.rank)]
    return index_tuples(draw, draw.shape(0, 2, empty=0.04), sizes, index_dtype(draw), negative=True)


@generates(*with_methods("scatter_nd", "scatter_nd_add"), comparison="close")
def scatter_nd(draw: Draw) -> Call:
    x = source(draw, (*USUAL, "uint8"))
    index = tuples_into(draw, x)
    shape = spoiled(draw, [*index.shape[:-1], *x.shape[index.shape[-1] :]])
    updates = draw.tensor(shape, same_dtype(draw, x.dtype))
    if draw.name.endswith("add"):
        return on(draw, x=x, index=index, updates=updates)
    return on(draw, index=index, updates=updates, shape=draw.sequence(x.shape))


def slices(draw: Draw, kernels: tuple[str, ...]) -> tuple[Tensor, int, Tensor]:
    x = source(draw, kernels)
    axis = draw.axis(x.rank)
    return x, axis, row_index(draw, length(x, axis))


@generates(*with_methods("index_add", "index_add_"), comparison="close")
def index_add(draw: Draw) -> Call:
    x, axis, index = slices(draw, (*USUAL, "float16"))
    shape = list(x.shape)
    if -x.rank <= axis < x.rank:
        shape[axis] = len(index.data)
    value = draw.tensor(spoiled(draw, shape), same_dtype(draw, x.dtype))
    alpha = draw.optional(draw.pick(1, 2, -1), 0.2)
    if draw.chance(0.3):
        return draw.call(x, axis, index=index, source=value, alpha=Keyword(alpha))
    return on(draw, x__input=x, index=index, axis__dim=axis, value__source=value, alpha=alpha)


@generates(*with_methods("index_put", "index_put_"), comparison="close")
def index_put(draw: Draw) -> Call:
    x, accumulate = draw.tensor(draw.shape(1, 3), draw.dtype(DTYPES)), draw.chance()
    if draw.chance(0.2):
        indices = [draw.tensor(x.shape[: draw.randint(1, x.rank)], "bool")]
    else:
        sizes, dtype = x.shape[: draw.randint(1, x.rank)], draw.pick("int64", "int32")
        common = draw.shape(1, 2) if accumulate else [draw.randint(min(sizes[0], 1), sizes[0])]
        shapes = [common, *(broadcastable_to(draw, common) for _ in sizes[1:])]
        indices = [
            index_tensor(draw, shape, size, dtype, negative=True, distinct_along=None if accumulate else 0)
            for shape, size in zip(shapes, sizes)
        ]
    shape = spoiled(draw, broadcastable_to(draw, indexed_shape(x.shape, tuple(indices))))
    value = draw.tensor(shape, same_dtype(draw, x.dtype))
    return on(
        draw, x=x, indices=draw.sequence(indices), value=value, accumulate=accumulate or draw.optional(False)
    )


@generates(*with_methods("take_along_axis", "take_along_dim"), weight=1.5)
def take_along_axis(draw: Draw) -> Call:
    x, broadcast = source(draw, ELEMENT_KERNELS), draw.chance(0.6)
    axis = draw.axis(x.rank)
    index = element_index(draw, x, axis, broadcast)
    return on(draw, arr__input=x, indices=index, axis__dim=axis, broadcast=broadcast and draw.optional(True))


@generates(*with_methods("gather"), weight=4)
def gather(draw: Draw) -> Call:
    if draw.chance():
        x, axis, index = slices(draw, tuple(name for name in DTYPES if name != "float16"))
        return on(draw, x=x, index=index, axis=axis or draw.pick(0, None, OMIT))
    x = source(draw, ELEMENT_KERNELS)
    axis = draw.axis(x.rank)
    return on(draw, input=x, dim=axis, index=element_index(draw, x, axis, False))


@generates(*with_methods("index_select"), weight=1.5)
def index_select(draw: Draw) -> Call:
    x, axis, index = slices(draw, (*USUAL, "bool", "bfloat16"))
    if draw.chance(0.3):
        return draw.call(x, axis, index=index)
    return on(draw, x__input=x, index=index, axis__dim=axis or draw.optional(0))


@generates(*with_methods("gather_nd"), weight=1.5)
def gather_nd(draw: Draw) -> Call:
    x = source(draw, (*ELEMENT_KERNELS, "bool", "int8"))
    return on(draw, x=x, index=tuples_into(draw, x))


@generates(*with_methods("take"))
def take(draw: Draw) -> Call:
    x = source(draw, (*USUAL, "bool", "bfloat16"))
    mode = "fill" if draw.fault(0.3) else draw.pick(OMIT, "raise", "wrap", "clip")
    size = len(x.data) + (3 if mode in ("wrap", "clip") else 0)
    return on(
        draw,
        x=x,
        index=index_tensor(draw, draw.shape(0, 2), size, index_dtype(draw), negative=True),
        mode=mode,
    )


@generates(*with_methods("index_sample"), weight=0.5)
def index_sample(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(2, 2), kernel_dtype(draw))
    shape = spoiled(draw, [x.shape[0], draw.randint(1, 3)])
    return on(draw, x=x, index=index_tensor(draw, shape, x.shape[1], index_dtype(draw)))
