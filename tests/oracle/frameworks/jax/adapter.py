"""How the oracle talks to JAX, in its default 32-bit mode."""

from __future__ import annotations

import functools
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax._src.interpreters import mlir

from oracle.adapter import BaseAdapter
from oracle.calls import Arguments

# Nearly every call compiles something new, and JAX would keep gigabytes of it.
CALLS_BETWEEN_CLEARINGS = 2000
# Making a context for each compilation would take a sixth of the time.
mlir.make_ir_context = functools.cache(mlir.make_ir_context)


def with_dimension_numbers(name: str, given: Arguments) -> Arguments:
    """They are drawn, and recorded, as a plain tuple of their five fields."""
    named = jax.lax.GatherDimensionNumbers if "gather" in name else jax.lax.ScatterDimensionNumbers

    def convert(value: Any) -> Any:
        is_numbers = isinstance(value, tuple) and value and isinstance(value[0], tuple)
        return named(*value) if is_numbers else value

    keywords = {key: convert(value) for key, value in given.kwargs.items()}
    return Arguments([convert(value) for value in given.args], keywords)


class Adapter(BaseAdapter):
    root = jax
    version = jax.__version__
    tensor_type = type(jax.device_put(0))
    namespaces = ("numpy", "lax", "nn", "random")
    calls = 0

    def make(self, array: Any, dtype: str) -> Any:
        """A 64-bit array is narrowed, as any is on its way into JAX."""
        return jax.device_put(array.astype(self.dtype(dtype)))

    def read(self, value: Any) -> tuple[Any, str] | None:
        if not isinstance(value, jax.Array):
            return None
        array = np.asarray(value)
        return array.astype("float32") if value.dtype == jnp.bfloat16 else array, value.dtype.name

    def permute(self, tensor: Any, axes: list[int]) -> Any:
        # JAX has no strides, and NumPy spares a compilation.
        return jax.device_put(np.asarray(tensor).transpose(axes))

    def is_weak(self, result: Any) -> bool:
        return bool(result.weak_type)

    def dtype(self, name: str) -> Any:
        return getattr(jnp, name)

    def dtype_name(self, value: Any) -> str | None:
        return value.name if isinstance(value, np.dtype) else None

    def invoke(self, name: str, init: Arguments | None, given: Arguments) -> Any:
        self.calls += 1
        if self.calls % CALLS_BETWEEN_CLEARINGS == 0:
            jax.clear_caches()
        owner, _, method = name.rpartition(".")
        if owner == "Tensor.at":
            array, index, *rest = given.args
            return getattr(array.at[index], method)(*rest, **given.kwargs)
        if name.startswith(("lax.gather", "lax.scatter")):
            given = with_dimension_numbers(name, given)
        result = super().invoke(name, init, given)
        # opscope holds a typed key as its two words.
        return jax.random.key_data(result) if name == "random.key" else result
