"""The cells of a sum or mean of large floats that depend on the order of the additions.

The framework says which terms each cell has, by answering the same call on one-hot operands. Where its own
answer is not that of adding from left to right, but some order could give it, the left-to-right answer goes
into the result's `also`. docs/oracle.md states the rule.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from oracle.calls import DIGITS, HALVES, LARGEST, Call, Tensor, map_leaves
from oracle.encoding import encode_number
from oracle.products import TOLERANCES, Line, cells_of, in_float32, tensors_of

# No order of adding numbers up to this takes a sum outside its tolerance.
SMALL = 100


def summand_of(call: Call) -> Any:
    """A tensor, or nested lists. The axes come after it."""
    return next(iter([*call.arguments.args, *call.arguments.kwargs.values()]), None)


def terms_of(call: Call) -> list[Any]:
    leaves: list[Any] = []
    map_leaves(
        summand_of(call), lambda leaf: leaves.extend(leaf.data if isinstance(leaf, Tensor) else [leaf])
    )
    return [leaf for leaf in leaves if isinstance(leaf, (int, float))]


def is_large_sum(call: Call) -> bool:
    is_sum = re.search(r"(^|[._]|reduce)(sum|mean)$", call.name.lower()) is not None
    return is_sum and any(SMALL < abs(term) < math.inf for term in terms_of(call))


def one_hot(call: Call, place: int) -> Call:
    summand = summand_of(call)
    bits = (int(other == place) for other in range(len(terms_of(call))))

    def change(leaf: Any) -> Any:
        if isinstance(leaf, Tensor):
            return replace(leaf, data=[next(bits) for _ in leaf.data])
        return type(leaf)(next(bits))

    changed, given = map_leaves(summand, change), call.arguments
    args = [changed if value is summand else value for value in given.args]
    kwargs = {key: changed if value is summand else value for key, value in given.kwargs.items()}
    return replace(call, arguments=replace(given, args=args, kwargs=kwargs))


def rounded(number: float, dtype: str) -> float:
    if not math.isfinite(number) or dtype == "float64":
        return number
    fraction, exponent = math.frexp(number)
    result = round(math.ldexp(fraction, DIGITS[dtype])) * 2.0 ** (exponent - DIGITS[dtype])
    return result if abs(result) <= LARGEST[dtype] else math.copysign(math.inf, result)


def some_order_gives(cell: float, terms: list[float], divisor: int, dtype: str) -> bool:
    """Each addition is off by at most half a unit in the last place of the terms' absolute sum."""
    finite = [Fraction(term) for term in terms if math.isfinite(term)]
    error = sum(map(abs, finite)) * Fraction(len(terms), 2 ** DIGITS[dtype])
    if math.isfinite(cell):
        return len(finite) == len(terms) and abs(Fraction(cell) * divisor - sum(finite)) <= error

    def reaches(end: float) -> bool:
        return end in terms or sum(abs(t) for t in finite if (t > 0) == (end > 0)) + error > LARGEST[dtype]

    if math.isnan(cell):
        return reaches(math.inf) and reaches(-math.inf)
    return reaches(cell) and -cell not in terms


def left_to_right(cell: float, terms: list[float], is_mean: bool, dtype: str) -> list[float]:
    """What agrees besides `cell`. Two terms have one order, and a NaN leaves no choice."""
    divisor = len(terms) if is_mean else 1
    if len(terms) < 3 or any(map(math.isnan, terms)) or not some_order_gives(cell, terms, divisor, dtype):
        return []
    *_, total = accumulate(terms)
    # A mean's sum may overflow the dtype before it is divided. Whether it does is for the engine to know.
    answers = [rounded(total / divisor, dtype), rounded(rounded(total, dtype) / divisor, dtype)]
    tolerance = TOLERANCES[dtype] / 2
    # So near the end of the dtype, the order decides whether the sum overflows at all.
    is_at_end = math.isclose(abs(total), LARGEST[dtype], rel_tol=len(terms) / 2 ** DIGITS[dtype])
    if is_at_end and any(math.isfinite(answer) != math.isfinite(cell) for answer in answers):
        return answers
    if np.isclose(answers, cell, tolerance, tolerance, equal_nan=True).any():
        return []
    return answers[: 1 if math.isfinite(answers[1]) or not is_mean else 2]


def terms_by_cell(call: Call, count: int, dtype: str, run: Callable[[Call], Line]) -> list[list[float]]:
    terms = [rounded(float(term), dtype) for term in terms_of(call)]
    weights = [cells_of(run(one_hot(call, place))) for place in range(len(terms))]
    # A framework that refuses the question gets no allowance.
    if any(weight.size != count for weight in weights):
        return []
    return [[term for term, weight in zip(terms, weights) if weight[place]] for place in range(count)]


def add_left_to_right(call: Call, line: Line, run: Callable[[Call], Line]) -> None:
    cells = cells_of(line).tolist()
    if not cells:
        return
    [result] = tensors_of(line)
    dtype = result["tensor"]
    for place, own in enumerate(terms_by_cell(call, len(cells), dtype, run)):
        if others := left_to_right(rounded(cells[place], dtype), own, "mean" in call.name.lower(), dtype):
            result.setdefault("also", {})[str(place)] = [encode_number(other) for other in others]


def add_cast_left_to_right(call: Call, line: Line, run: Callable[[Call], Line]) -> None:
    """An integer or a float64 shows every rounding of float32, so no difference is too small to list."""
    result = line["result"]

    def cast(number: float) -> Any:
        if result["tensor"] in HALVES:
            return encode_number(rounded(rounded(number, "float32"), result["tensor"]))
        return encode_number(np.array(number, "float32").astype(result["tensor"]).item())

    narrow = in_float32(call, lambda number: rounded(number, "float32"))
    narrow.arguments = map_leaves(narrow.arguments, lambda leaf: "float32" if leaf == "float64" else leaf)
    cells = cells_of(run(narrow)).tolist()
    for place, own in enumerate(terms_by_cell(narrow, len(cells), "float32", run)):
        cell, divisor = rounded(cells[place], "float32"), len(own) if "mean" in call.name else 1
        # A 16-bit float is recorded in the fewest digits.
        recorded = cast(float(result["data"][place])) if result["tensor"] in HALVES else result["data"][place]
        if len(own) < 3 or cast(cell) != recorded or any(map(math.isnan, own)):
            continue
        *_, total = accumulate(own)
        other = cast(rounded(total, "float32") / divisor)
        if other != cast(cell) and some_order_gives(cell, own, divisor, "float32"):
            result.setdefault("also", {})[str(place)] = [other]
