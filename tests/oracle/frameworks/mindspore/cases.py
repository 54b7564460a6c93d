"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from math import inf, nan

from oracle.calls import PAST_A_TIE, Call, DType, Tensor, arguments, call, close, layer, ramp, tensor
from oracle.frameworks.torch.cases import IMAGES, NEGATIVES, SPARSE, W, X, indices, line, zeros


def max_pool(x: Tensor, *args: object, **kwargs: object) -> Call:
    return layer("nn.MaxPool1d", arguments(*args, **kwargs), x)


def average_pool(x: Tensor, *args: object, **kwargs: object) -> Call:
    return close(layer("nn.AvgPool1d", arguments(*args, **kwargs), x))


def images(*samples: Tensor) -> list[dict[str, Tensor]]:
    return [{"image": sample} for sample in samples]


def get(x: Tensor, key: object) -> Call:
    return call("Tensor.__getitem__", x, key)


def put(x: Tensor, key: object, value: object) -> Call:
    return call("Tensor.__setitem__", x, key, value)


BATCH, PADDED_BATCH = "dataset.Dataset.batch", "dataset.Dataset.padded_batch"
WITH_NAN = line(1, nan, 2, 3, nan, 1)
ROWS = images(indices([1, 2]), indices([3]))
TENS = tensor([10, 20, 30])
BYTES, TENTH = tensor([3, 44], "int8"), tensor([0.1], "float64")
ALL = slice(None)

