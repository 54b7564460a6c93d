"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from dataclasses import replace
from math import inf, nan

from oracle.calls import PAST_A_TIE, DType, arguments, call, close, layer, ramp, tensor
from oracle.frameworks.torch.cases import IMAGES, NEGATIVES, SPARSE, W, X, indices, line, zeros

MAX_POOL = "nn.functional.max_pool1d"
AVERAGE_POOL = "nn.functional.avg_pool1d"
COLLATE = "io.dataloader.collate.default_collate_fn"
GET, SET = "Tensor.__getitem__", "Tensor.__setitem__"
TRANSPOSED = replace(ramp(2, 3), order=[1, 0])
SEVEN_AXES = ramp(2, 1, 1, 1, 1, 1, 2)
UNSIGNED = tensor([[1, 2], [3, 4]], "uint32")
PAIRS, TRIPLES = indices([[0, 1]] * 3), indices([[0, 1, 2]] * 3)

CASES = {
    "founding-1/plain": layer("nn.MaxPool1D", arguments(3, stride=1), ramp(1, 2, 4)),
    "founding-1/ceil-10": layer("nn.MaxPool1D", arguments(3, 2, ceil_mode=True), ramp(1, 1, 10)),
    "founding-1/ceil-9": layer("nn.MaxPool1D", arguments(3, 2, ceil_mode=True), ramp(1, 1, 9)),
    "founding-1/padding": layer("nn.MaxPool1D", arguments(4, 2, padding=1), ramp(1, 1, 10)),
    "founding-1/padding-negatives": layer("nn.MaxPool1D", arguments(4, 2, padding=1), NEGATIVES),
    "founding-2/part-of-src": call("scatter", zeros(5, 5), 1, PAIRS, ramp(3, 3)),
    "founding-2/all-of-src": call("scatter", zeros(5, 5), 1, TRIPLES, ramp(3, 3)),
    "founding-2/method": call("Tensor.scatter", zeros(5, 5), 1, PAIRS, ramp(3, 3)),
    "founding-2/put-along-axis": call("put_along_axis", zeros(5, 5), PAIRS, ramp(3, 3), 1),
    "founding-2/no-broadcast": call("put_along_axis", zeros(5, 5), PAIRS, ramp(3, 3), 1, broadcast=False),
    "founding-3/ragged-batch": call(COLLATE, IMAGES),
    "founding-3/batch-of-one": call(COLLATE, IMAGES[:1]),
    "founding-3/pad-to-largest": call("nn.functional.pad", IMAGES[0], (0, 1, 0, 1)),
    "founding-3/cut-padding": call("Tensor.__getitem__", IMAGES[1], (..., slice(2), slice(3))),
    "founding-3/no-batching": call("io.dataloader.collate.default_convert_fn", (IMAGES[0], 1)),
    "founding-4/einsum": close(call("einsum", "bkhw,bckhw->bchw", W, X)),
    "founding-4/operands-in-a-list": call("einsum", "bkhw,bckhw->bchw", [W, X]),
    "founding-4/without-einsum-product": call("Tensor.__mul__", ramp(1, 1, 2, 2, 2), X),
    "founding-4/without-einsum-sum": close(call("Tensor.sum", X, 2)),
    "founding-5/all": call("squeeze", SPARSE),
    "founding-5/dim-0": call("squeeze", SPARSE, 0),
    "founding-5/dim-1": call("squeeze", SPARSE, 1),
    "founding-5/in-place": call("Tensor.squeeze_", SPARSE),
    "founding-5/out": call("squeeze", SPARSE, out=ramp(2, 2, 2)),
    "max-pool/shifted-windows": call(MAX_POOL, ramp(1, 1, 6), 3, 2, padding=1),
    "max-pool/same": call(MAX_POOL, ramp(1, 1, 6), 3, 2, "SAME"),
    "max-pool/mask-drops-same": call(MAX_POOL, ramp(1, 1, 6), 3, 2, "SAME", return_mask=True),
    "max-pool/default-stride": layer("nn.MaxPool1D", arguments(3), ramp(1, 1, 10)),
    "max-pool/last-ceil-window": call(MAX_POOL, ramp(1, 1, 5), 2, 2, 1, ceil_mode=True, return_mask=True),
    "max-pool/nan": call(MAX_POOL, line(1, nan, 2, 3), 2),
    "max-pool/nan-first": call(MAX_POOL, line(nan, 1, 2, 3), 2),
    "max-pool/nan-with-mask": call(MAX_POOL, line(1, nan, 2, 3), 2, return_mask=True),
    "max-pool/wide-padding": call(MAX_POOL, ramp(1, 1, 3), 2, 2, 3),
    "max-pool/kernel-larger-than-input": call(MAX_POOL, ramp(1, 1, 3), 4, 2),
    "max-pool/unbatched": call(MAX_POOL, ramp(1, 4), 2),
    "average-pool/padding-counts": close(call(AVERAGE_POOL, line(3, 6, 9, 12), 3, 1, 1)),
    "average-pool/last-ceil-window": close(call(AVERAGE_POOL, ramp(1, 1, 5), 2, 2, 1, ceil_mode=True)),
    "average-pool/divisor": close(
        call("nn.functional.avg_pool2d", ramp(1, 1, 2, 2), 2, 1, 1, divisor_override=2)
    ),
    "average-pool/adaptive": close(call("nn.functional.adaptive_avg_pool1d", ramp(1, 1, 5), 3)),
    "gather/negative-index": call("take_along_axis", ramp(3), indices([-1]), 0),
    "gather/past-the-end": call("take_along_axis", ramp(3), indices([3]), 0),
    "gather/elements": call("gather", ramp(2, 3), 0, indices([[1, 0, 1]])),
    "gather/slices": call("gather", ramp(2, 3), indices([1, 0, 1])),
    "scatter/past-the-end": call("scatter", ramp(3), 0, indices([3]), 9),
    "scatter/one-cell": call("put_along_axis", zeros(2, 3), indices([[0]]), 9.0, 0),
    "scatter/one-cell-no-broadcast": call(
        "put_along_axis", zeros(2, 3), indices([[0]]), 9.0, 0, broadcast=False
    ),
    "scatter/repeated-index": call("scatter", ramp(3), indices([1, 1]), tensor([7, 8]), overwrite=False),
    "scatter/rows": call("scatter", zeros(2, 3), indices([1]), ramp(1, 3)),
    "scatter/add-elements": close(call("scatter_add", zeros(2, 3), 0, indices([[1, 0, 1]]), ramp(1, 3))),
    "subscript/masked-fill": call(
        "Tensor.__setitem__", ramp(2, 2), (slice(None), tensor([1, 0], "bool")), 0.0
    ),
    **{
        f"subscript/masked-fill-of-strided-{name}": call(
            "Tensor.__setitem__",
            replace(ramp(3, 2, 4), order=[0, 2, 1]),
            (tensor([1, 0, 1], "bool"), part),
            0.0,
        )
        for name, part in {"row": 1, "slice": slice(1)}.items()
    },
    "subscript/strided-columns": call(
        "Tensor.__getitem__", replace(ramp(3, 3), order=[1, 0]), (slice(None), [0, 2])
    ),
    "subscript/none-before-array": call("Tensor.__getitem__", ramp(2, 3), (None, [0, 0])),
    "subscript/empty-array": call("Tensor.__getitem__", ramp(2, 3), (slice(None), [])),
    "einsum/early-repeat": call("einsum", "iij->j", ramp(2, 2, 3)),
    "power/integer-overflow": call("Tensor.__pow__", tensor([50, -50], "int32"), tensor([13, 13], "int32")),
    "power/number-overflow": call("Tensor.__pow__", tensor([50, -50], "int32"), 13),
    "reshape/in-place-needs-a-copy": call("Tensor.reshape_", replace(ramp(2, 3), order=[1, 0]), [6]),
    "power/minus-infinity": close(call("Tensor.__pow__", tensor([-inf] * 9), 3)),
    "max-unpool/lowest-size": call(
        "nn.functional.max_unpool1d", line(5), indices([[[0]]]), 2, output_size=[1, 1, -(2**63)]
    ),
    "max-unpool/size-one": call(
        "nn.functional.max_unpool1d", line(5), indices([[[0]]]), 3, 3, 1, output_size=[1]
    ),
    "scatter/empty-axis": call("put_along_axis", tensor([]), indices([-1, 0]), 9.0, 0, broadcast=False),
    "scatter/empty-axis-negative": call("put_along_axis", tensor([]), indices([-1]), 9.0, 0, broadcast=False),
    "einsum/empty-mixed-dtypes": call("einsum", "i,i,i->", tensor([]), tensor([], "float64"), tensor([])),
    "sqrt/infinity": close(call("sqrt", tensor([inf] * 9))),
    "transpose/no-tensor": call("transpose", dim0=0, dim1=1),
    "index-put/only-scalars": call("index_put", ramp(2, 2), (indices(0), indices(1)), tensor(9)),
    "squeeze/size-two": call("squeeze", ramp(2, 1), 0),
    "squeeze/no-axes": call("squeeze", ramp(2, 1), ()),
    "squeeze/batch-of-one": call("squeeze", ramp(1, 3, 1, 1)),
    "unsqueeze/in-turn": call("unsqueeze", ramp(2, 3), [1, 0]),
    "einsum/dropped-ellipsis": close(call("einsum", "...i->i", ramp(2, 3))),
    "einsum/broadcast": close(call("einsum", "ij,jk", ramp(2, 1), ramp(3, 2))),
    "einsum/repeated-output": call("einsum", "i->ii", ramp(2)),
    "einsum/capitals": close(call("einsum", "iI->i", ramp(2, 2))),
    "stack/mixed-dtypes": call("stack", [indices([1, 2]), ramp(2)]),
    "pad/full-list": call("nn.functional.pad", ramp(2, 2), [1, 0, 0, 0]),
    "subscript/uint8-index": call(GET, ramp(3), tensor([1, 0], "uint8")),
    "subscript/uint8-scalar": call(GET, ramp(3), tensor(1, "uint8")),
    "subscript/empty-uint8-index": call(GET, ramp(3), tensor([], "uint8")),
    "subscript/seven-axes": call(GET, SEVEN_AXES, 0),
    "subscript/seven-axes-whole": call(GET, SEVEN_AXES, slice(0, 5)),
    "subscript/seven-axes-write": call(SET, SEVEN_AXES, ..., 7),
    "subscript/nine-axes-by-none": call(GET, SEVEN_AXES, (None, None)),
    "subscript/too-many-slices": call(GET, ramp(2), (slice(None), slice(None))),
    "subscript/arrays-disagree": call(GET, ramp(3, 3), ([0, 1], [0, 1, 2])),
    "subscript/arrays-disagree-write": call(SET, ramp(3, 3), ([0, 1], [0, 1, 2]), 7),
    "subscript/mask-beside-array": call(GET, ramp(2, 2, 2), (tensor([[0, 1], [0, 0]], "bool"), [1])),
    "subscript/mask-apart-from-array": call(
        GET, ramp(1, 2, 3, 2), (tensor([[0, 1]], "bool"), slice(None), [1])
    ),
    "subscript/write-false": call(SET, ramp(2), False, ramp(5)),
    "subscript/strided-write": call(SET, TRANSPOSED, [0], 7),
    "subscript/strided-masked-fill": call(SET, TRANSPOSED, (slice(None), [True, False, True]), 7),
    "scatter/index-too-wide": call("put_along_axis", zeros(3, 2), indices([[0, 0, 0]]), ramp(1, 3), 0),
    "scatter/row-too-long": call("scatter", zeros(3, 2), indices(1), ramp(3)),
    "scatter/empty-other-dtype": call("put_along_axis", tensor([]), indices([0]), 1, 0),
    "index-put/empty": call("index_put", tensor([]), [indices([0])], tensor([1, 2], "float64")),
    "gather/index-without-columns": call("gather", ramp(3, 2), tensor([], "int64", [2, 0])),
    "gather/sample-nothing": call("index_sample", ramp(2, 2), tensor([], "int16", [2, 0])),
    "squeeze/in-place-drops-stride": call("Tensor.squeeze_", replace(ramp(1, 2, 3), order=[1, 0, 2]), 1),
    "reshape/ten-axes": call("reshape", ramp(1), [1] * 10),
    "expand/nine-axes": call("expand", ramp(1), [1] * 9),
    "argmax/seven-axes": call("argmax", SEVEN_AXES, 0),
    "pad/seven-axes": call("nn.functional.pad", SEVEN_AXES, [0, 1]),
    "pad/negative-size-without-cells": call("nn.functional.pad", ramp(1, 1, 2, 2), [-1, -1, -2, -2]),
    "pad/value-is-a-float": call("nn.functional.pad", tensor([1], "int32"), [1, 0], value=2**40),
    "stack/rows-of-a-tensor": call("hstack", ramp(2, 3)),
    "einsum/repeat-before-short-ellipsis": call("einsum", "...k,bb...", ramp(2, 3), ramp(2, 2)),
    "einsum/empty-unknown-output": call("einsum", "i->z", tensor([])),
    "einsum/digit-among-three": call("einsum", "i,i,i->1", ramp(2), ramp(2), ramp(2)),
    "einsum/order-picks-dtype": call(
        "einsum", "i,i,i,i", tensor([]), tensor([], "float64"), *[tensor([])] * 2
    ),
    "matmul/integers-round": call("matmul", indices([2**24 + 1]), indices([1])),
    "matmul/integers-broadcast": call("matmul", indices([[[1]], [[2]]]), indices([[[[3]]], [[[4]]]])),
    "dot/empty-fits-any": call("dot", tensor([]), ramp(2)),
    "tensordot/empty-summed-first": call("tensordot", tensor([], "int32"), tensor([1], "float64"), 1),
    "power/zero-to-negative": call("pow", indices([0, 2]), indices([-1, -1])),
    "power/bool-exponent": call("Tensor.__pow__", tensor([3], "bfloat16"), True),
    "divide/bool-by-bool": call("Tensor.__truediv__", tensor([1, 0], "bool"), True),
    "divide/bool-by-zero-unchecked": call("divide", tensor([1], "bool"), tensor([[0]], "bool")),
    "remainder/by-zero-unchecked": call("remainder", indices(3), indices([0, 1])),
    "full-like/infinity": call("full_like", indices([1]), inf),
    "full-like/value-is-a-float": call("full_like", indices([1]), 2**53 + 1),
    "full-like/range-in-float32": call("full_like", tensor([1], "int32"), 2**31),
    "full-like/too-large": call("full_like", tensor([1], "float16"), 1e6),
    "cast/own-dtype-by-name": call("Tensor.to", ramp(2), "float32"),
    "cast/own-dtype": call("Tensor.to", ramp(2), DType("float32")),
    "pad-sequence/time-first": call("nn.utils.rnn.pad_sequence", [indices([1, 2]), indices([3])]),
    "unsigned/cast-to": call("Tensor.astype", indices([-1, 2]), DType("uint32")),
    "unsigned/cast-from": call("Tensor.float", UNSIGNED),
    "unsigned/name": call("Tensor.astype", ramp(2), "uint32"),
    "unsigned/array": call("to_tensor", replace(UNSIGNED, numpy=True)),
    "unsigned/array-converted": call("to_tensor", replace(UNSIGNED, numpy=True), "int64"),
    "unsigned/python-int": call("to_tensor", [2**63]),
    "unsigned/uint16-name-is-bfloat16": call("Tensor.astype", ramp(2), "uint16"),
    "unsigned/uint16-name-in-sum": call("sum", ramp(2), dtype="uint16"),
    "unsigned/uint16-array-is-bits": call("to_tensor", replace(tensor([16256, 49152], "uint16"), numpy=True)),
    "unsigned/no-sum": call("Tensor.__add__", UNSIGNED, UNSIGNED),
    "unsigned/no-quotient": call("Tensor.__truediv__", UNSIGNED, 2),
    "unsigned/no-promotion": call("add", UNSIGNED, tensor(1.0)),
    "unsigned/no-slice": call(GET, UNSIGNED, 0),
    "unsigned/no-reshape": call("reshape", UNSIGNED, [4]),
    "unsigned/own-shape": call("reshape", UNSIGNED, [2, 2]),
    "unsigned/as-shape": call("reshape", ramp(2), tensor([2, 1], "uint32")),
    "unsigned/transpose-copies": call("Tensor.T", UNSIGNED),
    "unsigned/transpose-overwrites-input": call("transpose_", UNSIGNED, [1, 0]),
    "unsigned/write-is-lost": call(SET, UNSIGNED, [0], 5),
    "spill/read": call(GET, ramp(3, 2), (indices([0, 2]), indices([3, -4]))),
    "spill/write": call(SET, ramp(3, 2), (0, indices([3])), 9.0),
    "spill/index-put": call("index_put", ramp(3, 2), [indices([0]), indices([3])], tensor([9]), True),
    "spill/unpool": call("nn.functional.max_unpool1d", ramp(1, 2, 1), indices([[[0], [-1]]]), 2),
    "large/mean-of-integers": call("mean", indices([2**24 + 1] * 2)),
    "large/mean-overflows": close(call("mean", tensor([2.0**127] * 2))),
    "large/half-sum-in-float32": call("sum", tensor([2.0**24, 1], "bfloat16"), dtype="float64"),
    "large/int-through-float64": call("Tensor.__add__", indices([0]), 2**53 + 1),
    "large/exponent-through-float32": call("Tensor.__pow__", indices([-1]), 2**31 + 1),
    "large/int-past-int64": call("Tensor.__eq__", indices([0]), 2**63),
    "large/lowest-over-minus-one": call("Tensor.__floordiv__", tensor([-(2**31)], "int32"), -1),
    "large/lowest-over-two": call("Tensor.__floordiv__", tensor([-(2**31)], "int32"), 2),
    "pad/widths-must-be-int32": call("nn.functional.pad", ramp(1, 1, 2), indices([1, 1])),
    "einsum/order-recalls-a-product": call(
        "einsum", "k,hj,hk,hk->", tensor([1, 2, 3], "float64"), ramp(3, 0), ramp(3, 3), ramp(3, 3)
    ),
    "half/cast-rounds-twice": call("Tensor.half", tensor([PAST_A_TIE], "float64")),
    "half/literal-rounds-once": call("to_tensor", [PAST_A_TIE], "float16"),
}
