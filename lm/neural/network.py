"""Runs the graph on ONNX Runtime."""

from __future__ import annotations

import math
import os

import numpy as np
from numpy.typing import NDArray

SPECIAL_TOKENS = START, END, MASK, UNKNOWN = ("[CLS]", "[SEP]", "[MASK]", "[UNK]")
VOCABULARY_KEY = "vocabulary"  # in the graph's metadata
_HIDDEN = -1e4  # added to an attention score


class Network:
    """Threads may share one."""

    def __init__(self, path: str) -> None:
        # The official builds report their use to Microsoft unless this is set before they are imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for older builds on Windows, which ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # errors come as exceptions
        # The fused operator is eight times slower than the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        tokens = self._session.get_modelmeta().custom_metadata_map[VOCABULARY_KEY].split("\n")
        self.ids = {token: at for at, token in enumerate(tokens)}

    def id_of(self, token: str) -> int:
        return self.ids.get(token, self.ids.get(token.lower(), self.ids[UNKNOWN]))

    def predict(
        self, tokens: list[str], positions: list[int], visible: NDArray[np.bool_], asked: list[int]
    ) -> NDArray[np.float32]:
        """For each token that is asked about, by its index, the log10 probability of each id in its place.

        `visible[a, b]` is whether token a attends to token b.
        """
        inputs = {
            "tokens": np.array([[self.id_of(token) for token in tokens]], np.int64),
            "positions": np.array([positions], np.int64),
            "attention": np.where(visible, 0, _HIDDEN).astype(np.float32)[None, None],
            "asked": np.array(asked, np.int64),
        }
        return self._session.run(None, inputs)[0][0] / math.log(10)
