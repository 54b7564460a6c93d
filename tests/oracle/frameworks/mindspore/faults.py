"""MindSpore's `generates`, which knows that some kinds of input are faults of their own."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from oracle import generators
from oracle.answer import map_leaves
from oracle.calls import DTYPES, Call, Tensor
from oracle.draw import Draw

NUMPY_DTYPES = tuple(name for name in DTYPES if name != "bfloat16")
# Many kernels lack these, and many refuse an empty tensor.
RARE_DTYPES = ("bool", "bfloat16", "uint16", "uint32", "uint64")


def count_faults(draw: Draw, call: Call) -> int:
    leaves: list[Any] = []
    map_leaves(call.arguments, leaves.append)
    tensors = [leaf for leaf in leaves if isinstance(leaf, Tensor)]
    planted = int(0 <= draw.fault_place < len(draw.fault_weights))
    planted += any(isinstance(leaf, int) and leaf >= 2**63 for leaf in leaves)
    return planted + any(x.dtype in RARE_DTYPES for x in tensors) + any(0 in x.shape for x in tensors)


def generates(*names: str, **options: Any) -> Callable[[generators.Generator], generators.Generator]:
    def register(generator: generators.Generator) -> generators.Generator:
        @functools.wraps(generator)
        def judged(draw: Draw) -> Call:
            call = generator(draw)
            call.many_faults |= count_faults(draw, call) > 1
            return call

        generators.generates(*names, **options)(judged)
        return generator

    return register
