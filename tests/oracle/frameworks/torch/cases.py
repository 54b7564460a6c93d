"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from dataclasses import replace
from math import inf, nan

from oracle.calls import DType, Tensor, arguments, call, close, layer, ramp, tensor


def line(*values: float) -> Tensor:
    return tensor([[values]])


def indices(values: object) -> Tensor:
    return tensor(values, "int64")


def zeros(rows: int, columns: int) -> Tensor:
    return tensor([[0] * columns] * rows)


MAX_POOL = "nn.functional.max_pool1d"
AVERAGE_POOL = "nn.functional.avg_pool1d"
COLLATE = "utils.data.default_collate"
NEGATIVES = line(*range(-1, -11, -1))
IMAGES = [ramp(3, 2, 3), ramp(3, 3, 4)]
W, X = ramp(1, 2, 2, 2), ramp(1, 2, 2, 2, 2)
SPARSE = ramp(2, 1, 2, 1, 2)
OUT_OF_RANGE = tensor([nan, inf, -inf, -1.5, 300.5, 3e9 + 77], "float64")
# Just above halfway between two float16, until it is rounded to float32.
PAST_A_TIE = 1 + 2**-11 + 2**-30
HALF, QUARTER = DType("float16"), tensor([0.25], "float16")

CASES = {
    "creation/half-rounds-twice": call("tensor", [158 / 3e5], dtype=DType("float16")),
    "founding-1/plain": layer("nn.MaxPool1d", arguments(3, stride=1), ramp(1, 2, 4)),
    "founding-1/ceil-10": layer("nn.MaxPool1d", arguments(3, 2, ceil_mode=True), ramp(1, 1, 10)),
    "founding-1/ceil-9": layer("nn.MaxPool1d", arguments(3, 2, ceil_mode=True), ramp(1, 1, 9)),
    "founding-1/padding": layer("nn.MaxPool1d", arguments(4, 2, padding=1), ramp(1, 1, 10)),
    "founding-1/padding-negatives": layer("nn.MaxPool1d", arguments(4, 2, padding=1), NEGATIVES),
    "founding-2/part-of-src": call("scatter", zeros(5, 5), 1, indices([[0, 1]] * 3), ramp(3, 3)),
    "founding-2/all-of-src": call("scatter", zeros(5, 5), 1, indices([[0, 1, 2]] * 3), ramp(3, 3)),
    "founding-2/method": call("Tensor.scatter", zeros(5, 5), 1, indices([[0, 1]] * 3), ramp(3, 3)),
    "founding-3/ragged-batch": call(COLLATE, IMAGES),
    "founding-3/batch-of-one": call(COLLATE, IMAGES[:1]),
    "founding-3/pad-to-largest": call("nn.functional.pad", IMAGES[0], (0, 1, 0, 1)),
    "founding-3/cut-padding": call("Tensor.__getitem__", IMAGES[1], (..., slice(2), slice(3))),
    "founding-3/no-batching": call("utils.data.default_convert", (IMAGES[0], 1)),
    "founding-4/einsum": close(call("einsum", "bkhw,bckhw->bchw", [W, X])),
    "founding-5/all": call("squeeze", SPARSE),
    "founding-5/dim-0": call("squeeze", SPARSE, 0),
    "founding-5/dim-1": call("squeeze", SPARSE, 1),
    "founding-5/in-place": call("Tensor.squeeze_", SPARSE),
    "founding-5/out": call("squeeze", SPARSE, out=ramp(2, 2, 2)),
    "max-pool/shifted-windows": call(MAX_POOL, ramp(1, 1, 6), 3, 2, padding=1),
    "max-pool/default-stride": layer("nn.MaxPool1d", arguments(3), ramp(1, 1, 10)),
    "max-pool/last-ceil-window": call(MAX_POOL, ramp(1, 1, 5), 2, 2, 1, ceil_mode=True, return_indices=True),
    "max-pool/nan": call(MAX_POOL, line(1, nan, 2, 3), 2),
    "average-pool/padding-counts": close(call(AVERAGE_POOL, line(3, 6, 9, 12), 3, 1, 1)),
    "average-pool/adaptive": close(call("nn.functional.adaptive_avg_pool1d", ramp(1, 1, 5), 3)),
    "gather/negative-index": call("gather", ramp(3), 0, indices([-1])),
    "gather/past-the-end": call("gather", ramp(3), 0, indices([3])),
    "gather/elements": call("gather", ramp(2, 3), 0, indices([[1, 0, 1]])),
    "scatter/past-the-end": call("scatter", ramp(3), 0, indices([3]), 9),
    "scatter/one-cell": call("scatter", zeros(2, 3), 0, indices([[0]]), 9),
    "scatter/repeated-index": call("scatter", ramp(3), 0, indices([1, 1]), tensor([7, 8])),
    "scatter/add-elements": close(call("scatter_add", zeros(2, 3), 0, indices([[1, 0, 1]]), ramp(1, 3))),
    "squeeze/size-two": call("squeeze", ramp(2, 1), 0),
    "squeeze/no-axes": call("squeeze", ramp(2, 1), ()),
    "squeeze/batch-of-one": call("squeeze", ramp(1, 3, 1, 1)),
    "einsum/dropped-ellipsis": close(call("einsum", "...i->i", ramp(2, 3))),
    "einsum/broadcast": close(call("einsum", "ij,jk", ramp(2, 1), ramp(3, 2))),
    "einsum/repeated-output": call("einsum", "i->ii", ramp(2)),
    "einsum/capitals": close(call("einsum", "iI->i", ramp(2, 2))),
    **{
        f"pad/{mode}": call("nn.functional.pad", ramp(1, 3, 4), (2, 1, 1, 2), mode)
        for mode in ("constant", "reflect", "replicate", "circular")
    },
    "einsum/promotes-after-a-sum": close(call("einsum", "j,j,j->", ramp(2), ramp(2), tensor([2], "float64"))),
    "set-item/negative-into-uint64": call("Tensor.__setitem__", tensor([1], "uint64"), 0, -7),
    "einsum/swaps-operands": call(
        "einsum",
        "kI,hI,k->",
        *(tensor(values, "uint64") for values in ([[1, 2]] * 3, [[3, 4]] * 2, [5, 6, 7])),
    ),
    "einsum/order-decides-nan": close(
        call("einsum", "i,i,i->", tensor([inf]), tensor([2, -1]), tensor([1, 1]))
    ),
    "einsum/half-overflows-midway": close(
        call("einsum", "i,i,i->", *(tensor([value], "float16") for value in (400, 400, 0.25)))
    ),
    "tensordot/sums-against-size-one": call("tensordot", tensor([[5]], "uint32"), tensor([[]], "uint32"), 1),
    "cast/wraps": call("Tensor.int", OUT_OF_RANGE),
    "cast/byte-goes-through-int64": call("Tensor.byte", OUT_OF_RANGE),
    "cast/depends-on-position": call("Tensor.to", tensor([nan] * 5), DType("uint32")),
    "cast/keeps-strides-of-unit-axes": replace(
        call("div", Tensor("int8", [1, 1, 3, 2], [*range(6)], [2, 0, 1, 3], 2), tensor([[[1]], [[2]]])),
        comparison="close",
        checks_layout=True,
    ),
    "linspace/halves-meet": close(call("linspace", -inf, 4.0, 6)),
    "linspace/ends-wrap": call("linspace", -3, 4, 6, dtype=DType("uint8")),
    "index-put/empty-axis-comes-first": call("index_put", tensor([], "uint8"), [indices([0])], tensor(1)),
    "scatter/nothing-to-reduce": call(
        "scatter_reduce",
        tensor([1], "uint32"),
        0,
        indices([]),
        tensor([], "uint32"),
        "amax",
        include_self=False,
    ),
    "stack/mixed-dtypes": call("stack", [indices([1, 2]), ramp(2)]),
    "pad-sequence/time-first": call("nn.utils.rnn.pad_sequence", [indices([1, 2]), indices([3])]),
    "half/cast-rounds-twice": call("Tensor.half", tensor([PAST_A_TIE], "float64")),
    "half/integer-rounds-twice": call("Tensor.bfloat16", indices([2**30 + 2**22 + 1])),
    "half/full-rounds-twice": call("full", (2,), PAST_A_TIE, dtype=HALF),
    "half/fill-rounds-twice": call("Tensor.fill_", QUARTER, PAST_A_TIE),
    "half/operand-rounds-twice": call("eq", tensor([1], "float16"), PAST_A_TIE),
    "half/write-rounds-twice": call("Tensor.__setitem__", QUARTER, 0, tensor(PAST_A_TIE, "float64")),
    "half/pad-rounds-twice": call("nn.functional.pad", QUARTER, (1, 0), value=PAST_A_TIE),
    "half/join-rounds-twice": call("cat", [indices([2**30 + 2**22 + 1]), tensor([1], "bfloat16")]),
    "half/factor-stays-wide": call("mul", QUARTER, 70000.0),
    "half/one-cell-stays-wide": call("mul", QUARTER, indices([70000])),
    "half/first-factor-narrows": call("mul", tensor(70000), QUARTER),
    "half/summand-narrows": call("add", tensor([-65504], "float16"), 70000.0),
    "half/divisor-stays-wide": call("Tensor.__floordiv__", tensor([4096], "float16"), 2049),
    "half/dividend-stays-wide": call("Tensor.__rtruediv__", tensor([4], "float16"), 70000.0),
    "mean/sum-overflows": call("mean", tensor([2.0**127] * 2)),
    "mean/half-in-float32": call("mean", tensor([70000, -10000]), dtype=HALF),
    "divide/lowest-over-minus-one": call("div", indices([-(2**63)]), -1, rounding_mode="trunc"),
    "power/exponent-must-fit": call("pow", tensor([1], "uint8"), 256),
    "where/number-must-fit": call("where", tensor([True], "bool"), tensor([1], "int8"), 128),
}