CASES = {
    "creation/rounds-mixed-ints": call("Tensor", [15, 2**63 + 1], DType("uint64")),
    "creation/keeps-long-ints": call("Tensor", [2**63 + 1]),
    "creation/rounds-beside-floats": call("Tensor", [1.0, 2**53 + 1], DType("int64")),
    "founding-1/plain": max_pool(ramp(1, 2, 4), 3, stride=1),
    "founding-1/ceil-10": max_pool(ramp(1, 1, 10), 3, 2, "pad", ceil_mode=True),
    "founding-1/ceil-9": max_pool(ramp(1, 1, 9), 3, 2, "pad", ceil_mode=True),
    "founding-1/ceil-without-pad-mode": max_pool(ramp(1, 1, 10), 3, 2, ceil_mode=True),
    "founding-1/same-10": max_pool(ramp(1, 1, 10), 3, 2, "same"),
    "founding-1/same-9": max_pool(ramp(1, 1, 9), 3, 2, "same"),
    "founding-1/padding": max_pool(ramp(1, 1, 10), 4, 2, "pad", 1),
    "founding-1/padding-negatives": max_pool(NEGATIVES, 4, 2, "pad", 1),
    "founding-1/zeros-first": call("ops.pad", NEGATIVES, (1, 1)),
    "founding-1/zeros-then-pool": max_pool(line(0, *NEGATIVES.data, 0), 4, 2),
    "founding-1/pad-by-pairs": call("ops.pad", ramp(1, 1, 10), ((0, 0), (0, 0), (1, 1))),
    "founding-2/part-of-src": call("ops.scatter", zeros(5, 5), 1, indices([[0, 1]] * 3), ramp(3, 3)),
    "founding-2/all-of-src": call("ops.scatter", zeros(5, 5), 1, indices([[0, 1, 2]] * 3), ramp(3, 3)),
    "founding-2/method": call("Tensor.scatter", zeros(5, 5), 1, indices([[0, 1]] * 3), ramp(3, 3)),
    "founding-3/ragged-batch": call(BATCH, images(*IMAGES), 2),
    "founding-3/batch-of-one": call(BATCH, images(IMAGES[0]), 1),
    "founding-3/pad-to-largest": call(PADDED_BATCH, images(*IMAGES), 2, pad_info={}),
    "founding-3/cut-padding": call("Tensor.__getitem__", IMAGES[1], (..., slice(2), slice(3))),
    "founding-4/operands-in-a-list": call("ops.einsum", "bkhw,bckhw->bchw", [W, X]),
    "founding-4/multiply": close(call("Tensor.__mul__", ramp(1, 1, 2, 2, 2), X)),
    "founding-4/sum": close(call("Tensor.sum", X, 2)),
    "founding-5/all": call("ops.squeeze", SPARSE),
    "founding-5/dim-0": call("ops.squeeze", SPARSE, 0),
    "founding-5/dim-1": call("ops.squeeze", SPARSE, 1),
    "founding-5/out": call("ops.squeeze", SPARSE, out=ramp(2, 2, 2)),
    "max-pool/shifted-windows": max_pool(ramp(1, 1, 6), 3, 2, "same"),
    "max-pool/default-stride": max_pool(ramp(1, 1, 10), 3),
    "max-pool/last-ceil-window": max_pool(ramp(1, 1, 5), 2, 2, "pad", 1, 1, True, True),
    "max-pool/nan": max_pool(WITH_NAN, 2, 2),
    "max-pool/nan-with-pad-mode": max_pool(WITH_NAN, 2, 2, "pad"),
    "max-pool/nan-in-function": call("ops.max_pool2d", tensor(WITH_NAN.data, shape=[1, 1, 1, 6]), (1, 2)),
    "max-pool/negative-integers": max_pool(tensor([[[-1, -2, -3, 4]]], "int32"), 2, 2, "pad"),
    "max-pool/indices-before-ceil": call("ops.max_pool2d", ramp(1, 1, 3, 3), 2, 2, 0, 1, True),
    "max-pool/list-for-tuple": call("ops.max_pool2d", ramp(1, 1, 3, 3), [2, 2]),
    "max-pool/mint": call("mint.nn.functional.max_pool2d", ramp(1, 1, 3, 3), 2),
    "average-pool/padding-counts": average_pool(line(3, 6, 9, 12), 3, 1, "pad", 1),
    "average-pool/same": average_pool(line(3, 6, 9, 12), 3, 1, "same"),
    "average-pool/adaptive": close(call("ops.adaptive_avg_pool1d", ramp(1, 1, 5), 3)),
    "gather/negative-index": call("ops.gather_elements", ramp(3), 0, indices([-1])),
    "gather/past-the-end": call("ops.gather_elements", ramp(3), 0, indices([3])),
    "gather/slices": call("ops.gather", ramp(2, 3), indices([[1, 0, 1]]), 0),
    "gather/ignored-reversal": call("Tensor.__getitem__", ramp(3, 3), (slice(None, None, -1), slice(2))),
    "scatter/backward-slice-overruns": call(
        "Tensor.__setitem__", ramp(3, 4), (slice(2), slice(None, None, -2)), 0.0
    ),
    "scatter/past-the-end": call("ops.scatter", ramp(3), 0, indices([0, 3, 1]), TENS),
    "scatter/past-the-end-loses-later": call(
        "ops.tensor_scatter_elements", ramp(3), indices([0, 3, 1]), TENS
    ),
    "scatter/one-cell": call("ops.scatter", zeros(2, 3), 0, indices([[0]]), 9.0),
    "scatter/int-value": call("ops.scatter", zeros(2, 3), 0, indices([[0]]), 9),
    "scatter/repeated-index": call("ops.scatter", ramp(3), 0, indices([1, 1]), tensor([7, 8])),
    "scatter/add-rows": close(call("ops.scatter_add", zeros(2, 3), indices([1]), ramp(1, 3))),
    "squeeze/size-two": call("ops.squeeze", ramp(2, 1), 0),
    "squeeze/no-axes": call("ops.squeeze", ramp(2, 1), ()),
    "squeeze/batch-of-one": call("ops.squeeze", ramp(1, 3, 1, 1)),
    "einsum/repeated-output": call("ops.einsum", "i->ii", ramp(2)),
    "einsum/unknown-output": call("ops.einsum", "ij->k", ramp(2, 2)),
    "einsum/broadcast": call("ops.einsum", "IJ,JK", ramp(2, 1), ramp(3, 2)),
    "stack/mixed-dtypes": call("ops.stack", [indices([1, 2]), ramp(2)]),
    "pad-sequence/batch-first": call(PADDED_BATCH, ROWS, 2, pad_info={"image": None}),
    "pad-sequence/truncates": call(PADDED_BATCH, ROWS, 2, pad_info={"image": ([1], 0)}),
    "subscript/nested-list": get(ramp(2, 2), [[0, 1], [1, 0]]),
    "subscript/false": get(ramp(2), False),
    "subscript/false-list": get(ramp(2), [False, False]),
    "subscript/zero-step-comes-first": get(ramp(1, 2), ([False], slice(0, 1, 0))),
    "subscript/nine-axes": get(ramp(1), (None,) * 8),
    "subscript/int8-alone": get(ramp(2), tensor([1], "int8")),
    "subscript/int8-in-a-tuple": get(ramp(2, 2), (ALL, tensor([1], "int8"))),
    "subscript/mask-on-empty-axis": get(ramp(0, 2), (tensor([True], "bool"), ALL)),
    "subscript/unused-index": get(ramp(2, 0), indices([2])),
    "assignment/false-list": put(ramp(2), [False, False], 7),
    "assignment/one-int8-index": put(ramp(2), tensor([1], "int8"), 7),
    "assignment/two-int8-indices": put(ramp(3), tensor([1, -1], "int8"), 7),
    "assignment/no-indices": put(ramp(2), tensor([], "int64"), 7),
    "assignment/wrapped-twice": put(ramp(2), (..., indices([-3])), 7),
    "assignment/list-with-negative-index": put(ramp(2), indices([-1]), [7]),
    "assignment/none-moves-axes": put(ramp(1, 2, 2), (ALL, None, indices([0, 1]), ALL), ramp(2, 2)),
    "assignment/row-past-the-end": put(ramp(2, 2), ([2], ALL), 7),
    "assignment/list-into-int8-row": put(tensor([[1, 2]], "int8"), (0, ALL), [3, 4]),
    "assignment/nested-list-in-bfloat16": put(tensor([[1]], "bfloat16"), ..., [[2]]),
    "assignment/mask-broadcasts": put(ramp(2), tensor([True], "bool"), 7),
    "assignment/number-is-float32": put(TENTH, 0, 0.1),
    "gather/nine-axes": call("ops.gather", ramp(*[1] * 9), indices([0]), 0),
    "gather/unused-index": call("ops.gather", ramp(2, 0), indices([2]), 0),
    "scatter/unused-index": call("Tensor.index_put", ramp(2, 0), [indices([2])], ramp(1)),
    "scatter/no-indices": call("Tensor.index_put", ramp(2), [tensor([], "int64")], ramp(1)),
    "scatter/add-no-rows": call("ops.index_add", ramp(2), tensor([], "int32"), ramp(0), 0),
    "scatter/no-values": call("Tensor.index_put", ramp(2, 0), [indices([0])], ramp(0)),
    "scatter/update-nothing": call("ops.scatter_nd_update", ramp(2, 0), indices([[0]]), ramp(1, 0)),
    "scatter/divide-integers-by-zero": call(
        "ops.scatter_nd_div", BYTES, indices([[0], [0], [1], [1]]), tensor([0, 2, -4, 0], "int8")
    ),
    "scatter/divide-zero-by-zero-twice": call(
        "ops.scatter_nd_div", tensor([0]), indices([[0], [0]]), tensor([0, 0])
    ),
    "pad/nan-in-integers": call("ops.pad", BYTES, (1, 0), value=nan),
    "pad/huge-in-integers": call("ops.pad", BYTES, (1, 0), value=1e39),
    "pad/value-wraps": call("ops.pad", tensor([1], "int32"), (1, 0), value=3e9),
    "pad/one-width": call("ops.pad", ramp(3), indices([0])),
    "broadcast/negative-size-of-nothing": call("ops.broadcast_to", ramp(1), (0, -2)),
    "flatten/number-for-order": call("Tensor.flatten", ramp(2), 0, start_dim=0),
    "flip/nine-axes": call("ops.flip", ramp(*[1] * 9), (0,)),
    "random/empty-range": call("ops.randint", 3, 3, (2,)),
    "cast/out-of-range": call("ops.cast", tensor([nan, inf, -1.5, 3e9]), DType("uint32")),
    "cast/no-dtype": call("Tensor.to", Tensor("float32", [2], [1, 2], order=[0], step=2)),
    "arithmetic/power-overflows": call(
        "Tensor.__pow__", tensor([3, 40, 0], "int32"), tensor([5, 9, -1], "int32")
    ),
    "arithmetic/number-is-float32": call("Tensor.__eq__", TENTH, 0.1),
    "arithmetic/equal-to-list": call("Tensor.__eq__", TENS, [10, 20, 30]),
    "arithmetic/times-list": call("Tensor.__mul__", TENS, [1, 2, 3]),
    "arithmetic/number-first-in-eq": call("ops.eq", 10, TENS),
    "arithmetic/number-first-in-mint": call("mint.mul", 2, tensor(3, "int8")),
    "arithmetic/number-over-bfloat16": call("ops.div", 1, tensor([2], "bfloat16")),
    "arithmetic/minimum-of-eight-axes": call("ops.minimum", ramp(*[1] * 8), ramp(2)),
    "arithmetic/less-promotes": call("Tensor.__lt__", BYTES, 300),
    "arithmetic/greater-wraps": call("Tensor.__gt__", BYTES, 259),
    "arithmetic/bytes-times-int32-scalar": call("Tensor.__mul__", BYTES, tensor(2, "int32")),
    "arithmetic/bytes-times-int64-scalar": call("Tensor.__mul__", BYTES, tensor(2, "int64")),
    "arithmetic/bytes-times-int64": call("Tensor.__mul__", BYTES, indices([2, 7])),
    "reduction/mean-in-float32": call("ops.mean", tensor([2**24 + 1], "int32")),
    "reduction/sum-as-int32": call("ops.sum", indices([2**30] * 3), dtype=DType("int32")),
    "reduction/sum-as-bool": call("ops.sum", tensor([1, -1]), dtype=DType("bool")),
    "reduction/sum-as-uint64": call("ops.sum", indices([-4, 10]), dtype=DType("uint64")),
    "reduction/max-of-empty-over-list": call("Tensor.max", ramp(2, 0), [0]),
    "large/sum-in-float64": call("ops.sum", indices([2**53, 1, 1])),
    "large/sum-overflows": call("ops.sum", indices([2**62] * 3)),
    "large/mean-overflows": close(call("ops.mean", tensor([2.0**127] * 2))),
    "large/quotient-in-float64": call("Tensor.__floordiv__", indices([2**53 + 1]), 1),
    "large/remainder-in-float64": call("Tensor.__mod__", indices([2**53 + 1, 2**62]), indices([2, 10])),
    "large/float-remainder": call("Tensor.__mod__", tensor([2.0**100]), 3),
    "large/int-past-int64": call("Tensor.__add__", ramp(1), 2**63),
    "large/int-past-int64-as-factor": call("Tensor.mul", ramp(1), 2**63),
    "large/int-past-int64-over-tensor": call("Tensor.__rtruediv__", ramp(1), 2**63),
    "spill/update": call("ops.tensor_scatter_update", ramp(3, 2), indices([[0, 3]]), tensor([9])),
    "spill/update-past-end": call("ops.tensor_scatter_update", ramp(3, 2), indices([[2, 2]]), tensor([9])),
    "spill/update-negative": call("ops.tensor_scatter_update", ramp(3, 2), indices([[1, -1]]), tensor([9])),
    "spill/assignment": call("Tensor.__setitem__", ramp(3, 2), (slice(0, 2), indices([2])), 9.0),
    "half/cast-rounds-twice": call("Tensor.half", tensor([PAST_A_TIE], "float64")),
    "half/literal-rounds-twice": call("Tensor", [PAST_A_TIE], DType("float16")),
}
