"""Writes a model in the forms that KenLM loads."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...dicts.errors import ModelError
from .arrays import Floats, Mask
from .counts import Level
from .estimator import Estimate

# KenLM's own program and the copy in Debian's libime-bin, with the highest order that each takes.
_BUILDERS = {"build_binary": 6, "libime_slm_build_binary": 3}


def write_arpa(path: Path, words: Sequence[str], levels: list[Level], kept: list[Mask], model: list[Estimate]) -> None:
    """Word 0 is the clause boundary. Every kept n-gram's prefix and suffix must be kept too."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        sizes = [int(mask.sum()) + (n == 0) for n, mask in enumerate(kept)]
        file.write("\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1)))
        vocabulary = np.array(["</s>", *words[1:]], object)
        texts = np.array([""], object)  # of the level below
        for n, level in enumerate(levels):
            rows = np.flatnonzero(kept[n])
            here = texts[level.prefix[rows]] + vocabulary[level.word[rows]]
            backoff = model[n + 1].backoff[rows] if n + 1 < len(levels) else np.ones(len(rows))
            file.write(f"\n\\{n + 1}-grams:\n")
            if n == 0:
                file.write(f"-99\t<s>\t{np.log10(backoff[0]):.5f}\n")
                backoff[0] = 1
            file.writelines(
                f"{p:.5f}\t{text}\t{b:.5f}\n" if b else f"{p:.5f}\t{text}\n"
                for p, text, b in zip(_logs(model[n].probability[rows]), here, _logs(backoff), strict=True)
            )
            if n + 1 < len(levels):
                texts = np.empty(len(level.word), object)
                texts[rows] = here + " "
                texts[0] = "<s> " if n == 0 else texts[0]
        file.write("\n\\end\\\n")


def _logs(values: Floats) -> list[float]:
    return np.minimum(np.log10(values), 0).tolist()


def compact(path: Path, order: int, bits: int) -> bool:
    """Replace an ARPA file by KenLM's quantised trie, if the program that builds one is installed."""
    builder = next((name for name, highest in _BUILDERS.items() if order <= highest and shutil.which(name)), None)
    if builder is None:
        return False
    binary = path.with_suffix(".trie")
    command = [builder, "-v", "-S", "1G", "-q", str(bits), "-b", str(bits), "-a", "64", "trie", path, binary]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise ModelError(f"{builder} failed: {' '.join(done.stderr.split()[-30:])}")
    binary.replace(path)
    return True
