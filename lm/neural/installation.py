"""The quantised copy of BERT in the user's cache folder."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from zlib_ng.zlib_ng import crc32

from ...dicts.errors import ModelError

if TYPE_CHECKING:
    from .reranker import Reranker

FORMAT = "shunshou reranker 1"
GRAPH, WEIGHTS, MANIFEST = "bert.onnx", "bert.weights", "manifest.txt"


def installed_folder() -> Path:
    return platformdirs.user_cache_path("shunshou", appauthor=False) / "neural"


def install(source: Path | None = None, announce: Callable[[str], object] = lambda step: None) -> None:
    """Prepare the checkpoint in a folder, or else the published one. A failure leaves an earlier copy as it was."""
    _require("huggingface_hub", "onnx", "onnxruntime", "safetensors")
    from .checkpoint import REPOSITORY, Checkpoint, download
    from .graph import write_graph
    from .reranker import Change

    folder = installed_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as temporary:
        draft = Path(temporary)
        if source is None:
            announce(f"Fetching {REPOSITORY} from Hugging Face (412 MB)")
            download(source := draft / "checkpoint")
        announce("Preparing a quantised copy")
        checkpoint = Checkpoint(source)
        try:
            write_graph(checkpoint, draft / GRAPH, WEIGHTS)
            _open(draft).gains("的", (Change(0, 1, "得"),))
        except (ModelError, OSError):
            raise
        except Exception as error:  # the runtime's errors have no base class of their own
            raise ModelError(f"{source}: its weights do not fit its configuration: {error}") from error
        (draft / MANIFEST).write_text(_manifest(draft), encoding="ascii")
        for name in (GRAPH, WEIGHTS, MANIFEST):
            (draft / name).replace(folder / name)


def remove() -> bool:
    """Returns whether there was anything to remove."""
    folder = installed_folder()
    if not folder.exists():
        return False
    shutil.rmtree(folder)
    return True


def load_reranker() -> Reranker:
    """The installed reranker. All engines of a process share it."""
    _require("onnxruntime")
    folder = installed_folder()
    if not (folder / MANIFEST).exists():
        raise ModelError("the neural reranker is not installed; run `shunshou neural install`")
    try:
        manifest = _manifest(folder)
        if (folder / MANIFEST).read_text(encoding="ascii", errors="replace") != manifest:
            raise ModelError(f"{folder}: damaged, or from another release; run `shunshou neural install` again")
    except OSError as error:
        raise ModelError(f"{error.filename}: {error.strerror}; run `shunshou neural install` again") from error
    return _shared(folder, manifest)


@lru_cache(1)
def _shared(folder: Path, _manifest: str) -> Reranker:
    return _open(folder)


def _open(folder: Path) -> Reranker:
    from .network import Network
    from .reranker import Reranker

    try:
        return Reranker(Network(str(folder / GRAPH)))
    except ImportError as error:  # as on Windows without the Visual C++ runtime
        raise ModelError(f"cannot load ONNX Runtime: {error}") from error


def _manifest(folder: Path) -> str:
    """The format, and a CRC of the files. Damaged weights would load, and give wrong answers."""
    checksum = 0
    for name in (GRAPH, WEIGHTS):
        with (folder / name).open("rb") as file:
            for block in iter(partial(file.read, 1 << 20), b""):
                checksum = crc32(block, checksum)
    return f"{FORMAT}\n{checksum:08x}\n"


def _require(*modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModelError(f"the neural reranker needs {module}; run `pip install 'shunshou[neural]'`")
