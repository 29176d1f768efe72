"""The text files that users bring and take away. Every reader of one starts here."""

import lzma
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from .errors import FileError

MAX_FILE_MB = 256
MAX_DOCUMENT_MB = 40  # to learn from: at most 42 million characters, which the engine takes in one call
MAX_LINES = 5_000_000  # of a file that has a row on each


def read_text(path: Path, limit_mb: int = MAX_FILE_MB) -> str:
    """A file's content, as `decode` gives it."""
    return decode(read_bytes(path, limit_mb), path)


def read_bytes(path: Path, limit_mb: int = MAX_FILE_MB) -> bytes:
    """A file's content, unpacked if its name ends in .xz."""
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
            # In parts, since Windows would commit memory for all of the limit, however small the file.
            data = b"".join(islice(iter(lambda: file.read(1 << 20), b""), limit_mb + 1))
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise FileError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    if len(data) > limit_mb << 20:
        raise FileError(f"{path}: larger than the limit of {limit_mb} MB; split it")
    return data


def decode(data: bytes, source: object, first_line: int = 1) -> str:
    """Text saved as UTF-8, UTF-16 or Big5, with every line end as \\n. The other arguments are for the error."""
    from charset_normalizer import from_bytes  # slow to import

    # The default threshold takes Zhuyin and rare characters for noise, and so misreads half of all Big5 lists.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"], threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        line = first_line + _readable_lines(data)
        raise FileError(f"{source}, line {line}: not text in UTF-8, UTF-16 (with a BOM) or Big5; save it as UTF-8")
    if text.startswith("{\\rtf"):  # as TextEdit and WordPad save by default
        raise FileError(f"{source}: rich text (RTF); save it as plain text")
    # Files that were joined keep their BOMs, and Windows's `copy` ends them with Ctrl+Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n").removesuffix("\x1a")


def numbered_lines(text: str, source: object, limit: int = MAX_LINES) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Too many are refused before the first is given."""
    if text.count("\n", 0, -1) >= limit:
        raise FileError(f"{source}: more than the limit of {limit:,} lines; split it")
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace())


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


def write_private(path: Path, lines: Iterable[str], *, make_folder: bool = False) -> None:
    """Write a file for its owner alone, whole or not at all."""
    import tempfile

    target = Path(os.path.realpath(path))
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise FileError(f"{path}: not a regular file")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".export-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(line + "\n" for line in lines)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror or error}") from error


def _readable_lines(data: bytes) -> int:
    """How many lines come before the first that is not text, for the error message."""
    texts = [data.partition(b"\0")[0].decode(encoding, "replace") for encoding in ("utf_8", "cp950")]
    return max(text.partition("\ufffd")[0].count("\n") for text in texts)
