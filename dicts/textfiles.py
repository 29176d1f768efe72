"""Reading the text files that users bring."""

import lzma
from collections.abc import Iterable
from pathlib import Path

from .errors import FileError

MAX_FILE_MB = 256


def read_bytes(path: Path, limit_mb: int = MAX_FILE_MB) -> bytes:
    """A file's content, unpacked if its name ends in .xz."""
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
            data = file.read((limit_mb << 20) + 1)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise FileError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    if len(data) > limit_mb << 20:
        raise FileError(f"{path}: larger than the limit of {limit_mb} MB; split it")
    return data


def decode(data: bytes, name: object) -> str:
    """Text saved as UTF-8, UTF-16 or Big5, with every line end as \\n. `name` is for the error."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"], threshold=1.0).best()
    if best is None or "\0" in (text := str(best)):
        raise FileError(f"{name}: not text in UTF-8, UTF-16 (with a BOM) or Big5")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit_mb: int = MAX_FILE_MB) -> str:
    return decode(read_bytes(path, limit_mb), path)


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the files below it that are not hidden."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            below = (file for file in sorted(path.rglob("*")) if file.is_file())
            files += [file for file in below if not any(part[0] == "." for part in file.relative_to(path).parts)]
        else:
            files.append(path)
    return files
