"""Rules that the specification states in prose, and that neither the checker nor a kernel enforces."""

from __future__ import annotations

import re

from oracle.frameworks.onnx.node import Node

WORDS = {
    "auto_pad": ("NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"),
    "reduction": ("none", "add", "mul", "max", "min"),
    "mode": ("constant", "reflect", "edge", "wrap"),
}


def broken_equation_rule(node: Node) -> str | None:
    """The checker crashes on some of these."""
    equation = node.attributes["equation"].replace(" ", "")
    inputs, arrow, output = equation.partition("->")
    ranks = {x.ndim - len(term) + 3 for term, x in zip(inputs.split(","), node.inputs) if "..." in term}
    if "." in equation.replace("...", ""):
        return "dots may only form an ellipsis"
    if not re.fullmatch(r"[a-zA-Z.,]*(->[a-zA-Z.]*)?", equation):
        return "a label must be a letter"
    if len(ranks) > 1:
        return "every ellipsis must stand for the same number of axes"
    if not set(output) <= {".", *inputs}:
        return "every output label must be in an input"
    # ONNX Runtime refuses this itself, but is not asked about empty operands.
    if arrow and "..." not in output and any(ranks) and any(x.size == 0 for x in node.inputs):
        return "an explicit output must keep the ellipsis"
    return None


def broken_rule(node: Node) -> str | None:
    attributes = node.attributes
    for name, words in WORDS.items():
        if attributes.get(name, words[0]) not in words:
            return f"{name} must be one of {words}"
    if "pads" in attributes and attributes.get("auto_pad", "NOTSET") != "NOTSET":
        return "pads cannot be used together with auto_pad"
    if node.name == "Einsum":
        return broken_equation_rule(node)
    if node.name == "GatherND":
        batch = attributes.get("batch_dims", 0)
        if node.inputs[0].shape[:batch] != node.inputs[1].shape[:batch]:
            return "the batch axes must be equal"
        # The kernel checks no index into empty data.
        sizes = node.inputs[0].shape[batch:]
        rows = node.inputs[1].reshape(-1, node.inputs[1].shape[-1]) if node.inputs[0].size == 0 else []
        if any(not -size <= index < size for row in rows for index, size in zip(row, sizes)):
            return "every index must lie in [-s, s-1]"
    # ONNX Runtime refuses this itself, but is not asked about empty operands.
    if node.name == "Mod" and node.inputs[0].dtype.kind not in "iu" and not attributes.get("fmod"):
        return "fmod must be 1 for floats"
    if node.name.startswith("Global") and node.inputs[0].ndim < 3:
        return "the input must have a batch, channels and spatial axes"
    if node.name in ("ArgMax", "ArgMin") and node.inputs[0].ndim == 0:
        return "the axis must lie in [-r, r-1]"
    return None
