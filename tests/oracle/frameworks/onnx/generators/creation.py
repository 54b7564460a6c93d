"""Constants, ranges and casts."""

from __future__ import annotations

from oracle.calls import FLOATS, Call, DType, tensor
from oracle.draw import Draw
from oracle.draw.dtypes import dtype_among, same_dtype
from oracle.frameworks.onnx.material import node, vector
from oracle.generators import generates


@generates("Constant")
def constant(draw: Draw) -> Call:
    options = {
        "value": draw.tensor(None, draw.dtype()),
        "value_int": draw.scalar("int64"),
        "value_ints": draw.numbers(draw.randint(1, 4), "int64"),
        "value_float": draw.scalar("float32"),
        "value_floats": draw.numbers(draw.randint(1, 4), "float32"),
    }
    names = draw.sample(list(options), draw.pick(0, 2) if draw.fault() else 1)
    if draw.fault():
        return node(draw, value_int=options[draw.pick("value_ints", "value_float")])
    return node(draw, **{name: options[name] for name in names})


@generates("ConstantOfShape")
def constant_of_shape(draw: Draw) -> Call:
    shape = vector(draw, [2, -1] if draw.fault() else draw.shape())
    return node(draw, shape, value=draw.optional(draw.tensor([1 + draw.fault()], draw.dtype()), 0.8))


@generates("Range", comparison="close", weight=2)
def range_node(draw: Draw) -> Call:
    dtype = dtype_among(draw, (*FLOATS, "int16", "int32", "int64"))
    is_signed = not dtype.startswith(("u", "bool"))
    start, limit = (draw.randint(-4 * is_signed, 6) for _ in range(2))
    delta = (
        0 if draw.fault() else draw.pick(1, 2, 3, *(-1, -2) * is_signed, *(0.5, -0.75) * (dtype in FLOATS))
    )
    last = tensor([delta, delta], dtype) if draw.fault() else tensor(delta, same_dtype(draw, dtype))
    return node(draw, tensor(start, dtype), tensor(limit, dtype), last)


@generates("Cast", weight=3)
def cast(draw: Draw) -> Call:
    target = draw.dtype()
    x = draw.to_cast(None, draw.dtype())
    if target == "float32" and draw.chance():
        return node(draw, x, to=draw.pick(0, 99) if draw.fault() else 1)
    return node(
        draw, x, to=draw.pick(2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 16) if draw.chance(0.3) else DType(target)
    )


@generates("Identity", weight=0.5)
def identity(draw: Draw) -> Call:
    return node(draw, draw.tensor(None, draw.dtype()))


@generates("Shape")
def shape(draw: Draw) -> Call:
    start, end = (draw.optional(draw.randint(-5, 5), 0.4) for _ in range(2))
    return node(draw, draw.tensor(None, draw.dtype()), start=start, end=end)
