"""The network as ONNX, from raw float32 rows to predictions. Text columns arrive one-hot encoded."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from glassnet.data.dataset import one_hot
from glassnet.data.encoding import Encoder
from glassnet.engine.activations import ActivationName
from glassnet.engine.layers import Layer
from glassnet.engine.layers.radial import Radial
from glassnet.export.predictions import input_schema
from glassnet.training.run import Run

OPSET, IR_VERSION = 17, 8  # old enough for every current runtime


class Graph:
    """Calling it adds a node and returns its output's name. Inputs that are not names become constants."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        output = output or f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, list(map(self._name, inputs)), [output], **attributes))
        return output

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = np.asarray(value)
        array = array.astype(np.int64 if array.dtype.kind == "i" else np.float32)
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return str(self.constants[-1].name)


# The activations that ONNX has no one operator for.
COMPOSED: dict[ActivationName, Callable[[Graph, str], str]] = {
    "step": lambda op, z: op("Cast", op("GreaterOrEqual", z, 0.0), to=TensorProto.FLOAT),
    "gaussian": lambda op, z: op("Exp", op("Neg", z)),
}


def onnx_model(run: Run) -> bytes:
    setup, op = run.state.setup, Graph()
    dataset, encoder, schema = setup.task.dataset, setup.task.encoder, input_schema(run.state)
    a = op("Where", op("IsNaN", "x"), one_hot(schema, np.full((1, len(schema)), np.nan)), "x")
    if encoder.features:
        a = op("Concat", *(_feature(op, a, name) for name in encoder.features), axis=1)
    a = z = op("Div", op("Sub", a, encoder.x_scaler.mean), encoder.x_scaler.spread)
    for plan, layer in zip(setup.plan, run.state.network.layers, strict=True):
        z = _sums(op, a, layer)
        operator = layer.activation.onnx
        a = op(operator, z) if operator else COMPOSED[plan.activation](op, z)
    op("Identity", a, output="outputs")
    op("Identity", _prediction(op, z, a, encoder), output="prediction")
    tensor, real = helper.make_tensor_value_info, TensorProto.FLOAT
    several = [encoder.target_count] if encoder.target_count > 1 else []
    answer = tensor("prediction", TensorProto.INT64 if dataset.classes else real, ["rows", *several])
    inputs, outputs = (
        [tensor("x", real, ["rows", len(dataset.columns)])],
        [answer, tensor("outputs", real, ["rows", encoder.outputs])],
    )
    graph = helper.make_graph(op.nodes, "glassnet", inputs, outputs, op.constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    metadata = {
        "columns": dataset.columns,
        "classes": dataset.classes,
        "targets": [target.name for target in dataset.targets],
        "units": {column.name: column.unit for column in (*schema, *dataset.targets) if column.unit},
    }
    helper.set_model_props(model, {name: json.dumps(value) for name, value in metadata.items()})
    return bytes(model.SerializeToString())


def _feature(op: Graph, x: str, name: str) -> str:
    first, *second = (op("Gather", x, [index], axis=1) for index in (0, 1) if f"x{index + 1}" in name)
    if name.startswith("sin"):
        return op("Sin", first)
    return op("Mul", first, *(second or [first])) if second or name.endswith("^2") else first


def _sums(op: Graph, x: str, layer: Layer) -> str:
    if not isinstance(layer, Radial):
        return op("Gemm", x, layer.w, layer.b[0])
    offsets = op("Sub", op("Unsqueeze", x, [2]), layer.w)
    return op("Div", op("ReduceSumSquare", offsets, axes=[1], keepdims=0), 2 * layer.b**2)


def _prediction(op: Graph, z: str, a: str, encoder: Encoder) -> str:
    if encoder.classes and encoder.outputs > 1:
        return op("ArgMax", z, axis=1, keepdims=0)
    values = op("Gather", a, 0, axis=1) if encoder.outputs == 1 else a
    if encoder.classes:
        return op("Cast", op("GreaterOrEqual", values, (1 + encoder.off) / 2), to=TensorProto.INT64)
    return op("Add", op("Mul", values, encoder.y_scaler.spread), encoder.y_scaler.mean)
