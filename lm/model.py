"""A model folder: a lexicon and a scorer, checked before they are mapped into memory."""

from __future__ import annotations

import os
import zlib
from mmap import ACCESS_READ, mmap
from threading import Thread

from ..dicts.errors import ModelError
from ..dicts.lexicon import Lexicon
from .scorer import Scorer

FORMAT = "shunshou model 2"
MANIFEST, LEXICON, WORDS, CHARACTERS, AFFINITIES = (
    "model.txt",
    "lexicon.marisa",
    "words.lm",
    "characters.lm",
    "classes.bin",
)
FILES = (LEXICON, WORDS, CHARACTERS, AFFINITIES)

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
SHIPPED = os.path.join(_PACKAGE, "lm", "data")
_loaded: dict[tuple[str, str], Model] = {}


class Model:
    """Read-only, so any number of engines and threads share one."""

    def __init__(self, folder: str) -> None:
        self.lexicon = Lexicon(path_in(folder, LEXICON))
        with open(path_in(folder, AFFINITIES), "rb") as file:
            self.scorer = Scorer(path_in(folder, WORDS), path_in(folder, CHARACTERS), file.read())


def path_in(folder: str, name: str) -> str:
    """The shipped lexicon lives with the code that reads it."""
    return (
        os.path.join(_PACKAGE, "dicts", "data", name)
        if (folder, name) == (SHIPPED, LEXICON)
        else os.path.join(folder, name)
    )


def load_model(folder: str | os.PathLike[str] | None = None) -> Model:
    """The model in a folder, or the shipped one."""
    folder = SHIPPED if folder is None else os.path.abspath(folder)
    try:
        with open(path_in(folder, MANIFEST), encoding="utf-8", errors="replace") as file:
            manifest = file.read(4096)
        if not manifest.startswith(FORMAT + "\n"):
            raise ModelError(
                f"{path_in(folder, MANIFEST)}: damaged, or not in this release's format; train the model again"
            )
        if (folder, manifest) not in _loaded or folder != SHIPPED:
            # KenLM and marisa trust their files: a damaged one gives wrong answers or a crash.
            for name, line in zip(FILES, _manifest_lines(folder), strict=True):
                if line not in manifest:
                    raise ModelError(f"{path_in(folder, name)}: damaged; install or train the model again")
        if (folder, manifest) not in _loaded:
            _loaded[folder, manifest] = Model(folder)
    except OSError as error:
        raise ModelError(f"cannot load the model: {error.filename or folder}: {error.strerror or error}") from error
    return _loaded[folder, manifest]


def write_manifest(folder: str) -> None:
    with open(path_in(folder, MANIFEST), "w", encoding="utf-8", newline="\n") as file:
        file.write(FORMAT + "\n" + "".join(_manifest_lines(folder)))


def _manifest_lines(folder: str) -> list[str]:
    """Each file's name and CRC. This is a third of start-up, so a second core takes the largest file."""
    contents = {name: _mapped(path_in(folder, name)) for name in FILES}
    checksums: dict[str, int] = {}

    def check(name: str) -> None:
        checksums[name] = zlib.crc32(contents[name])

    helper = Thread(target=check, args=[CHARACTERS])
    helper.start()
    for name in contents.keys() - {CHARACTERS}:
        check(name)
    helper.join()
    return [f"{name} {checksums[name]:08x}\n" for name in FILES]


def _mapped(path: str) -> mmap | bytes:
    with open(path, "rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ) if os.path.getsize(path) else b""
