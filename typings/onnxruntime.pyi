from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

def disable_telemetry_events() -> None: ...

class SessionOptions:
    intra_op_num_threads: int
    log_severity_level: int

class ModelMetadata:
    custom_metadata_map: dict[str, str]

class InferenceSession:
    def __init__(
        self, path: str, options: SessionOptions, providers: list[str], *, disabled_optimizers: list[str]
    ) -> None: ...
    def get_modelmeta(self) -> ModelMetadata: ...
    def run(self, outputs: None, inputs: Mapping[str, object]) -> list[NDArray[np.float32]]: ...
