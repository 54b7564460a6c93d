"""How the oracle talks to MindSpore. Its wheel is built against NumPy 1, hence that pin."""

from __future__ import annotations

import re
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import mindspore
import mindspore.dataset
import psutil

from oracle.adapter import BaseAdapter
from oracle.calls import Arguments

SPARE_BYTES = 128 << 20


class Adapter(BaseAdapter):
    root = mindspore
    version = mindspore.__version__
    tensor_type = mindspore.Tensor
    namespaces = ("nn", "ops", "mint", "mint.nn", "mint.nn.functional", "dataset", "dataset.Dataset")

    def __init__(self) -> None:
        # Kernels otherwise run behind Python's back, and one call's error surfaces in a later call.
        mindspore.runtime.launch_blocking()
        # The first kernel takes a memory pool and starts threads, which `bounded_memory` would refuse.
        mindspore.ops.ones(2) + 1

    def make(self, array: Any, dtype: str) -> Any:
        return mindspore.Tensor(array, self.dtype(dtype))

    def read(self, value: Any) -> tuple[Any, str] | None:
        if not isinstance(value, mindspore.Tensor):
            return None
        return self.read_array(value), str(value.dtype).lower()

    def read_array(self, tensor: Any) -> Any:
        return (tensor.float() if tensor.dtype == mindspore.bfloat16 else tensor).asnumpy().copy()

    def permute(self, tensor: Any, axes: list[int]) -> Any:
        # MindSpore also treats a contiguous view apart, which a recording could not describe.
        view = tensor.permute(axes)
        return mindspore.Tensor(self.read_array(view), view.dtype) if view.is_contiguous() else view

    def shares_memory(self, result: Any, argument: Any) -> bool | None:
        if not all(isinstance(value, mindspore.Tensor) for value in (result, argument)):
            return None
        return bool(result.untyped_storage().data_ptr() == argument.untyped_storage().data_ptr())

    def begin_program(self, text: str) -> None:
        # Cached kernels keep a scatter's strides and `reduce`, a negative pad, and a product's dtype.
        if re.search(r"\.scatter\b|[pP]ad(?!ded)|\*|\b_*r?mul_*\b", text):
            mindspore.common.api._pynative_executor.clear_res()

    def invoke(self, name: str, init: Arguments | None, given: Arguments) -> Any:
        self.begin_program(name)
        if name == "Tensor.__getitem__":
            with bounded_memory():
                return super().invoke(name, init, given)
        if name == "Tensor.from_numpy":
            return mindspore.Tensor.from_numpy(*given.args)
        if name.startswith("dataset.Dataset."):
            return first_batch(name.rpartition(".")[2], *given.args, **given.kwargs)
        return super().invoke(name, init, given)


@contextmanager
def bounded_memory() -> Iterator[None]:
    """One kind of backward slice lists positions until memory runs out."""
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + SPARE_BYTES, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def first_batch(method: str, samples: list[Any], /, *args: Any, **kwargs: Any) -> Any:
    """Runs a real pipeline. A sample is a dict by column name, a tuple of columns, or one column."""
    named = isinstance(samples[0], dict)
    rows = [tuple(sample.values()) if named else sample for sample in samples]
    count = len(rows[0]) if isinstance(rows[0], tuple) else 1
    names = list(samples[0]) if named else [f"column_{place}" for place in range(count)]
    source = mindspore.dataset.GeneratorDataset(rows, names, shuffle=False)
    batches = getattr(source, method)(*args, **kwargs)
    iterate = batches.create_dict_iterator if named else batches.create_tuple_iterator
    return next(iter(iterate(num_epochs=1)), None)
