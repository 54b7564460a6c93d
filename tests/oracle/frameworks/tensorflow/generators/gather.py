"""Gathers, masks and subscripts."""

from __future__ import annotations

from oracle.calls import Call, tensor
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.indices import index_expression, index_tensor, index_tuples
from oracle.draw.shapes import spoiled
from oracle.frameworks.tensorflow.material import any_tensor, index_dtype, int_vector, tensor_or_list
from oracle.generators import generates


def bad_indices_policy(draw: Draw) -> Keyword:
    policy = "CLAMP" if draw.fault(0.2) else draw.pick("", "DEFAULT", "ERROR", "IGNORE", "IGNORE")
    return Keyword(draw.optional(policy, 0.3))


@generates("gather", weight=5)
def gather(draw: Draw) -> Call:
    shape = draw.shape(1)
    axis = draw.randrange(len(shape))
    batch = draw.pick(0, draw.randint(0, axis))
    index_shape = [*spoiled(draw, shape[:batch]), *draw.shape(0, 2)]
    indices = index_tensor(draw, index_shape, shape[axis], index_dtype(draw))
    if draw.fault():
        batch = axis + 1
    elif 0 < batch < len(index_shape) and draw.chance(0.2):
        batch -= len(index_shape)
    given = len(shape) if draw.fault() else draw.pick(axis, axis - len(shape))
    return draw.call(
        params=any_tensor(draw, shape),
        indices=tensor_or_list(draw, indices),
        axis=Keyword(draw.optional(given) if axis == batch else given),
        batch_dims=Keyword(batch or draw.optional(0)),
    )


@generates("gather_nd", weight=4)
def gather_nd(draw: Draw) -> Call:
    shape = draw.shape(1)
    batch = draw.pick(0, 0, draw.randrange(len(shape)))
    depth = 0 if draw.chance(0.04) else draw.randint(1, len(shape) - batch)
    sizes = [*shape[batch:], 1] if draw.fault() else shape[batch : batch + depth]
    own_batch = (
        draw.pick(shape[:batch][::-1], [1] * batch) if draw.fault(0.4) else spoiled(draw, shape[:batch])
    )
    outer = [*own_batch, *draw.shape(0, 2)]
    return draw.call(
        params=any_tensor(draw, shape),
        indices=tensor_or_list(draw, index_tuples(draw, outer, sizes, index_dtype(draw))),
        batch_dims=draw.pick(-1, len(shape)) if draw.fault(0.4) else batch or draw.optional(0),
        bad_indices_policy=bad_indices_policy(draw),
    )


@generates("boolean_mask")
def boolean_mask(draw: Draw) -> Call:
    shape = draw.shape(1)
    axis = draw.pick(0, draw.randrange(len(shape)))
    mask = draw.tensor(spoiled(draw, shape[axis : draw.randint(axis + 1, len(shape))]), "bool")
    return draw.call(tensor=any_tensor(draw, shape), mask=tensor_or_list(draw, mask), axis=axis or OMIT)


@generates("slice")
def slice_block(draw: Draw) -> Call:
    shape = draw.shape(1)
    begin = [draw.randint(0, size) for size in shape]
    sizes = [draw.randint(-1, size - start) for size, start in zip(shape, begin)]
    if draw.fault():
        begin[0] = draw.pick(-1, shape[0] + 1)
    return draw.call(
        input_=any_tensor(draw, shape), begin=int_vector(draw, begin), size=sizes[draw.fault() :]
    )


@generates("Tensor.__getitem__", weight=6)
def get_item(draw: Draw) -> Call:
    x = draw.tensor(None, draw.dtype())
    key = index_expression(draw, x.shape, arrays=False)
    if draw.fault():
        key = draw.pick(tensor([0], "int32"), ([0],), (..., [0, 0]), 0.5)
    elif x.rank and draw.chance(0.1):
        key = draw.tensor(spoiled(draw, x.shape[: draw.randint(1, x.rank)]), "bool")
    elif isinstance(key, tuple) and draw.chance(0.1):
        key = list(key)
    elif isinstance(key, int) and draw.chance(0.3):
        key = tensor(key, draw.pick("int32", "int64"))
    return draw.call(x, key)
