"""What JAX's generators share."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import ml_dtypes
import numpy as np

from oracle.calls import Call, DType, Tensor, map_leaves
from oracle.draw import Draw


def with_bfloat16(draw: Draw, call: Call) -> Call:
    """Turns some of the float16 in a call into the half type that NumPy lacks."""
    share = draw.pick(0, 1, 1, 0.5)

    def change(value: Any) -> Any:
        if isinstance(value, Tensor) and value.dtype == "float16" and draw.chance(share):
            rounded = np.array(value.data, "float32").astype(ml_dtypes.bfloat16).astype("float64")
            return replace(value, dtype="bfloat16", data=rounded.tolist())
        return DType("bfloat16") if value == DType("float16") and draw.chance(share) else value

    return replace(call, arguments=map_leaves(call.arguments, change))
