"""Where ONNX Runtime departs from the specification, and how the oracle gets an answer all the same."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from oracle.frameworks.onnx.node import Node

POOLS = ("MaxPool", "AveragePool")
INEXACT_FOR_LARGE_INTEGERS = ("Max", "Min", "ReduceMax", "ReduceMin", "ArgMax", "ArgMin", "Relu", "Mod")


def with_explicit_pads(node: Node) -> Node:
    """Applies the specification's formula, where the runtime's own differs from it."""
    mode, strides = node.attributes.get("auto_pad", "NOTSET"), node.per_axis("strides")
    totals = [
        0 if mode == "VALID" else (math.ceil(size / stride) - 1) * stride + span - size
        for size, stride, span in zip(node.inputs[0].shape[2:], strides, node.spans())
    ]
    is_plain = max(node.per_axis("dilations")) == 1 and min(totals) >= 0
    if mode == "NOTSET" or (is_plain and not node.attributes.get("ceil_mode")):
        return node
    smaller = [max(total, 0) // 2 for total in totals]
    larger = [max(total, 0) - half for total, half in zip(totals, smaller)]
    pads = larger + smaller if mode == "SAME_LOWER" else smaller + larger
    return replace(node, attributes={**node.attributes, "auto_pad": "NOTSET", "ceil_mode": 0, "pads": pads})


def without_ceil_mode(node: Node) -> Node:
    """The reference evaluator shifts an average's windows if the last one overhangs. Padding can say that."""
    x, strides = node.inputs[0], node.per_axis("strides")
    before, after = np.reshape(node.attributes.get("pads", [0] * 2 * len(strides)), (2, -1))
    ends = x.shape[2:] + before
    last_starts = -(-(ends + after - node.spans()) // strides) * strides
    last_starts -= (last_starts >= ends) * strides
    reach = np.maximum(last_starts + node.spans() - ends, 0)
    if node.attributes.get("count_include_pad"):
        after = np.minimum(after, reach)
        x = np.pad(x, [(0, 0), (0, 0), *zip(before, after)])
        before, reach = 0 * before, reach - after
    changed = {"ceil_mode": 0, "count_include_pad": 0, "pads": [*before.tolist(), *reach.tolist()]}
    return Node(node.name, [x], {**node.attributes, **changed})


def padded_axes(node: Node) -> list[tuple[int, int, int]]:
    """Each axis with its two widths."""
    axes = range(node.inputs[0].ndim) if node.input(3) is None else node.input(3)
    return list(zip(axes, *node.inputs[1].reshape(2, -1)))


def pads_past_input(node: Node) -> bool:
    """The runtime refuses to reflect twice, and reads stray memory to wrap twice."""
    spare = {"reflect": 1, "wrap": 0}.get(node.attributes.get("mode", ""))
    widths = [
        (node.inputs[0].shape[axis] + min(before, 0) + min(after, 0), max(before, after))
        for axis, before, after in padded_axes(node)
    ]
    if spare is None or any(kept < 0 for kept, _ in widths):
        return False
    return any(width > max(kept - spare, 0) for kept, width in widths)


def cropped_first(node: Node) -> Node:
    """The reference evaluator takes no negative pads."""
    x = node.inputs[0]
    for axis, before, after in padded_axes(node):
        if x.shape[axis] + min(before, 0) + min(after, 0) < 0:
            raise ValueError("a pad cannot remove more than the axis has")
        x = x.take(np.arange(max(-before, 0), x.shape[axis] + min(after, 0)), axis)
    return node.with_input(0, x).with_input(1, np.maximum(node.inputs[1], 0))


def holds_large_integers(node: Node) -> bool:
    """The runtime misorders such int64, takes fmod in float64, and lacks most unsigned kernels."""
    return any(x is not None and x.dtype.kind in "iu" and (abs(x / 1) >= 2**31).any() for x in node.inputs)


def power_is_inexact(node: Node) -> bool:
    """The runtime raises integers to a power in float64."""
    base, exponent = node.inputs
    overflows = base.dtype.kind == "i" and (abs((base / 1) ** exponent.astype("float64")) >= 2**31).any()
    return bool(overflows or holds_large_integers(node))


def without_negative_exponents(node: Node) -> Node:
    """The reference evaluator refuses them. Cut to an integer, only 1 and -1 have an inverse."""
    base, exponent = node.inputs
    base = np.where((exponent < 0) & (abs(base) != 1), np.zeros_like(base), base)
    # In uint64 every exponent fits, and a product wraps around as it does in any narrower integer.
    exponent = np.where(exponent < 0, 2 - exponent % 2, exponent)
    return Node("Pow", [base.astype("uint64"), exponent.astype("uint64")], {})


def restated(node: Node) -> Node:
    """A node that means the same by the specification, and that one implementation gets right."""
    x, second = node.input(0), node.input(1)
    if node.name in POOLS:
        node = with_explicit_pads(node)
        shifts = node.name == "AveragePool" and node.attributes.get("ceil_mode") and needs_reference(node)
        return without_ceil_mode(node) if shifts else node
    if node.name.startswith("Global") and (x.dtype == "float64" or 0 in x.shape[2:] or holds_lowest(x)):
        return Node("ReduceMax" if "Max" in node.name else "ReduceMean", [x, np.arange(2, x.ndim)], {})
    if node.name == "Pow" and power_is_inexact(node) and {x.dtype.kind, second.dtype.kind} <= {"i", "u"}:
        return without_negative_exponents(node)
    if node.name == "Squeeze" and second is not None and second.size == 0:
        return Node("Identity", [x], {})
    if node.name == "Pad" and needs_reference(node) and second.min() < 0:
        return cropped_first(node)
    if node.name.startswith("Reduce") and needs_reference(node):
        node = node.with_input(0, x.astype("uint8")) if x.dtype == bool else node
        return node if second is None else node.with_input(1, np.unique(second % x.ndim))
    return node


def runtime_misplaces_windows(node: Node) -> bool:
    """It refuses pads as long as the kernel, and rounds towards zero where no window fits."""
    kernel, strides = node.per_axis("kernel_shape"), node.per_axis("strides")
    pads = np.reshape(node.attributes.get("pads", [0] * 2 * len(kernel)), (2, -1))
    rooms = node.inputs[0].shape[2:] + pads.sum(0) - node.spans()
    is_same = node.attributes.get("auto_pad", "").startswith("SAME")
    rounds = (
        not is_same and not node.attributes.get("ceil_mode") and ((rooms < 0) & (rooms % strides > 0)).any()
    )
    return bool(rounds or (pads >= kernel).any())


def needs_reference(node: Node) -> bool:
    if node.name in POOLS:
        return runtime_misplaces_windows(node)
    if (
        node.name == "Einsum"
        and "->" not in (equation := node.attributes["equation"])
        and equation != equation.lower()
    ):
        return True
    if node.name == "Pad":
        return pads_past_input(node) or (node.inputs[0].size == 0 and node.attributes.get("mode") == "wrap")
    if node.name == "Pow":
        return node.inputs[0].dtype == "uint64" or power_is_inexact(node)
    if node.name in INEXACT_FOR_LARGE_INTEGERS and holds_large_integers(node):
        # Only the runtime refuses to divide by zero.
        return node.name != "Mod" or bool(node.inputs[1].all())
    if node.name in ("MatMul", "Einsum", "Mod", "Div"):
        return any(x.size == 0 for x in node.inputs)
    return node.name.startswith(("Reduce", "Arg")) and node.inputs[0].size == 0


def is_beyond_both(node: Node) -> bool:
    """The runtime has no average in float64, and the reference evaluator takes NaN for padding."""
    x = node.inputs[0]
    return bool(x.dtype == "float64" or (needs_reference(node) and np.isnan(x).any()))


def average_by_weights(node: Node, run: Callable[[Node], Any]) -> Any:
    """One-hot inputs show which cells are in each window, and what their sum is divided by."""
    x = node.inputs[0]
    cells = math.prod(x.shape[2:])
    [weights] = run(node.with_input(0, np.eye(cells, dtype="float32").reshape(cells, 1, *x.shape[2:])))
    values = x.astype("float64").reshape(*x.shape[:2], cells, *[1] * (x.ndim - 2))
    sums = np.where(weights[:, 0] > 0, values, 0).sum(2)
    return [sums / np.round(1 / weights[:, 0].max(0).astype("float64"))]


def unsigned_mean(node: Node, run: Callable[[Node], Any]) -> Any:
    """The runtime has no kernel, and the reference evaluator divides in float64."""
    x = node.inputs[0]
    [sums] = run(replace(node, name="ReduceSum"))
    return [sums.astype(x.dtype) // (x.size // sums.size)]


def holds_lowest(x: Any) -> bool:
    """The runtime's MaxPool starts from the lowest finite value, so no cell that low can win."""
    return bool((x == (np.iinfo(x.dtype).min if x.dtype.kind in "iu" else -np.inf)).any())
