"""A model folder: a lexicon and a scorer, checked before they are mapped into memory."""

from __future__ import annotations

import mmap
import os
import sys
from threading import Thread

from zlib_ng.zlib_ng import crc32

from ..dicts.errors import ModelError
from ..dicts.lexicon import Lexicon
from .network import Network
from .ngrams import Ngrams
from .scorer import Scorer
from .tables import ClassTables
from .weights import FORMAT_2, Weights, read_weights

FORMAT, _FORMAT_2 = "shunshou model 3", "shunshou model 2"
MANIFEST = "model.txt"
LEXICON, CHARACTERS, AFFINITIES = "lexicon.marisa", "characters.lm", "classes.bin"
NETWORK, WEIGHTS, WORDS = "network.bin", "weights.txt", "words.lm"
FILES = (LEXICON, CHARACTERS, NETWORK, WEIGHTS)  # and WORDS, if the recipe asked for word n-grams
_FILES_2 = (LEXICON, WORDS, CHARACTERS, AFFINITIES)

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
SHIPPED = os.path.join(_PACKAGE, "lm", "data")
_loaded: dict[tuple[str, str], Model] = {}


class Model:
    """Read-only, so any number of engines and threads share one."""

    def __init__(self, folder: str, files: dict[str, memoryview]) -> None:
        self.lexicon = Lexicon(files[LEXICON])
        self._characters = Ngrams(path_in(folder, CHARACTERS))
        self._words = Ngrams(path_in(folder, WORDS)) if WORDS in files else None
        if NETWORK in files:  # its rows, then its width in two bytes
            self._network, self._tables = Network(files[NETWORK][:-2], files[NETWORK][-2:].cast("H")[0]), None
            self.weights = read_weights(path_in(folder, WEIGHTS))
        else:
            self._network, self._tables = Network(memoryview(b"\0"), 0), ClassTables(files[AFFINITIES])
            self.weights = FORMAT_2
        self.scorer = self.scorer_with(self.weights)

    def scorer_with(self, weights: Weights) -> Scorer:
        return Scorer(weights, self._characters, self._words, self._network, self._tables)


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
        if (folder, manifest) not in _loaded or folder != SHIPPED:
            files = map_files(folder, _names_in(manifest, folder))
            # KenLM and marisa trust their files: a damaged one gives wrong answers or a crash.
            for name, line in zip(files, _manifest_lines(files), strict=True):
                if line not in manifest:
                    raise ModelError(f"{path_in(folder, name)}: damaged; install or train the model again")
            if (folder, manifest) not in _loaded:  # checking has paged these mappings in, so the first keys need not
                _page_out(files[LEXICON])
                _loaded[folder, manifest] = Model(folder, files)
    except OSError as error:
        raise ModelError(f"cannot load the model: {error.filename or folder}: {error.strerror or error}") from error
    return _loaded[folder, manifest]


def write_manifest(folder: str) -> tuple[str, ...]:
    """Returns the names that it lists."""
    names = (*FILES, WORDS) if os.path.exists(path_in(folder, WORDS)) else FILES
    with open(path_in(folder, MANIFEST), "w", encoding="utf-8", newline="\n") as file:
        file.write(FORMAT + "\n" + "".join(_manifest_lines(map_files(folder, names))))
    return names


def map_files(folder: str, names: tuple[str, ...]) -> dict[str, memoryview]:
    return {name: memoryview(_mapped(path_in(folder, name))) for name in names}


def _names_in(manifest: str, folder: str) -> tuple[str, ...]:
    if manifest.startswith(FORMAT + "\n"):
        return (*FILES, WORDS) if WORDS in manifest else FILES
    if manifest.startswith(_FORMAT_2 + "\n"):
        return _FILES_2
    raise ModelError(f"{path_in(folder, MANIFEST)}: damaged, or not in this release's format; train the model again")


def _manifest_lines(contents: dict[str, memoryview]) -> list[str]:
    """Each file's name and CRC. Start-up waits for this: zlib-ng is the faster, and a second core takes one file."""
    checksums: dict[str, int] = {}

    def check(name: str) -> None:
        checksums[name] = crc32(contents[name])

    helper = Thread(target=check, args=[CHARACTERS])
    helper.start()
    for name in contents.keys() - {CHARACTERS}:
        check(name)
    helper.join()
    return [f"{name} {checksums[name]:08x}\n" for name in contents]


def _page_out(contents: memoryview) -> None:
    """For the lexicon, of which typing reads only three quarters. The pages stay in the system's cache."""
    if sys.platform != "win32" and isinstance(contents.obj, mmap.mmap):
        contents.obj.madvise(mmap.MADV_DONTNEED)


def _mapped(path: str) -> mmap.mmap | bytes:
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if os.path.getsize(path) else b""
