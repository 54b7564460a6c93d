"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from math import inf, nan
from typing import Any

from oracle.calls import Call, DType, Member, Tensor, call, close, ramp, tensor
from oracle.frameworks.numpy.cases import shared_cases
from oracle.frameworks.torch.cases import NEGATIVES, indices, line, zeros


def pool(x: Tensor, size: int, stride: int, padding: Any, reducer: str = "max") -> Call:
    pairs = padding if isinstance(padding, str) else ((0, 0), (0, 0), padding)
    start = -inf if reducer == "max" else 0.0
    return call("lax.reduce_window", x, start, Member(f"lax.{reducer}"), (1, 1, size), (1, 1, stride), pairs)


def einsum(equation: str, *operands: Tensor, **options: Any) -> Call:
    return close(call("numpy.einsum", equation, *operands, **options))


ROWS = indices([[0], [1], [2]])
MASK, HIDDEN = tensor([True, False], "bool"), tensor([2, nan])
WHOLE, HALF = indices([1, 2]), tensor([1, 2], "float16")

CASES = {
    **shared_cases("numpy."),
    "founding-1/plain": pool(ramp(1, 2, 4), 3, 1, "VALID"),
    "founding-1/same-10": pool(ramp(1, 1, 10), 3, 2, "SAME"),
    "founding-1/same-9": pool(ramp(1, 1, 9), 3, 2, "SAME"),
    "founding-1/padding": pool(ramp(1, 1, 10), 4, 2, (1, 1)),
    "founding-1/padding-negatives": pool(NEGATIVES, 4, 2, (1, 1)),
    "founding-2/part-of-src": call("Tensor.at.set", zeros(5, 5), (ROWS, indices([[0, 1]] * 3)), ramp(3, 3)),
    "founding-2/all-of-src": call("Tensor.at.set", zeros(5, 5), (ROWS, indices([[0, 1, 2]] * 3)), ramp(3, 3)),
    "max-pool/shifted-windows": pool(ramp(1, 1, 6), 3, 2, "SAME"),
    "max-pool/nan": pool(line(1, nan, 2, 3), 2, 2, "VALID"),
    "average-pool/window-sums": close(pool(line(3, 6, 9, 12), 3, 1, "SAME", "add")),
    "index/bool-after-none": call("Tensor.__getitem__", ramp(2, 3), (None, True)),
    "index/bool-past-last-axis": call("Tensor.__getitem__", ramp(2), (None, None, True)),
    "index/bool-apart-from-array": call(
        "Tensor.__getitem__", ramp(2, 3, 4), (slice(2), True, slice(3), [0, 1])
    ),
    "index/bool-between-arrays": call("Tensor.__getitem__", ramp(3, 2, 2), (slice(3), [0, 1], True, [0, 1])),
    "mask/hides-nan": call("numpy.multiply", tensor([nan, nan]), tensor([False, True], "bool")),
    "power/integer-exponent-stays-strong": close(call("numpy.power", 2.0, indices([3]))),
    "power/of-integers-is-strong": call("numpy.power", 3, tensor([True], "bool")),
    "power/python-int-wraps": call("numpy.power", 2**40, 3),
    "logical/weak-without-axes": call("numpy.logical_and", -1.0, indices(6)),
    "arange/no-end": call("numpy.arange", inf),
    "arange/step-saturates": call("numpy.arange", 4, 0, -1.5, dtype="uint8"),
    "full/float-is-converted-once": call("numpy.full", (1,), 16777217.0, "int32"),
    "add/float-is-rounded-twice": call("numpy.add", tensor([0], "float16"), 1 + 2**-11 + 2**-30),
    "array/float-is-rounded-once": call("numpy.array", 1 + 2**-11 + 2**-30, "float16"),
    "pad/odd-bools": call("numpy.pad", tensor([True, False], "bool"), 1, "reflect", reflect_type="odd"),
    "einsum/ellipsis-before-count": call("numpy.einsum", ".,...j", ramp(2)),
    "einsum/short-diagonal-beside-size-one": call("numpy.einsum", "j,jj->j", ramp(1), ramp(1, 3)),
    "scatter/into-nothing": call("Tensor.at.set", zeros(0, 1), (indices([0]), 0), 9),
    "creation/bfloat16-past-int64": call("numpy.bfloat16", 2**63),
    "creation/items-convert-first": call("numpy.asarray", ([300], ramp(2)), DType("int8")),
    "pool/dtype-before-strides": call(
        "lax.reduce_window", Tensor("bool", [2], [1, 0]), 0, Member("lax.add"), (1,), None, "SAME"
    ),
    "shape/repeat-nothing-negatively": call("numpy.repeat", zeros(0, 1), -1, axis=0),
    "reduce/dtype-before-axis": call("numpy.mean", ramp(2), axis=3, dtype="float33"),
    "scatter/number-before-inplace": call("numpy.put_along_axis", ramp(2), indices([0]), 2**32, 0),
    "einsum/false-times-nan": call(
        "numpy.einsum", "i,->i", Tensor("bool", [2], [1, 0]), Tensor("float32", [], [nan])
    ),
    "scatter/past-the-end": call("Tensor.at.set", ramp(3), indices([3]), 9),
    "scatter/one-cell": call("numpy.put_along_axis", zeros(2, 3), indices([[0]]), 9, 0, inplace=False),
    "scatter/repeated-index": call("Tensor.at.set", ramp(3), indices([1, 1]), tensor([7, 8])),
    "scatter/add-at": close(call("Tensor.at.add", ramp(3), indices([1, 1]), tensor([7, 8]))),
    "einsum/mask-in-a-sum": einsum("ij,ij->i", tensor([[True, False]] * 2, "bool"), tensor([[2, nan]] * 2)),
    "einsum/mask-in-a-dot": einsum("i,i->", HIDDEN, MASK),
    "einsum/mask-as-a-matrix": einsum("ij,j->i", tensor([[True, False]] * 2, "bool"), HIDDEN),
    "einsum/mask-in-float16": einsum("i,i->", tensor([2, nan], "float16"), MASK),
    "einsum/mask-meets-nan-first": einsum("i,i,i->i", MASK, HIDDEN, ramp(2)),
    "einsum/mask-meets-nan-later": einsum("i,i,i->i", MASK, ramp(2), HIDDEN),
    "einsum/mask-meets-a-product": einsum("i,i,i->i", HIDDEN, ramp(2), MASK),
    "einsum/mask-in-pairs": einsum("i,i,i,i->i", ramp(2), ramp(2), MASK, HIDDEN, optimize=False),
    "einsum/short-diagonal-among-three": einsum("k,kJj,jj", ramp(2), ramp(2, 2, 1), ramp(1, 3)),
    "einsum/short-diagonal-is-padded": einsum("jj,k,jk->j", ramp(1, 3), ramp(1), ramp(3, 1)),
    "einsum/short-diagonal-is-cut": einsum("jj->j", ramp(3, 1)),
    "einsum/integers-meet-first": einsum("i,i,i->i", WHOLE, WHOLE, HALF),
    "einsum/integers-meet-later": einsum("i,i,i->i", HALF, WHOLE, WHOLE),
    "put/rank-before-index-dtype": call("numpy.put", tensor(1), tensor([0]), 5, inplace=False),
    "divide/by-a-flushed-reciprocal": close(call("numpy.divide", tensor([2.0**127, 1]), 2.0**127)),
    "divide/cell-by-cell": close(call("numpy.divide", tensor([2.0**127]), tensor([2.0**127]))),
    "divide/floor-by-a-row": call("numpy.floor_divide", tensor([2.0**127] * 2), tensor([2.0**127])),
    "divide/floor-by-a-number": call("numpy.floor_divide", tensor([2.0**127] * 2), 2.0**127),
    "power/largest-odd-exponent": call("numpy.power", tensor([-1, -2]), 2**63 - 1),
    "power/large-odd-exponent": call("numpy.power", tensor([-1]), 2**24 + 1),
    "clip/one-bound-at-a-time": call("numpy.clip", tensor([0], "uint16"), -16, 1.0),
    "max/initial-past-int32": call("numpy.max", ramp(2), initial=2**31),
    "mean/sum-overflows": call("numpy.mean", tensor([2.0**127] * 2)),
    "mean/half-as-asked": call("numpy.mean", tensor([70000, -10000]), dtype="float16"),
}
