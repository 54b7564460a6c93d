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


ROWS = indices([[0], [1], [2]])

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
}
