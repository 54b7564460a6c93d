"""Reading and writing by index, with JAX's modes for an index out of range."""

from __future__ import annotations

import math
from typing import Any

from oracle.calls import Call, Tensor, map_leaves
from oracle.draw import OMIT, Draw, Keyword
from oracle.frameworks.jax.material import with_bfloat16
from oracle.frameworks.numpy.generators.gather import along_axis, indices, subscript, take_arguments
from oracle.frameworks.numpy.generators.scatter import subscript_and_values, values_for
from oracle.frameworks.numpy.material import array, array_like
from oracle.generators import generates


def mode(draw: Draw) -> Any:
    if draw.fault(0.4):
        return draw.pick("raise", "wrap")
    return draw.pick(OMIT, OMIT, OMIT, None, "clip", "drop", "fill", "promise_in_bounds")


def fill_value(draw: Draw, x: Tensor) -> Keyword:
    return Keyword(draw.optional(draw.scalar(x.dtype), 0.25))


def wrapping(draw: Draw) -> Keyword:
    return Keyword(draw.optional(draw.chance(0.3), 0.1))


def wild(draw: Draw, index: Any) -> Any:
    """The subscript, often with integers out of range."""

    def stretch(item: Any) -> Any:
        if isinstance(item, Tensor) and "int" in item.dtype:
            item.data = [stretch(value) for value in item.data]
        return item * 2 + 1 if type(item) is int and draw.chance(0.4) else item

    return map_leaves(index, stretch) if draw.chance() else index


@generates("Tensor.__getitem__", "Tensor.at.get", weight=4)
def get(draw: Draw) -> Call:
    x = array(draw)
    index = wild(draw, subscript(draw, x.shape))
    if draw.name == "Tensor.__getitem__":
        return with_bfloat16(draw, draw.call(x, index))
    options = {"fill_value": fill_value(draw, x), "wrap_negative_indices": wrapping(draw)}
    return with_bfloat16(draw, draw.call(x, index, mode=Keyword(mode(draw)), **options))


@generates("Tensor.at.set", weight=6)
@generates("Tensor.at.add", comparison="close", weight=4)
@generates("Tensor.at.subtract", "Tensor.at.multiply", "Tensor.at.mul", comparison="close")
@generates("Tensor.at.min", "Tensor.at.max", weight=1.5)
def update(draw: Draw) -> Call:
    x, index, values = subscript_and_values(draw)
    options = {"mode": Keyword(mode(draw)), "wrap_negative_indices": wrapping(draw)}
    return with_bfloat16(draw, draw.call(x, wild(draw, index), values=values, **options))


@generates("Tensor.__setitem__", weight=0.1)
def setitem(draw: Draw) -> Call:
    return draw.call(*subscript_and_values(draw))


@generates("numpy.take", "Tensor.take", weight=2)
def take(draw: Draw) -> Call:
    x, index, axis = take_arguments(draw, wild=True)
    chosen = draw.pick("raise", "drop") if draw.fault(0.4) else draw.pick(OMIT, "fill", "wrap", "clip")
    given = array_like(draw, index, draw.fault(0.4))
    call = draw.call(x, indices=given, axis=axis, out=OMIT, mode=chosen, fill_value=fill_value(draw, x))
    return with_bfloat16(draw, call)


@generates("numpy.take_along_axis", weight=4)
def take_along_axis(draw: Draw) -> Call:
    x, index, axis = along_axis(draw, wild=True)
    options = {"fill_value": fill_value(draw, x), "wrap_negative_indices": wrapping(draw)}
    return with_bfloat16(draw, draw.call(arr=x, indices=index, axis=axis, mode=mode(draw), **options))


@generates("numpy.put", weight=0.7)
def put(draw: Draw) -> Call:
    x = array(draw)
    index = indices(draw, draw.shape(0, 2), math.prod(x.shape), wild=True)
    values = values_for(draw, x, draw.shape(0, 2), lists=0)
    chosen = draw.pick("raise", "drop") if draw.fault(0.4) else draw.pick(OMIT, "wrap", "clip")
    inplace = Keyword(OMIT if draw.fault() else False)
    return with_bfloat16(draw, draw.call(a=x, ind=index, v=values, mode=chosen, inplace=inplace))


@generates("numpy.put_along_axis", weight=3)
def put_along_axis(draw: Draw) -> Call:
    x, index, axis = along_axis(draw, wild=True)
    values = values_for(draw, x, index.shape, lists=0)
    options = {"inplace": OMIT if draw.fault() else False, "mode": Keyword(mode(draw))}
    return with_bfloat16(draw, draw.call(arr=x, indices=index, values=values, axis=axis, **options))
