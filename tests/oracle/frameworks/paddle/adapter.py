"""How the oracle talks to PaddlePaddle."""

from __future__ import annotations

import signal
from typing import Any

import paddle

from oracle.adapter import BaseAdapter
from oracle.calls import Arguments
from oracle.frameworks.paddle.unsigned import WIDE_UNSIGNED

MOST_CPU_SECONDS = 3

# Paddle's own handler can hang on a corrupted heap, where the worker should die at once.
paddle.disable_signal_handler()


class Adapter(BaseAdapter):
    root = paddle
    version = paddle.__version__
    tensor_type = paddle.Tensor
    namespaces = ("nn", "nn.functional", "nn.utils", "io")

    def make(self, array: Any, dtype: str) -> Any:
        if dtype in WIDE_UNSIGNED:
            # Only a cast leads to these: no array does, and no name.
            return paddle.to_tensor(array.astype("int64")).astype(self.dtype(dtype))
        return paddle.to_tensor(array).astype(dtype)

    def read(self, value: Any) -> tuple[Any, str] | None:
        if not isinstance(value, paddle.Tensor):
            return None
        readable = value.astype("float32") if value.dtype == paddle.bfloat16 else value
        # Printed, paddle.uint16 calls itself bfloat16.
        return readable.numpy(), value.dtype.name.lower()

    def invoke(self, name: str, init: Arguments | None, given: Arguments) -> Any:
        # An integer to a negative power never returns; the timer's signal ends the worker.
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
        return super().invoke(name, init, given)

    def shares_memory(self, result: Any, argument: Any) -> bool | None:
        if isinstance(result, paddle.Tensor) and isinstance(argument, paddle.Tensor):
            return bool(result._is_shared_buffer_with(argument))
        return None
