"""How the oracle gets the specification's answer for an ONNX node. docs/oracle.md explains the order."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import ml_dtypes
import numpy as np
import onnx

from oracle.adapter import BaseAdapter
from oracle.calls import Arguments
from oracle.frameworks.onnx.deviations import (
    average_by_weights,
    holds_large_integers,
    holds_lowest,
    is_beyond_both,
    needs_reference,
    restated,
    unsigned_mean,
)
from oracle.frameworks.onnx.implementations import (
    checked_dtypes,
    proto_of,
    run_in_reference,
    run_in_runtime,
    widened,
)
from oracle.frameworks.onnx.node import Node
from oracle.frameworks.onnx.specification import broken_rule

# Stands in for minus infinity. It is below every generated value.
FLOOR = np.float32(-1e30)


class Adapter(BaseAdapter):
    root = np
    version = onnx.__version__
    tensor_type = np.ndarray

    def make(self, array: Any, dtype: str) -> Any:
        return array.astype(ml_dtypes.bfloat16) if dtype == "bfloat16" else array

    def read(self, value: Any) -> tuple[Any, str] | None:
        if not isinstance(value, np.ndarray):
            return None
        return value.astype("float32") if value.dtype == ml_dtypes.bfloat16 else value, value.dtype.name

    def dtype(self, name: str) -> Any:
        return onnx.helper.np_dtype_to_tensor_dtype(np.dtype(name))

    def public_names(self, namespace: str) -> list[str]:
        names = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
        return [] if namespace else sorted(names)

    def invoke(self, name: str, init: Arguments | None, given: Arguments) -> Any:
        attributes = dict(given.kwargs)
        inputs = [value if value is None else value.copy() for value in given.args]
        node = Node(name, inputs, attributes, attributes.pop("outputs", 1))
        self.answered_by = "checker"
        onnx.checker.check_node(proto_of(node))
        if rule := broken_rule(node):
            self.answered_by = "specification"
            raise ValueError(rule)
        dtypes = checked_dtypes(node)
        results = [np.asarray(result).astype(dtype) for result, dtype in zip(self.run(node), dtypes)]
        return results[0] if node.outputs == 1 else results

    def stand_ins(self) -> dict[str, Any]:
        """The reference evaluator strays from the specification, so a source's nodes go through `invoke`."""

        def evaluator(node: onnx.NodeProto) -> SimpleNamespace:
            values = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
            attributes = {name: v.decode() if isinstance(v, bytes) else v for name, v in values.items()}

            def run(_: None, feeds: dict[str, Any]) -> Any:
                inputs = [np.asarray(feeds[name]) if name else None for name in node.input]
                given = Arguments(inputs, {**attributes, "outputs": len(node.output)})
                results = self.invoke(node.op_type, None, given)
                return [results] if len(node.output) == 1 else results

            return SimpleNamespace(run=run)

        return {"ReferenceEvaluator": evaluator}

    def run(self, original: Node) -> Any:
        node = restated(original)
        note = "" if node is original else ", restated"
        if node.name == "AveragePool" and is_beyond_both(node):
            results = average_by_weights(node, self.run)
            self.answered_by = f"{self.answered_by}, by weights"
            return results
        if node.name == "ReduceMean" and node.inputs[0].dtype.kind == "u" and holds_large_integers(node):
            results = unsigned_mean(node, self.run)
            self.answered_by = f"{self.answered_by}, restated"
            return results
        if not needs_reference(node):
            if node.name == "MaxPool" and holds_lowest(node.inputs[0]):
                self.answered_by = "onnxruntime, restated"
                values, *indices = run_in_runtime(
                    node.with_input(0, np.maximum(node.inputs[0].astype("float32"), FLOOR))
                )
                return [np.where(values == FLOOR, -np.inf, values), *indices]
            for attempt in (node, *(widened(node, integer) for integer in (None, "int64", "float64"))):
                self.answered_by = "onnxruntime" + note + ("" if attempt is node else ", widened")
                if results := run_in_runtime(attempt):
                    return results
        attempt = widened(node, None)
        self.answered_by = "reference" + note + ("" if attempt is node else ", widened")
        return run_in_reference(attempt)
