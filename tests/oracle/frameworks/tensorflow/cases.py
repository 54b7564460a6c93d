"""Written-out calls: the founding cases, and the traps that porters meet."""

from __future__ import annotations

from math import inf, nan

from oracle.calls import PAST_A_TIE, Tensor, arguments, call, close, layer, ramp, tensor


def line(*values: float) -> Tensor:
    return tensor(values, shape=[1, len(values), 1])


PADDED_BATCH = "data.Dataset.padded_batch"
ONE_EACH_SIDE = [[0, 0], [1, 1], [0, 0]]
IMAGES = [ramp(3, 2, 3), ramp(3, 3, 4)]
ZEROS = tensor([[0] * 5] * 5)
W, X = ramp(1, 2, 2, 2), ramp(1, 2, 2, 2, 2)
SPARSE = ramp(2, 1, 2, 1, 2)
CORNER = [[[row, column] for column in range(3)] for row in range(3)]

CASES = {
    "founding-1/plain": layer(
        "keras.layers.MaxPooling1D", arguments(3, 1, data_format="channels_first"), ramp(1, 2, 4)
    ),
    "founding-1/same-10": call("nn.max_pool1d", ramp(1, 10, 1), 3, 2, "SAME"),
    "founding-1/same-9": call("nn.max_pool1d", ramp(1, 9, 1), 3, 2, "SAME"),
    "founding-1/padding": call("nn.max_pool1d", ramp(1, 10, 1), 4, 2, ONE_EACH_SIDE),
    "founding-1/padding-negatives": call("nn.max_pool1d", line(*range(-1, -11, -1)), 4, 2, ONE_EACH_SIDE),
    "founding-2/part-of-src": call(
        "tensor_scatter_nd_update", ZEROS, [row[:2] for row in CORNER], ramp(3, 3)
    ),
    "founding-2/all-of-src": call("tensor_scatter_nd_update", ZEROS, CORNER, ramp(3, 3)),
    "founding-3/ragged-batch": call("data.Dataset.batch", IMAGES, 2),
    "founding-3/batch-of-one": call("data.Dataset.batch", IMAGES[:1], 1),
    "founding-3/pad-to-largest": call(PADDED_BATCH, IMAGES, 2),
    "founding-3/cut-padding": call("Tensor.__getitem__", IMAGES[1], (..., slice(2), slice(3))),
    "founding-4/einsum": close(call("einsum", "bkhw,bckhw->bchw", W, X)),
    "founding-5/all": call("squeeze", SPARSE),
    "founding-5/dim-0": call("squeeze", SPARSE, 0),
    "founding-5/dim-1": call("squeeze", SPARSE, 1),
    "max-pool/shifted-windows": call("nn.max_pool1d", ramp(1, 6, 1), 3, 2, "SAME"),
    "max-pool/default-stride": layer("keras.layers.MaxPooling1D", arguments(3), ramp(1, 10, 1)),
    "max-pool/last-ceil-window": call("nn.max_pool1d", ramp(1, 5, 1), 2, 2, ONE_EACH_SIDE),
    "max-pool/nan": call("nn.max_pool1d", line(1, nan, 2, 3), 2, 2, "VALID"),
    "max-pool/channels-first": call("nn.max_pool1d", ramp(1, 1, 6), 3, 2, "VALID", "NCW"),
    "max-pool/large-window": call("nn.max_pool1d", ramp(1, 2, 1), 3, 1, "VALID"),
    "max-pool/same-3d-skips-cells": call("nn.max_pool3d", ramp(1, 1, 1, 6, 1), 1, 3, "SAME"),
    "max-pool/indices": call("nn.max_pool_with_argmax", ramp(2, 2, 2, 2), 2, 2, "VALID"),
    "average-pool/padding-counts": close(call("nn.avg_pool1d", line(3, 6, 9, 12), 3, 1, "SAME")),
    "average-pool/adaptive": close(
        layer("keras.layers.AdaptiveAveragePooling1D", arguments(3), ramp(1, 5, 1))
    ),
    "gather/negative-index": call("gather", ramp(3), [-1]),
    "gather/past-the-end": call("gather", ramp(3), [3]),
    "gather/slices": call("gather", ramp(2, 3), [[1, 0, 1]]),
    "gather/elements": call("gather", ramp(2, 3), [[1, 0], [2, 2]], batch_dims=1),
    "gather/list-in-brackets": call("Tensor.__getitem__", ramp(2, 3), [0, 1]),
    "scatter/past-the-end": call("tensor_scatter_nd_update", ramp(3), [[3]], [9]),
    "scatter/one-cell": call("tensor_scatter_nd_update", ramp(2, 3), [[0, 0]], [9]),
    "scatter/repeated-index": call("scatter_nd", [[1], [1]], tensor([7, 8]), [3]),
    "scatter/repeated-update": call("tensor_scatter_nd_update", ramp(3), [[1], [1]], [7, 8]),
    "squeeze/size-two": call("squeeze", ramp(2, 1), 0),
    "squeeze/no-axes": call("squeeze", ramp(2, 1), ()),
    "squeeze/batch-of-one": call("squeeze", ramp(1, 3, 1, 1)),
    "einsum/dropped-ellipsis": call("einsum", "...i->i", ramp(2, 3)),
    "einsum/broadcast": call("einsum", "ij,jk", ramp(2, 1), ramp(3, 2)),
    "einsum/repeated-output": call("einsum", "i->ii", ramp(2)),
    "einsum/diagonal-after-empty-label": call("einsum", "j,jj->", ramp(0), ramp(2, 2)),
    "einsum/capitals": close(call("einsum", "iI->i", ramp(2, 2))),
    "einsum/implicit-ellipses": call("einsum", "...ij,...jk", ramp(2, 2, 2), ramp(2, 2, 2)),
    "stack/mixed-dtypes": call("stack", [tensor([1, 2], "int64"), ramp(2)]),
    "pad-sequence/front": call("keras.utils.pad_sequences", [[1, 2], [3]]),
    "pad-sequence/nan": call("keras.utils.pad_sequences", [[nan], []]),
    "pad-sequence/infinity": call("keras.utils.pad_sequences", [[inf], []]),
    "pad-sequence/infinity-cut-off": call("keras.utils.pad_sequences", [[inf, 1.0]], 1),
    "gather/batch-is-reshaped": call("gather_nd", ramp(1, 2, 2), [[[0]], [[1]]], 2),
    "gather/batch-too-small": call("gather_nd", ramp(2, 2), [[0]], 1),
    "scatter/unknown-policy": call(
        "tensor_scatter_nd_add", ramp(2), tensor([], "int32", [0, 1]), tensor([]), "CLAMP"
    ),
    "unstack/into-nothing": call("unstack", ramp(2), 0, 5),
    "multiply/repeats-list": call("Tensor.__mul__", tensor(2, "int32"), [1.5]),
    "argmax/eight-axes": call("argmax", ramp(*[1] * 8)),
    "pad/seven-axes": call("pad", ramp(*[1] * 7), [[0, 1]] * 7),
    "pad/seven-axes-merged": call("pad", ramp(*[1] * 7), [[0, 0]] * 6 + [[0, 1]]),
    "max-pool/empty-across-channels": call(
        "nn.max_pool_with_argmax", tensor([], shape=[0, 2, 2, 2]), [1, 1, 1, 2], 1, "SAME"
    ),
    "pad-sequence/batch-first": call(PADDED_BATCH, [[1, 2], [3]], 2),
    "pad-sequence/small-target": call(PADDED_BATCH, [[1, 2], [3]], 2, [1]),
    "large/mean-overflows": close(call("reduce_mean", tensor([2.0**127] * 2))),
    "large/half-mean-overflows": close(call("reduce_mean", tensor([65504] * 2, "float16"))),
    "large/unsigned-mean": call("reduce_mean", tensor([2**63, 2], "uint64")),
    "large/tiny-quotient-is-zero": call("math.floordiv", tensor([-1]), tensor([2.0**127])),
    "half/cast-rounds-twice": call("cast", tensor([PAST_A_TIE], "float64"), "float16"),
    "half/literal-rounds-twice": call("constant", [PAST_A_TIE], "float16"),
    "half/array-rounds-once": call("constant", Tensor("float64", [1], [PAST_A_TIE], numpy=True), "float16"),
}
