"""Runs one call in the real framework and writes down what happened."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from oracle.adapter import BaseAdapter
from oracle.calls import Call, DType, Member, Tensor, map_leaves
from oracle.encoding import encode, encode_call, encode_tensor
from oracle.products import add_other_orders, is_product
from oracle.sums import add_cast_left_to_right, add_left_to_right, is_large_sum


def own_copy(value: Any) -> Any:
    return replace(value) if isinstance(value, Tensor) else value


class Trial:
    def __init__(self, adapter: BaseAdapter) -> None:
        self.adapter = adapter
        self.inputs: dict[int, Any] = {}
        self.before: dict[int, Any] = {}
        self.outputs: list[Any] = []

    def answer(self, call: Call) -> dict[str, Any]:
        line = self.run(call)
        answered_by = self.adapter.answered_by
        if "result" in line and (is_product(call) or is_large_sum(call)):
            add_for_sum = add_cast_left_to_right if call.sums_in_float32 else add_left_to_right
            add = add_other_orders if is_product(call) else add_for_sum
            add(call, line, lambda other: Trial(self.adapter).run(other))
        return {**line, "by": answered_by} if answered_by else line

    def run(self, call: Call) -> dict[str, Any]:
        # A tensor given twice becomes two tensors, as it does in the replayers.
        call = replace(call, arguments=map_leaves(call.arguments, own_copy))
        init, given = map_leaves([call.init, call.arguments], self.build)
        try:
            # Some frameworks compute lazily, and raise only when the result is read.
            result = encode(self.adapter.invoke(call.name, init, given), self.encode_output)
        except Exception as error:  # any exception is the framework's answer
            refusal = {"error": type(error).__name__, "message": str(error).strip()[:600]}
            return {**encode_call(call, encode_tensor), **refusal}
        line = {**encode_call(call, self.encode_input), "result": result}
        if call.checks_layout and self.outputs:
            line["resultStrides"] = self.adapter.strides(self.outputs[0])
        gradients = self.adapter.gradients(call.name, given)
        return {**line, "gradients": encode(gradients, self.snapshot)} if gradients else line

    def build(self, value: Any) -> Any:
        if isinstance(value, Tensor):
            built = self.inputs[id(value)] = self.build_tensor(value)
            self.before[id(value)] = self.snapshot(built)
            return built
        if isinstance(value, DType):
            return self.adapter.dtype(value.name)
        if isinstance(value, Member):
            return self.adapter.resolve(value.name)
        return value

    def build_tensor(self, spec: Tensor) -> Any:
        array = np.array(spec.data, "float32" if spec.dtype == "bfloat16" else spec.dtype)
        array = array.reshape(spec.shape)
        if spec.order is None:
            return array if spec.numpy else self.adapter.make(array, spec.dtype)
        stored = array.transpose(spec.order).repeat(spec.step, axis=-1).copy()
        axes = [spec.order.index(axis) for axis in range(spec.rank)]
        if spec.numpy:
            return stored[..., :: spec.step].transpose(axes)
        made = self.adapter.make(stored, spec.dtype)
        return self.adapter.permute(made[..., :: spec.step] if spec.step > 1 else made, axes)

    def snapshot(self, value: Any) -> dict[str, Any] | None:
        found = self.adapter.read(value)
        if found is None and isinstance(value, (np.ndarray, np.generic)):
            found = value, value.dtype.name
        if found is None:
            return None
        array, dtype = np.asarray(found[0]), found[1]
        data = array.ravel().tolist()
        if array.dtype.kind == "f" and array.itemsize < np.dtype("float64").itemsize:
            # The shortest digits that give the same float32 keep the fixtures small.
            data = [float(str(np.float32(number))) for number in data]
        return encode_tensor(Tensor(dtype, list(array.shape), data))

    def encode_output(self, value: Any) -> Any:
        snapshot = self.snapshot(value)
        if snapshot is None:
            dtype = self.adapter.dtype_name(value)
            return {"dtype": dtype} if dtype else {"object": type(value).__name__}
        if snapshot["data"]:
            self.outputs.append(value)
        return {**snapshot, "weak": True} if self.adapter.is_weak(value) else snapshot

    def encode_input(self, spec: Tensor) -> dict[str, Any]:
        encoded, built = encode_tensor(spec), self.inputs[id(spec)]
        after = self.snapshot(built)
        if after != self.before[id(spec)]:
            encoded["after"] = after
        if spec.data:
            shared = [self.adapter.shares_memory(output, built) for output in self.outputs]
            if shared and None not in shared:
                encoded["shared"] = any(shared)
        return encoded
