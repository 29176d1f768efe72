"""BERT's weights and vocabulary, in a folder as Hugging Face publishes them."""

from __future__ import annotations

import json
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file  # pyright: ignore[reportUnknownVariableType]

from ...dicts.errors import ModelError
from ...dicts.textfiles import read_text
from .network import SPECIAL_TOKENS

REPOSITORY = "google-bert/bert-base-chinese"
FILES = CONFIG, VOCABULARY, WEIGHTS = ("config.json", "vocab.txt", "model.safetensors")

Floats = NDArray[np.float32]


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        for name in FILES:
            if not (folder / name).is_file():
                raise ModelError(f"{folder / name}: no such file; the folder must hold {', '.join(FILES)}")
        self.folder = folder
        self.layers, self.heads = _architecture(folder / CONFIG)
        self.tokens = read_text(folder / VOCABULARY).rstrip("\n").split("\n")
        for token in (*SPECIAL_TOKENS, "的"):
            if token not in self.tokens:
                raise ModelError(f"{folder / VOCABULARY}: lacks {token}, so this is no BERT for Chinese")
        try:
            tensors = load_file(folder / WEIGHTS)
        except (SafetensorError, TypeError) as error:
            raise ModelError(f"{folder / WEIGHTS}: cannot be read: {error}") from error
        # Older checkpoints have TensorFlow's names for a layer norm's two vectors.
        self._tensors = {
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): tensor for name, tensor in tensors.items()
        }
        if len(self["bert.embeddings.word_embeddings.weight"]) != len(self.tokens):
            raise ModelError(f"{folder / VOCABULARY}: does not have one line for each token in {WEIGHTS}")

    def __getitem__(self, name: str) -> Floats:
        if name not in self._tensors:
            raise ModelError(f"{self.folder / WEIGHTS}: lacks {name}, so this is no BERT masked language model")
        return np.asarray(self._tensors[name], np.float32)


def download(folder: Path) -> None:
    """Fetch the published checkpoint, with a progress bar. This is the project's only use of the network."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download  # pyright: ignore[reportUnknownVariableType]

    try:
        for name in FILES:
            hf_hub_download(REPOSITORY, name, local_dir=folder)
    except Exception as error:  # its HTTP library's errors share no base class, and change between versions
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot fetch {REPOSITORY} from Hugging Face: {reason}") from error


def _architecture(path: Path) -> tuple[int, int]:
    """The numbers of layers and of attention heads."""
    try:
        config = json.loads(read_text(path))
        kind = config["model_type"], config["hidden_act"]
        layers, heads = int(config["num_hidden_layers"]), int(config["num_attention_heads"])
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path}: not a BERT configuration: {error}") from error
    if kind != ("bert", "gelu") or min(layers, heads) < 1:
        raise ModelError(f"{path}: not a BERT configuration like that of {REPOSITORY}")
    return layers, heads
