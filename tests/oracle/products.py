"""The cells of a product that have more than one right answer, since no order of sums is promised.

The framework itself finds them, by answering the same call on other float32 operands. With ones
for operands it counts each cell's terms, with their signs it counts positive less negative terms,
and so on. The answers go into the result's `also`; docs/oracle.md states the rules.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from oracle.calls import FLOATS, HALVES, LARGEST, Call, DType, Tensor, map_leaves
from oracle.encoding import encode_number

TOLERANCES = json.loads(Path(__file__).with_name("tolerances.json").read_text(encoding="utf-8"))

Line = dict[str, Any]
# The cells of the call's answer when each number of its operands is changed by the function.
Ask = Callable[[Callable[[float], float]], Any]


def is_product(call: Call) -> bool:
    return re.search(r"einsum|matmul|dot|mm$", call.name.lower()) is not None


def tensors_of(line: Line) -> list[Line]:
    found = [line.get("result"), *line.get("gradients", [])]
    return [item for item in found if isinstance(item, dict) and item.get("tensor") in FLOATS]


def cells_of(line: Line) -> Any:
    return np.array([float(number) for tensor in tensors_of(line) for number in tensor["data"]])


def numbers_in(call: Call) -> list[float]:
    numbers: list[float] = []
    map_leaves(call.arguments, lambda leaf: numbers.extend(leaf.data) if isinstance(leaf, Tensor) else None)
    return numbers


def in_float32(call: Call, change: Callable[[float], float]) -> Call:
    def changed(leaf: Any) -> Any:
        if isinstance(leaf, Tensor):
            return replace(leaf, dtype="float32", data=[change(float(number)) for number in leaf.data])
        if isinstance(leaf, DType) or (isinstance(leaf, str) and leaf in HALVES):
            return DType("float32")
        return change(leaf) if isinstance(leaf, float) else leaf

    return replace(call, arguments=map_leaves(call.arguments, changed))


def other_infinities(ask: Ask, cells: Any) -> dict[int, list[float]]:
    """inf * (2 - 1) is infinite, and inf * 2 - inf * 1 is NaN. inf times an empty sum is NaN, or 0."""

    def sign(number: float) -> float:
        return float(np.sign(number))

    terms = ask(lambda _: 1.0)
    infinite = terms - ask(lambda number: float(math.isfinite(number)))
    # NaN where a NaN is among the factors, which then leaves no choice.
    balance = ask(sign) - ask(lambda number: sign(number) * math.isfinite(number))
    return {
        **{
            cell: [math.nan, math.inf, -math.inf] for cell in np.flatnonzero(abs(balance) < infinite).tolist()
        },
        **{cell: [0.0] for cell in np.flatnonzero((terms == 0) & np.isnan(cells)).tolist()},
    }


def without_rounding(ask: Ask, cells: Any, dtype: str) -> dict[int, list[float]]:
    """The float32 answer, where partial results in 16 bits can account for the difference."""
    wide = ask(float)
    if dtype == "float16":
        wide = wide.astype("float16").astype("float64")
    if np.array_equal(wide, cells, equal_nan=True):
        return {}
    explained = abs(cells - wide) <= TOLERANCES[dtype] * (1 + ask(abs))
    if dtype == "float16" and not np.isfinite([wide, cells]).all():
        largest_partial = ask(lambda number: max(abs(number), 1) if math.isfinite(number) else 1)
        explained |= (largest_partial > LARGEST["float16"]) & ~np.isfinite(wide + cells)
    return {cell: [wide[cell]] for cell in np.flatnonzero(explained & (wide != cells)).tolist()}


def add_other_orders(call: Call, line: Line, run: Callable[[Call], Line]) -> None:
    tensors, cells = tensors_of(line), cells_of(line)
    if not cells.size:
        return

    def ask(change: Callable[[float], float]) -> Any:
        answer = cells_of(run(in_float32(call, change)))[: cells.size]
        # A framework that refuses the question gets no allowance.
        return answer if answer.size == cells.size else np.full(cells.size, math.nan)

    found = []
    if tensors[0]["tensor"] in HALVES:
        found.append(without_rounding(ask, cells, tensors[0]["tensor"]))
    # Only these can sum before they multiply.
    if re.search("einsum|tensordot", call.name.lower()) and not np.isfinite(numbers_in(call)).all():
        found.append(other_infinities(ask, cells))
    places = [(tensor, str(cell)) for tensor in tensors for cell in range(len(tensor["data"]))]
    for others in found:
        for cell, values in others.items():
            tensor, key = places[cell]
            listed = tensor.setdefault("also", {}).setdefault(key, [])
            listed.extend(encode_number(float(value)) for value in values)
