"""Written-out nodes: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from math import inf, nan
from typing import Any

from oracle.calls import Call, Tensor, call, close, ramp, tensor


def ints(values: object) -> Tensor:
    return tensor(values, "int64")


def max_pool(x: Tensor, size: int, stride: int, **attributes: Any) -> Call:
    return call("MaxPool", x, kernel_shape=[size], strides=[stride], **attributes)


ZEROS = tensor([[0] * 5] * 5)
SPARSE = ramp(2, 1, 2, 1, 2)

CASES = {
    "founding-1/plain": max_pool(ramp(1, 2, 4), 3, 1),
    "founding-1/ceil-10": max_pool(ramp(1, 1, 10), 3, 2, ceil_mode=1),
    "founding-1/ceil-9": max_pool(ramp(1, 1, 9), 3, 2, ceil_mode=1),
    "founding-1/same-9": max_pool(ramp(1, 1, 9), 3, 2, auto_pad="SAME_UPPER"),
    "founding-1/padding": max_pool(ramp(1, 1, 10), 4, 2, pads=[1, 1]),
    "founding-1/padding-negatives": max_pool(tensor([[range(-1, -11, -1)]]), 4, 2, pads=[1, 1]),
    "founding-2/part-of-src": call("ScatterElements", ZEROS, ints([[0, 1]] * 3), ramp(3, 3), axis=1),
    "founding-2/all-of-src": call("ScatterElements", ZEROS, ints([[0, 1, 2]] * 3), ramp(3, 3), axis=1),
    "founding-3/ragged-batch": call("Concat", ramp(1, 3, 2, 3), ramp(1, 3, 3, 4), axis=0),
    "founding-3/pad-to-largest": call("Pad", ramp(3, 2, 3), ints([0, 0, 0, 0, 1, 1])),
    "founding-3/cut-padding": call("Slice", ramp(3, 3, 4), ints([0, 0]), ints([2, 3]), ints([1, 2])),
    "founding-4/einsum": close(
        call("Einsum", ramp(1, 2, 2, 2), ramp(1, 2, 2, 2, 2), equation="bkhw,bckhw->bchw")
    ),
    "founding-5/all": call("Squeeze", SPARSE),
    "founding-5/dim-0": call("Squeeze", SPARSE, ints([0])),
    "founding-5/dim-1": call("Squeeze", SPARSE, ints([1])),
    "max-pool/shifted-windows": max_pool(ramp(1, 1, 6), 3, 2, auto_pad="SAME_UPPER"),
    "max-pool/same-lower": max_pool(ramp(1, 1, 6), 3, 2, auto_pad="SAME_LOWER"),
    "max-pool/default-stride": call("MaxPool", ramp(1, 1, 10), kernel_shape=[3]),
    "max-pool/last-ceil-window": max_pool(ramp(1, 1, 5), 2, 2, pads=[1, 1], ceil_mode=1, outputs=2),
    "max-pool/nan": max_pool(tensor([[[1, nan, 2, 3]]]), 2, 2),
    "max-pool/indices": max_pool(ramp(2, 2, 2), 2, 2, outputs=2),
    "average-pool/padding-counts": close(
        call("AveragePool", tensor([[[3, 6, 9, 12]]]), kernel_shape=[3], pads=[1, 1])
    ),
    "gather/negative-index": call("GatherElements", ramp(3), ints([-1])),
    "gather/past-the-end": call("GatherElements", ramp(3), ints([3])),
    "gather/elements": call("GatherElements", ramp(2, 3), ints([[1, 0, 1]])),
    "gather/slices": call("Gather", ramp(2, 3), ints([[1, 0, 1]])),
    "scatter/past-the-end": call("ScatterElements", ramp(3), ints([3]), tensor([9])),
    "scatter/one-cell": call("ScatterElements", ramp(2, 3), ints([[0]]), tensor([[9]])),
    "scatter/repeated-index": call("ScatterElements", ramp(3), ints([1, 1]), tensor([7, 8])),
    "scatter/add-elements": call(
        "ScatterElements", ramp(2, 3), ints([[1, 0, 1]]), ramp(1, 3), reduction="add"
    ),
    "squeeze/size-two": call("Squeeze", ramp(2, 1), ints([0])),
    "squeeze/no-axes": call("Squeeze", ramp(2, 1), ints([])),
    "squeeze/batch-of-one": call("Squeeze", ramp(1, 3, 1, 1)),
    "einsum/dropped-ellipsis": call("Einsum", ramp(2, 3), equation="...i->i"),
    "einsum/broadcast": close(call("Einsum", ramp(2, 1), ramp(3, 2), equation="ij,jk")),
    "einsum/repeated-output": call("Einsum", ramp(2), equation="i->ii"),
    "einsum/capitals": close(call("Einsum", ramp(2, 2), equation="iI->i")),
    "cast/wraps": call("Cast", tensor([nan, inf, -1.5, 300.5]), to=2),
    "average-pool/nan-in-float64": close(
        call(
            "AveragePool",
            tensor([[[1, nan, 2, 4, 8]]], "float64"),
            kernel_shape=[3],
            strides=[3],
            ceil_mode=1,
        )
    ),
    **{
        f"average-pool/wide-pads-overhang-{counted}": close(
            call(
                "AveragePool",
                ramp(1, 1, 5),
                kernel_shape=[2],
                strides=[3],
                dilations=[3],
                pads=[2, 1],
                ceil_mode=1,
                count_include_pad=counted,
            )
        )
        for counted in (0, 1)
    },
    "global-pool/minus-infinity": call("GlobalMaxPool", tensor([[[-inf]]])),
    "power/past-float64": call("Pow", ints([9, 2, -1]), ints([18, -2, -3])),
    "stack/mixed-dtypes": call("Concat", ints([[1, 2]]), ramp(1, 2), axis=0),
    "power/wide-exponent": call("Pow", tensor([2, 3, -1], "int32"), ints([2**32])),
    "power/unsigned-exponent": call("Pow", ints([2, 3, -1]), tensor([2**63 + 1], "uint64")),
    "modulo/lowest-integer": call("Mod", tensor([126, -128], "int8"), tensor([-128, 127], "int8"), fmod=1),
    "modulo/empty-floats-need-fmod": call("Mod", ramp(1), ramp(0)),
    "reduce/large-with-repeated-axis": call("ReduceMax", tensor([2**32 - 1, 0], "uint32"), ints([-1, 0])),
    "modulo/past-float64": call("Mod", ints([2**63 - 1]), ints([36]), fmod=1),
    "max/large-int64": call("Max", ints([3037000500] * 4), ints([2048] * 4)),
    "mean/integer-sum-wraps": call("ReduceMean", tensor([-(2**31), -256], "int32")),
}
