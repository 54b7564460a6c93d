"""How the oracle talks to TensorFlow, in eager mode."""

from __future__ import annotations

from typing import Any

import tensorflow as tf
from tensorflow.python import pywrap_tfe

from oracle.adapter import BaseAdapter
from oracle.calls import Arguments


class Adapter(BaseAdapter):
    root = tf
    version = tf.__version__
    tensor_type = type(tf.constant(0))
    namespaces = ("nn", "math", "linalg", "random", "keras", "keras.layers", "keras.utils", "data.Dataset")

    def make(self, array: Any, dtype: str) -> Any:
        return tf.cast(tf.constant(array), dtype)

    def read(self, value: Any) -> tuple[Any, str] | None:
        if not isinstance(value, tf.Tensor):
            return None
        readable = tf.cast(value, tf.float32) if value.dtype == tf.bfloat16 else value
        return readable.numpy(), value.dtype.name

    def dtype_name(self, value: Any) -> str | None:
        return value.name if isinstance(value, tf.DType) else None

    def invoke(self, name: str, init: Arguments | None, given: Arguments) -> Any:
        # A number that one call failed to convert is remembered, and the next call would accept it.
        pywrap_tfe.TFE_ClearScalarCache()
        owner, _, method = name.rpartition(".")
        if owner != "data.Dataset":
            return super().invoke(name, init, given)
        samples, *rest = given.args
        source = tf.data.Dataset.from_generator(lambda: iter(samples), output_signature=spec_of(samples[0]))
        return next(iter(getattr(source, method)(*rest, **given.kwargs)), None)


def spec_of(sample: Any) -> Any:
    """Dtypes and ranks without sizes, as in a pipeline of ragged samples."""
    if isinstance(sample, dict):
        return {key: spec_of(item) for key, item in sample.items()}
    if isinstance(sample, tuple):
        return tuple(map(spec_of, sample))
    tensor = tf.convert_to_tensor(sample)
    return tf.TensorSpec([None] * tensor.ndim, tensor.dtype)
