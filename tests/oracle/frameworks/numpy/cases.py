"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from math import inf

from oracle.calls import Call, call, close, ramp, tensor
from oracle.frameworks.torch.cases import (
    IMAGES,
    NEGATIVES,
    OUT_OF_RANGE,
    PAST_A_TIE,
    SPARSE,
    W,
    X,
    indices,
    zeros,
)


def shared_cases(prefix: str) -> dict[str, Call]:
    """Those that jax.numpy spells alike."""
    cases = {
        "founding-1/pad-with-minus-infinity": call(
            "pad", NEGATIVES, ((0, 0), (0, 0), (1, 1)), constant_values=-inf
        ),
        "founding-3/ragged-batch": call("stack", IMAGES),
        "founding-3/batch-of-one": call("stack", IMAGES[:1]),
        "founding-3/pad-to-largest": call("pad", IMAGES[0], ((0, 0), (0, 1), (0, 1))),
        "founding-4/einsum": close(call("einsum", "bkhw,bckhw->bchw", W, X)),
        "founding-5/all": call("squeeze", SPARSE),
        "founding-5/dim-0": call("squeeze", SPARSE, 0),
        "founding-5/dim-1": call("squeeze", SPARSE, 1),
        "gather/negative-index": call("take_along_axis", ramp(3), indices([-1]), 0),
        "gather/past-the-end": call("take_along_axis", ramp(3), indices([3]), 0),
        "gather/elements": call("take_along_axis", ramp(2, 3), indices([[1, 0, 1]]), 0),
        "gather/slices": call("take", ramp(2, 3), indices([1, 0, 1]), 0),
        "squeeze/size-two": call("squeeze", ramp(2, 1), 0),
        "squeeze/no-axes": call("squeeze", ramp(2, 1), ()),
        "squeeze/batch-of-one": call("squeeze", ramp(1, 3, 1, 1)),
        "einsum/dropped-ellipsis": close(call("einsum", "...i->i", ramp(2, 3))),
        "einsum/broadcast": close(call("einsum", "ij,jk", ramp(2, 1), ramp(3, 2))),
        "einsum/repeated-output": call("einsum", "i->ii", ramp(2)),
        "einsum/capitals": close(call("einsum", "iI->i", ramp(2, 2))),
        "cast/out-of-range": call("astype", OUT_OF_RANGE, "int32"),
        "cast/out-of-range-unsigned": call("astype", OUT_OF_RANGE, "uint8"),
        "einsum/order-decides-nan": close(call("einsum", "i,j->", tensor([inf]), tensor([2, -1]))),
        "einsum/empty-sum-times-infinity": close(call("einsum", "i,j->i", tensor([inf]), tensor([]))),
        "mean/in-integers": call("mean", tensor([100, 100], "int8"), dtype="int8"),
        "mean/of-nothing-in-integers": call("mean", tensor([]), dtype="int32"),
        "round/integers": call("round", tensor([125, 127, 15], "int8"), -1),
        "round/bools": call("round", tensor([True], "bool")),
        "arange/second-value-overflows": call("arange", 1, -4, -2, dtype="uint8"),
        "pad/one-pair-wraps": call("pad", tensor([4], "uint8"), 1, constant_values=(9, -6)),
        "tile/negative-on-empty-axis": call("tile", tensor([]), -1),
        "array/past-int64": call("array", [2**63]),
        "stack/mixed-dtypes": call("stack", [indices([1, 2]), ramp(2)]),
    }
    for written in cases.values():
        written.name = prefix + written.name
    return {
        **cases,
        "founding-3/cut-padding": call("Tensor.__getitem__", IMAGES[1], (..., slice(2), slice(3))),
        "index/past-the-end": call("Tensor.__getitem__", ramp(3), 3),
    }


CASES = {
    **shared_cases(""),
    "founding-1/windows": call("lib.stride_tricks.sliding_window_view", ramp(1, 2, 4), 3, axis=-1),
    "founding-2/part-of-src": call("put_along_axis", zeros(5, 5), indices([[0, 1]] * 3), ramp(3, 3), 1),
    "founding-2/all-of-src": call("put_along_axis", zeros(5, 5), indices([[0, 1, 2]] * 3), ramp(3, 3), 1),
    "founding-2/every-row": call("put_along_axis", zeros(3, 5), indices([[0, 1, 2]] * 3), ramp(3, 3), 1),
    "scatter/past-the-end": call("put_along_axis", ramp(3), indices([3]), 9, 0),
    "scatter/one-cell": call("put_along_axis", zeros(2, 3), indices([[0]]), 9, 0),
    "scatter/repeated-index": call("put_along_axis", ramp(3), indices([1, 1]), tensor([7, 8]), 0),
    "scatter/at-spares-other-cells": call("multiply.at", tensor([6, 4], "uint64"), [0, 1, 1], [-8, 2, 3]),
    "set-item/list-too-deep": call("Tensor.__setitem__", ramp(2, 2), indices(1), [[1, 2]]),
    "set-item/bool-is-a-mask": call("Tensor.__setitem__", tensor(1), True, ramp(1, 1)),
    "scatter/at-checks-ints-first": call("add.at", ramp(2), -3, ramp(1)),
    "array/copy-before-overflow": call("asarray", [300], "int8", copy=False),
    "concat/number-fits-by-kind": call("concat", [tensor(1, "uint8"), -2], None, dtype="uint8"),
    "in-place/dtype-before-shape": call("Tensor.__iadd__", indices([1, 2]), ramp(3)),
    "scatter/at-does-not-broadcast": call("add.at", ramp(4), indices([[0, 1], [2, 3]]), tensor([7, 8])),
    "scatter/add-at": close(call("add.at", ramp(3), indices([1, 1]), tensor([7, 8]))),
    "mean/sum-overflows": call("mean", tensor([2.0**127] * 2)),
    "mean/half-in-float32": call("mean", tensor([60000] * 2, "float16")),
    "mean/half-as-asked": call("mean", tensor([60000] * 2, "float16"), dtype="float16"),
    "sum/order-shows": close(call("sum", tensor([2.0**24, 1, -(2.0**24)]))),
    "power/uint64-exponent": call("power", tensor([3], "uint64"), tensor([2**63 + 1], "uint64")),
    "cast/half-rounds-once": call("Tensor.astype", tensor([PAST_A_TIE], "float64"), "float16"),
}
