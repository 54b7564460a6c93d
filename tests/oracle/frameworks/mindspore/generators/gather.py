"""Gathers of slices and of elements."""

from __future__ import annotations

from oracle.calls import Call
from oracle.draw import Draw
from oracle.draw.indices import index_tensor, index_tuples
from oracle.draw.shapes import spoiled
from oracle.frameworks.mindspore.faults import generates
from oracle.frameworks.mindspore.generators.scatter import element_indices, index_dtype, indexed


@generates("ops.gather", "Tensor.gather", "ops.Gather", weight=1.5)
def gather_slices(draw: Draw) -> Call:
    x = indexed(draw)
    axis = draw.axis(x.rank)
    along = axis % max(x.rank, 1)
    batch_dims = along + 1 if draw.fault(0.4) else draw.pick(0, draw.randint(0, along))
    shape = [*spoiled(draw, x.shape[:batch_dims]), *(min(size, 3) for size in draw.shape(0, 2))]
    indices = index_tensor(draw, shape, x.shape[along] if x.rank else 1, index_dtype(draw))
    if draw.name == "ops.Gather":
        return draw.layer(draw.arguments(batch_dims=batch_dims), x, indices, axis)
    return draw.method_or_function(
        "input_params", x, input_indices=indices, axis=axis, batch_dims=batch_dims or draw.optional(0, 0.2)
    )


@generates(
    "ops.gather_elements",
    "ops.gather_d",
    "ops.GatherD",
    "mint.gather",
    "Tensor.gather",
    "Tensor.gather_elements",
)
def gather_elements(draw: Draw) -> Call:
    x = indexed(draw)
    dim = draw.axis(x.rank)
    index = element_indices(draw, x, dim, True)
    if draw.name == "ops.GatherD":
        return draw.layer(draw.arguments(), x, dim, index)
    return draw.method_or_function("x" if draw.name == "ops.gather_d" else "input", x, dim=dim, index=index)


@generates("ops.gather_nd", "Tensor.gather_nd", "ops.GatherNd")
def gather_nd(draw: Draw) -> Call:
    x = indexed(draw)
    depth = x.rank + 1 if draw.fault() else draw.randint(min(x.rank, 1), x.rank)
    batch = [min(size, 3) for size in draw.shape(0, 2)]
    indices = index_tuples(draw, batch, [*x.shape, 1][:depth], index_dtype(draw))
    if draw.name == "ops.GatherNd":
        return draw.layer(draw.arguments(), x, indices)
    return draw.method_or_function("input_x", x, indices=indices)


@generates("ops.index_select", "Tensor.index_select")
def index_select(draw: Draw) -> Call:
    x = indexed(draw)
    axis = draw.axis(x.rank)
    shape = draw.pick([], [1, 2]) if draw.fault() else draw.shape(1, 1)
    index = index_tensor(draw, shape, x.shape[axis % x.rank] if x.rank else 1, index_dtype(draw))
    name = "dim" if draw.name.startswith("Tensor") and draw.chance() else "axis"
    return draw.method_or_function("input", x, **{name: axis}, index=index)


@generates("Tensor.take", weight=2)
def take(draw: Draw) -> Call:
    x = indexed(draw, 0)
    indices = index_tensor(draw, draw.shape(0, 2, 0.02), 7, index_dtype(draw), negative=True)
    if draw.chance(0.2):
        return draw.call(x, index=indices)
    mode = draw.pick("raise", "fill") if draw.fault() else draw.optional(draw.pick("wrap", "clip"))
    return draw.call(x, indices=indices, axis=draw.pick(None, draw.axis(x.rank)), mode=mode)
