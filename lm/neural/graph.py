"""Writes BERT as an ONNX graph with 8-bit weights. `network` describes its inputs and output."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .checkpoint import Checkpoint, Floats
from .network import SPECIAL_TOKENS, VOCABULARY_KEY

_RUNTIME_OPERATORS = "com.microsoft"
_LARGEST_WEIGHT = 63  # processors without VNNI add two products in 16 bits, which 127 would overflow


class Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def bert(self, kept: list[int]) -> str:
        """`kept` are the ids of the tokens that the graph knows."""
        embeddings = self.checkpoint["bert.embeddings.word_embeddings.weight"][kept]
        norm = "bert.embeddings.LayerNorm"
        hidden = self.norm(self.embed(embeddings), norm)
        for number in range(self.checkpoint.layers):
            layer = f"bert.encoder.layer.{number}"
            attended = self.attention(self.without_outliers(hidden, norm), layer, norm)
            if number == self.checkpoint.layers - 1:  # nothing reads the other tokens any more
                attended, hidden = (self.node("Gather", rows, "asked", axis=1) for rows in (attended, hidden))
            norm = f"{layer}.attention.output.LayerNorm"
            hidden = self.norm(self.node("Add", hidden, self.dense(attended, f"{layer}.attention.output.dense")), norm)
            inner = self.gelu(self.dense(self.without_outliers(hidden, norm), f"{layer}.intermediate.dense", norm))
            norm = f"{layer}.output.LayerNorm"
            hidden = self.norm(self.node("Add", hidden, self.dense(inner, f"{layer}.output.dense")), norm)
        hidden = self.gelu(self.dense(hidden, "cls.predictions.transform.dense"))
        hidden = self.norm(hidden, "cls.predictions.transform.LayerNorm")
        return self.node("LogSoftmax", self.linear(hidden, embeddings, self.checkpoint["cls.predictions.bias"][kept]))

    def embed(self, embeddings: Floats) -> str:
        positions = self.checkpoint["bert.embeddings.position_embeddings.weight"]
        first_segment = self.checkpoint["bert.embeddings.token_type_embeddings.weight"][0]
        tokens = self.node("Cast", self.node("Gather", embeddings.astype(np.float16), "tokens"), to=TensorProto.FLOAT)
        return self.node("Add", tokens, self.node("Gather", positions + first_segment, "positions"))

    def attention(self, hidden: str, layer: str, norm: str) -> str:
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        weights = np.concatenate([self.checkpoint[f"{name}.weight"] for name in names])
        biases = np.concatenate([self.checkpoint[f"{name}.bias"] for name in names])
        joined = self.linear(hidden, weights * self.outliers(norm), biases)
        self.nodes.append(helper.make_node("Split", [joined], names, axis=-1))
        heads = self.checkpoint.heads
        return self.node("MultiHeadAttention", *names, "", "", "attention", num_heads=heads, domain=_RUNTIME_OPERATORS)

    def outliers(self, norm: str) -> Floats:
        """How much larger than usual a layer norm makes each channel."""
        sizes = np.hypot(self.checkpoint[f"{norm}.weight"], self.checkpoint[f"{norm}.bias"])
        return np.maximum(sizes / np.median(sizes), 1).astype(np.float32)

    def without_outliers(self, hidden: str, norm: str) -> str:
        """A few large channels would take all of the 8 bits, so their size moves into the next weights."""
        return self.node("Mul", hidden, 1 / self.outliers(norm))

    def dense(self, hidden: str, name: str, norm: str | None = None) -> str:
        """`norm` is the one whose outliers were taken out of the input, if any."""
        weights = self.checkpoint[f"{name}.weight"]
        return self.linear(hidden, weights * self.outliers(norm) if norm else weights, self.checkpoint[f"{name}.bias"])

    def linear(self, hidden: str, weights: Floats, biases: Floats) -> str:
        """An integer product. Each token has its own scale, which has a third of the error of one scale for all."""
        scales = np.maximum(np.abs(weights).max(axis=1), 1e-9) / _LARGEST_WEIGHT
        rounded = np.asarray(np.rint(weights.T / scales), np.int8)
        largest = self.node("ReduceMax", self.node("Abs", hidden), axes=[-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        quantised = self.node("QuantizeLinear", self.node("Div", hidden, largest), step, zero)
        product = self.node("MatMulIntegerToFloat", quantised, rounded, step, scales, zero, domain=_RUNTIME_OPERATORS)
        return self.node("Add", self.node("Mul", product, largest), biases)

    def gelu(self, hidden: str) -> str:
        return self.node("Gelu", hidden, domain=_RUNTIME_OPERATORS)

    def norm(self, hidden: str, name: str) -> str:
        scale, bias = self.checkpoint[f"{name}.weight"], self.checkpoint[f"{name}.bias"]
        return self.node("LayerNormalization", hidden, scale, bias, epsilon=1e-12)

    def node(self, operator: str, *inputs: object, **attributes: Any) -> str:
        """An input is the name of another node's output, or an array."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"node{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, array: object) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def write_graph(checkpoint: Checkpoint, path: Path, weights_name: str) -> None:
    """The weights go in a file beside the graph. The runtime maps that, where it would copy the graph twice."""
    # Text is given a character at a time, so the word pieces, most of the vocabulary, are left out.
    kept = [at for at, token in enumerate(checkpoint.tokens) if len(token) == 1 or token in SPECIAL_TOKENS]
    graph = Graph(checkpoint)
    output = helper.make_tensor_value_info(graph.bert(kept), TensorProto.FLOAT, [1, "asked", len(kept)])
    inputs = [
        helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "size"]),
        helper.make_tensor_value_info("positions", TensorProto.INT64, [1, "size"]),
        helper.make_tensor_value_info("attention", TensorProto.FLOAT, [1, 1, "size", "size"]),
        helper.make_tensor_value_info("asked", TensorProto.INT64, ["asked"]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, {VOCABULARY_KEY: "\n".join(checkpoint.tokens[at] for at in kept)})
    onnx.save_model(model, path, save_as_external_data=True, location=weights_name)  # pyright: ignore[reportUnknownMemberType]
