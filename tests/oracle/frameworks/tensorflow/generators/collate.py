"""Stacking, padding and batching."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oracle.calls import Call, Tensor, tensor
from oracle.draw import OMIT, Draw
from oracle.draw.dtypes import same_dtype
from oracle.draw.shapes import ragged
from oracle.draw.windows import pooled_rank
from oracle.frameworks.tensorflow.generators.pooling import layer_format, layers
from oracle.frameworks.tensorflow.material import tensor_or_list
from oracle.generators import generates


def parts(draw: Draw, shapes: list[list[int]]) -> list[Tensor]:
    dtype = draw.dtype()
    dtypes = [dtype] * (len(shapes) - 1) + [same_dtype(draw, dtype)]
    return [] if draw.fault(0.2) else list(map(draw.tensor, shapes, dtypes))


@generates("stack", weight=5)
def stack(draw: Draw) -> Call:
    shape = draw.shape(0, 3)
    values = [tensor_or_list(draw, part) for part in parts(draw, ragged(draw, shape, []))]
    return draw.call(values=draw.sequence(values), axis=draw.optional(draw.axis(len(shape) + 1), 0.7))


@generates("concat", weight=3)
def concat(draw: Draw) -> Call:
    shape = draw.shape(1, 3)
    axis = draw.axis(len(shape))
    values = [tensor_or_list(draw, part) for part in parts(draw, ragged(draw, shape, [axis % len(shape)], 0))]
    return draw.call(values=draw.sequence(values), axis=axis)


@generates("keras.layers.Concatenate")
def concatenate_layer(draw: Draw) -> Call:
    shape = draw.shape(1, 3)
    axis = draw.randrange(-len(shape), len(shape))
    init = draw.arguments(axis=draw.optional(axis) if axis == -1 else axis)
    return draw.layer(init, parts(draw, ragged(draw, shape, [axis % len(shape)])))


@generates("pad", weight=6)
def pad(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(1, 3), draw.dtype())
    mode = "EDGE" if draw.fault(0.4) else draw.pick(OMIT, "CONSTANT", "constant", "REFLECT", "SYMMETRIC")
    widest = [{"REFLECT": size - 1, "SYMMETRIC": size}.get(mode, 2) for size in x.shape]
    pairs = [[draw.randint(0, max(min(limit, 3), 0)) for _ in range(2)] for limit in widest]
    if draw.fault():
        pairs[0][1] = draw.pick(-1, widest[0] + 1)
    paddings = draw.pick(pairs[0], [*pairs, [0, 0]]) if draw.fault() else pairs
    fill = 1.5 if draw.fault(0.5) else draw.pick(draw.scalar(x.dtype), draw.tensor([], x.dtype), 0.0)
    return draw.call(
        tensor=tensor_or_list(draw, x),
        paddings=tensor(paddings, "int32") if draw.chance(0.3) else paddings,
        mode=mode,
        constant_values=draw.optional(fill),
    )


@generates(*layers("ZeroPadding", "Cropping"))
def border_layer(draw: Draw) -> Call:
    rank, crops = pooled_rank(draw.name), "Cropping" in draw.name
    layout = OMIT if crops and rank == 1 else layer_format(draw)
    sides = [draw.pick(1, 0, (0, 1), [1, 0], (1, 1)) for _ in range(rank + draw.fault(0.5))]
    widths = -1 if draw.fault(0.5) else draw.pick(OMIT, 1, *[sides[0] if rank == 1 else tuple(sides)] * 3)
    sizes = [draw.randint(3, 4) if crops and not draw.fault(0.5) else draw.randint(1, 2) for _ in range(rank)]
    shape = [1, 2, *sizes] if layout == "channels_first" else [1, *sizes, 2]
    init = draw.arguments(**{"cropping" if crops else "padding": widths}, data_format=layout)
    return draw.layer(init, draw.tensor(shape[draw.fault() :], draw.dtype()))


@generates("keras.utils.pad_sequences", "keras.preprocessing.sequence.pad_sequences", weight=2)
def pad_sequences(draw: Draw) -> Call:
    shapes = ragged(draw, [1, *draw.pick([], [], [2])], [0], 0)
    source = draw.pick("int32", "int64", "float32")
    rows = [draw.to_cast(shape, source) for shape in shapes]
    sequences = draw.pick(*[[row.tolist() for row in rows]] * 3, rows, rows, draw.tensor([2, 3], source))

    def side() -> Any:
        return "left" if draw.fault(0.4) else draw.pick(OMIT, "pre", "post")

    return draw.call(
        sequences=[1, 2] if draw.fault(0.4) else sequences,
        maxlen=draw.pick(0, -1) if draw.fault(0.4) else draw.optional(draw.randint(1, 4)),
        dtype=draw.optional(draw.pick("int32", "int64", "float32", "float64", "float16", "bool")),
        padding=side(),
        truncating=side(),
        value=draw.optional(draw.pick(-1, 7, 2.5)),
    )


def structure(draw: Draw) -> tuple[int, Callable[[list[Any]], Any]]:
    """How many leaves a sample has, and how to nest them."""
    options: list[tuple[int, Callable[[list[Any]], Any]]] = [
        (1, lambda leaves: leaves[0]),
        (1, lambda leaves: leaves[0]),
        (2, tuple),
        (2, lambda leaves: {"label": leaves[0], "image": leaves[1]}),
        (3, lambda leaves: ({"a": leaves[0], "b": leaves[1]}, leaves[2])),
    ]
    return draw.choice(options)


@generates("data.Dataset.batch", "data.Dataset.padded_batch", weight=2)
def batch(draw: Draw) -> Call:
    padded, count = "padded" in draw.name, draw.randint(1, 3)
    leaf_count, nest = structure(draw)
    columns, shapes, fills = [], [], []
    for _ in range(leaf_count):
        base, dtype = draw.shape(0, 2), draw.dtype()
        varies = padded or draw.fault()
        own = [
            [draw.randint(0, 3) if varies and draw.chance() else size for size in base] for _ in range(count)
        ]
        columns.append([tensor_or_list(draw, draw.tensor(shape, dtype)) for shape in own])
        unknown = draw.pick(None, -1)
        wanted = [draw.pick(unknown, max(sizes) + draw.randint(0, 1)) for sizes in zip(*own)]
        shapes.append(draw.pick([*wanted, 2], [1] * len(wanted), [None, -1]) if draw.fault(0.6) else wanted)
        fills.append(draw.pick(0, 0.5) if draw.fault(0.6) else tensor_or_list(draw, draw.tensor([], dtype)))
    padding = {"padded_shapes": draw.optional(nest(shapes)), "padding_values": draw.optional(nest(fills))}
    return draw.call(
        [nest(list(leaves)) for leaves in zip(*columns)],
        batch_size=0 if draw.fault(0.4) else draw.pick(count, count, count, count + 1, max(count - 1, 1)),
        **(padding if padded else {}),
        drop_remainder=draw.optional(draw.chance(), 0.2),
    )
