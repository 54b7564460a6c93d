"""Constructors and casts."""

from __future__ import annotations

from typing import Any

from oracle.calls import DTYPES, FLOATS, Call, DType
from oracle.draw import OMIT, Draw, Keyword
from oracle.draw.shapes import broadcastable_to, spoiled
from oracle.frameworks.torch.generators.common import (
    NUMERIC,
    USUAL,
    any_tensor,
    methods,
    on,
    with_sizes,
)
from oracle.frameworks.torch.generators.scatter import filler
from oracle.generators import generates


def options(draw: Draw, among: tuple[str, ...] = USUAL, chance: float = 0.5) -> dict[str, Any]:
    dtype = draw.optional(DType(draw.dtype(among)), chance)
    return {
        "dtype": Keyword(1 if draw.fault(0.2) else dtype),
        "device": Keyword(draw.optional(draw.pick("cpu", None), 0.1)),
        "requires_grad": Keyword(draw.optional(draw.chance(), 0.15)),
    }


def nested(draw: Draw, shape: list[int], kinds: list[str]) -> Any:
    """As a fault, ragged or with None in it."""
    if not shape:
        return None if draw.fault(0.05) else draw.scalar(draw.choice(kinds))
    items = [nested(draw, shape[1:], kinds) for _ in range(shape[0])]
    if items and draw.fault(0.2):
        items.append(draw.pick(1, [1] * 7))
    return tuple(items) if draw.chance(0.1) else items


def literal(draw: Draw, low_rank: int = 0) -> Any:
    return nested(
        draw, draw.shape(low_rank, 2), draw.sample(["bool", "int64", "float32"], draw.pick(1, 1, 2))
    )


def array(draw: Draw) -> Any:
    result = draw.to_cast(None, draw.dtype([name for name in DTYPES if name != "bfloat16"]))
    result.numpy = True
    return result


@generates("tensor", weight=4)
@generates("as_tensor")
def from_data(draw: Draw) -> Call:
    data = draw.pick(literal, literal, literal, any_tensor, array)(draw)
    named = options(draw)
    if draw.name == "as_tensor":
        del named["requires_grad"]
    return draw.call(data=data, **named)


@generates("from_numpy", weight=0.5)
def from_numpy(draw: Draw) -> Call:
    return draw.call([1] if draw.fault() else array(draw))


@generates("Tensor", *(f"{kind}Tensor" for kind in ("Float", "Double", "Long", "Int", "Bool")), weight=0.3)
def typed_constructor(draw: Draw) -> Call:
    if draw.chance(0.7):
        return draw.call(literal(draw, 1))
    draw.comparison = "shape"
    return draw.call(*draw.shape())


def sizes(draw: Draw) -> list[Any]:
    return [*draw.shape(), *[draw.pick(-1, 2.0)] * draw.fault()]


@generates("zeros", "ones", *methods("new_zeros", "new_ones"), weight=0.6)
@generates("empty", "rand", "randn", comparison="shape", weight=0.6)
def filled(draw: Draw) -> Call:
    receiver = [any_tensor(draw)] if "." in draw.name else []
    among = FLOATS if "rand" in draw.name and not draw.fault() else USUAL
    return with_sizes(draw, "size", sizes(draw), *receiver, **options(draw, among))


@generates("full", "Tensor.new_full", weight=0.6)
def full(draw: Draw) -> Call:
    receiver = [any_tensor(draw)] if "." in draw.name else []
    size = 2 if draw.fault(0.3) else draw.sequence(sizes(draw))
    return draw.call(*receiver, size=size, fill_value=filler(draw, "int64"), **options(draw))


@generates("zeros_like", "ones_like", "full_like", weight=0.5)
@generates("empty_like", "rand_like", "randn_like", comparison="shape", weight=0.3)
def like(draw: Draw) -> Call:
    x = draw.tensor(draw.shape(), draw.dtype(FLOATS if "rand" in draw.name and not draw.fault() else USUAL))
    fill_value = filler(draw, x.dtype) if "full" in draw.name else OMIT
    return draw.call(input=x, fill_value=fill_value, **options(draw, chance=0.2))


@generates("arange", comparison="close", weight=2)
def arange(draw: Draw) -> Call:
    unit = draw.pick(1, 1, 1.0, 0.5, 0.1)
    start, step = draw.randint(-3, 3) * unit, draw.pick(1, 2, 3, -1, -2) * unit
    end = start + draw.randint(0, 12) * (unit if step > 0 else -unit)
    if draw.fault():
        step = draw.pick(0, -step)
    bounds = draw.pick([start, end, step], [abs(end)], sorted([start, end]))
    return draw.call(*bounds, **options(draw, USUAL if draw.fault(0.3) else NUMERIC))


@generates("linspace", comparison="close", weight=0.5)
def linspace(draw: Draw) -> Call:
    start, end = (draw.scalar(draw.pick("int64", "float32")) for _ in range(2))
    return draw.call(
        start=start,
        end=end,
        steps=-1 if draw.fault() else draw.randint(0, 7),
        **options(draw, draw.pick(FLOATS, USUAL)),
    )


@generates("eye", weight=0.4)
def eye(draw: Draw) -> Call:
    return draw.call(
        n=-1 if draw.fault() else draw.randint(0, 4), m=draw.optional(draw.randint(0, 4)), **options(draw)
    )


@generates("randint", comparison="shape", weight=0.6)
def randint(draw: Draw) -> Call:
    high = draw.pick(0, -3) if draw.fault() else draw.randint(3, 9)
    return draw.call(draw.optional(2), high, size=draw.sequence(sizes(draw)), **options(draw, NUMERIC))


@generates(
    *methods("float", "double", "half", "bfloat16", "long", "int", "short", "char", "byte", "bool"),
    weight=0.3,
)
def named_cast(draw: Draw) -> Call:
    draw.checks_layout = True
    return draw.call(draw.to_cast(None, draw.dtype()))


@generates(*methods("to", "type", "type_as"))
def cast(draw: Draw) -> Call:
    draw.checks_layout = True
    dtype = draw.dtype()
    x = draw.to_cast(None, draw.dtype())
    if draw.name == "Tensor.type":
        return draw.call(x, dtype=DType(dtype))
    if draw.name == "Tensor.type_as" or draw.chance(0.15):
        return draw.call(x, draw.tensor([1], dtype))
    copy = Keyword(draw.optional(draw.chance(), 0.2))
    if draw.chance(0.3):
        return draw.call(
            x, device="abacus" if draw.fault() else "cpu", dtype=draw.optional(DType(dtype)), copy=copy
        )
    return draw.call(x, dtype=DType(dtype), copy=copy)


@generates(*methods("fill_", "zero_"), weight=0.4)
def fill(draw: Draw) -> Call:
    x = any_tensor(draw)
    return on(draw, x, value=filler(draw, x.dtype) if "fill" in draw.name else OMIT)


@generates("Tensor.copy_", weight=0.5)
def copy_into(draw: Draw) -> Call:
    x = any_tensor(draw)
    shape = spoiled(draw, broadcastable_to(draw, x.shape))
    return draw.call(x, draw.to_cast(shape, draw.dtype()))
