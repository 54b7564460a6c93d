"""Shapes, data, axes, faults, and the ways to pass arguments."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oracle.calls import DIGITS, DTYPES, FLOATS, LARGEST, UNSIGNED, Arguments, Call, Comparison, Tensor

# An argument that is left to its default.
OMIT: Any = object()

LARGEST_SHAPE = 36
GENERIC_FAULT_WEIGHT = 0.1
LARGE_OPERAND_SHARE = 0.2


@dataclass
class Keyword:
    """An argument that can only be passed by name."""

    value: Any


class Draw(random.Random):
    """The source of one call. A generator makes a valid call, except where `fault()` says."""

    def __new__(cls, *_: Any) -> Draw:
        # Before Python 3.11, Random.__new__ takes the arguments of __init__ for a seed.
        return super().__new__(cls)

    def __init__(self, name: str, seed: int, comparison: Comparison, fault_place: int = -1) -> None:
        super().__init__(seed)
        self.name = name
        self.comparison = comparison
        self.fault_place = fault_place
        self.fault_weights: list[float] = []
        # Set by a generator that cannot rule out a second fault: the class is then not judged.
        self.many_faults = False
        # Set by a generator whose result must also have the framework's strides.
        self.checks_layout = False
        self.large_share = 0.0

    def allow_large(self) -> None:
        """For arithmetic: in some calls, many of the numbers drawn from here on are `large`."""
        if self.chance(LARGE_OPERAND_SHARE):
            self.large_share = self.pick(0.25, 0.5, 0.9)

    def fault(self, weight: float = 1) -> bool:
        """True at no more than one place in a call."""
        self.fault_weights.append(weight)
        return len(self.fault_weights) - 1 == self.fault_place

    def chance(self, probability: float = 0.5) -> bool:
        return self.random() < probability

    def pick(self, *options: Any) -> Any:
        return self.choice(options)

    def optional(self, value: Any, probability: float = 0.5) -> Any:
        return value if self.chance(probability) else OMIT

    def sequence(self, items: Sequence[Any]) -> Any:
        return tuple(items) if self.chance() else list(items)

    def permutation(self, count: int) -> list[int]:
        return self.sample(range(count), count)

    def dtype(self, among: Sequence[str] = DTYPES) -> str:
        """float32 and int64 most often, as in real programs."""
        usual = {"float32": 6, "int64": 2}
        return self.choices(among, [usual.get(name, 1) for name in among])[0]

    def shape(self, low_rank: int = 0, high_rank: int = 4, empty: float = 0.06) -> list[int]:
        """`empty` is the chance that one size is 0."""
        ranks = range(low_rank, high_rank + 1)
        [rank] = self.choices(ranks, [1 if rank else 0.4 for rank in ranks])
        shape = [self.pick(1, 1, 2, 2, 3, 3, 4, 5) for _ in range(rank)]
        while math.prod(shape) > LARGEST_SHAPE:
            shape[shape.index(max(shape))] -= 1
        if shape and self.chance(empty):
            shape[self.randrange(rank)] = 0
        return shape

    def numbers(self, count: int, dtype: str, special: bool = True) -> list[Any]:
        """Small, with negatives and ties; with `special`, sometimes NaN and infinities."""
        if dtype == "bool":
            return [self.chance() for _ in range(count)]
        low, high = self.pick((-9, 9), (-9, 9), (-2, 2), (-20, -1), (-40, 40))
        if dtype in UNSIGNED:
            low, high = 0, high - low
        numbers: list[Any] = [self.randint(low, high) for _ in range(count)]
        if dtype in FLOATS:
            scale = self.pick(1, 1, 2, 4)
            numbers = [number / scale for number in numbers]
        if self.large_share:
            numbers = [self.large(dtype) if self.chance(self.large_share) else small for small in numbers]
        if dtype in FLOATS and special and count and self.chance(0.15):
            for _ in range(self.randint(1, 1 + count // 3)):
                numbers[self.randrange(count)] = self.pick(math.nan, math.nan, math.inf, -math.inf)
        return numbers

    def scalar(self, dtype: str, special: bool = True) -> Any:
        """A Python bool, int or float."""
        return self.numbers(1, dtype, special)[0]

    def tensor(
        self, shape: Sequence[int] | None = None, dtype: str = "float32", special: bool = True
    ) -> Tensor:
        shape = self.shape() if shape is None else shape
        return self.laid_out(dtype, shape, self.numbers(math.prod(shape), dtype, special))

    def to_cast(self, shape: Sequence[int] | None, dtype: str) -> Tensor:
        """As `tensor`, but sometimes with numbers at and past the ends of the narrower dtypes."""
        x = self.tensor(shape, dtype)
        if x.data and dtype != "bool" and self.chance(0.25):
            for _ in range(self.randint(1, 3)):
                x.data[self.randrange(len(x.data))] = self.extreme(dtype)
        return x

    def extreme(self, dtype: str) -> Any:
        """A number near a power of two, that `dtype` holds exactly."""
        power = self.pick(7, 8, 11, 15, 16, 24, 31, 32, 40, 63, 64, 100)
        number = self.pick(1, 1, -1) * (2**power + self.pick(-1, 0, 0, 1, 77, 2**power // 2))
        if dtype not in FLOATS:
            limits = np.iinfo(dtype)
            return max(limits.min, min(number, limits.max))
        if dtype == "float16":
            number = max(-65504, min(number, 65504))
        fraction, exponent = math.frexp(number + self.pick(0, 0.5))
        return math.ldexp(int(math.ldexp(fraction, DIGITS[dtype])), exponent - DIGITS[dtype])

    def large(self, dtype: str) -> Any:
        """At or near an end of `dtype`, or of a narrower one, or where it starts to skip integers."""
        if self.chance(0.4):
            return self.extreme(dtype)
        if dtype in FLOATS:
            top, skips = LARGEST[dtype], 2.0 ** DIGITS[dtype]
            return self.pick(1, 1, -1) * self.pick(top, top, top / 2, top / skips, skips - 1, skips + 2)
        low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
        return self.pick(low, low, low + 1, high, high, high - 1, high // 2 + 1, math.isqrt(high) + 1)

    def laid_out(self, dtype: str, shape: Sequence[int], data: list[Any]) -> Tensor:
        """A tensor of the given data, sometimes not contiguous."""
        result = Tensor(dtype, list(shape), data)
        if len(data) > 1 and self.chance(0.2):
            result.order, result.step = self.permutation(len(shape)), self.pick(1, 1, 2)
        return result

    def axis(self, rank: int) -> int:
        """Negative or not; out of range as a fault. A 0-d tensor gets 0 or -1."""
        rank = max(rank, 1)
        axis = self.randrange(-rank, rank)
        return (rank if axis >= 0 else -rank - 1) if self.fault() else axis

    def axes(self, rank: int, least: int = 0) -> list[int]:
        """Distinct axes; as a fault, one is repeated or out of range."""
        chosen = self.sample(range(rank), self.randint(min(least, rank), rank))
        axes = [axis - rank if self.chance(0.3) else axis for axis in chosen]
        if self.fault():
            axes.append(self.pick(rank + 1, -rank - 2, *chosen[:1]))
        return axes

    def arguments(self, /, *positional: Any, **named: Any) -> Arguments:
        """`named` is in the signature's order, and its first few go by position.

        As a fault, an unknown keyword is added, or the first of `named` is left out or given twice.
        """
        result = Arguments([value for value in positional if value is not OMIT])
        by_position = self.pick(len(named), self.randint(0, len(named)), min(1, len(named)))
        first = next(iter(named), "")
        if named and self.fault(GENERIC_FAULT_WEIGHT):
            named[first] = OMIT
        for place, (name, given) in enumerate(named.items()):
            value = given.value if isinstance(given, Keyword) else given
            if value is OMIT or isinstance(given, Keyword):
                by_position = min(by_position, place)
            if place < by_position:
                result.args.append(value)
            elif value is not OMIT:
                result.kwargs[name] = value
        if named and not self.name.endswith("__"):
            if by_position and self.fault(GENERIC_FAULT_WEIGHT / 2):
                result.kwargs[first] = named[first]
            if self.fault(GENERIC_FAULT_WEIGHT):
                result.kwargs["unheard_of"] = 1
        return result

    def call(self, /, *positional: Any, **named: Any) -> Call:
        """Passes the arguments as `arguments` does. A method's receiver must be in `positional`."""
        return self.finish(self.arguments(*positional, **named))

    def method_or_function(self, receiver_name: str, receiver: Any, /, **named: Any) -> Call:
        """For a generator that serves both "Tensor.f" and the function "f"."""
        if self.name.startswith("Tensor."):
            return self.call(receiver, **named)
        return self.call(**{receiver_name: receiver}, **named)

    def layer(self, init: Arguments, /, *inputs: Any, **named: Any) -> Call:
        given = {name: value for name, value in named.items() if value is not OMIT}
        return self.finish(Arguments(list(inputs), given), init)

    def finish(self, given: Arguments, init: Arguments | None = None) -> Call:
        """The call with exactly these arguments."""
        return Call(self.name, given, init, self.comparison, self.many_faults, self.checks_layout)
