"""`shunshou convert`: keys or Zhuyin in, Chinese out."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from ...dicts.syllables import SYMBOLS
from ...engine import Engine
from .common import engine_flags, session_flags, session_options
from .filtering import input_flags, run_job

_SYMBOLS = frozenset(SYMBOLS)
_ZHUYIN_OPTIONS = ("toneless", "fuzzy", "simplified")


# "-" is the key of ㄦ, so -6y3 is text and no flag.
@click.command("convert", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("text", nargs=-1)
@input_flags
@engine_flags
@session_flags
def command(text: tuple[str, ...] = (), files: tuple[str, ...] = (), jobs: int | None = None) -> None:
    """Convert keys (su3cl3) or Zhuyin (ㄋㄧˇ ㄏㄠˇ) to Chinese.

    With no TEXT, convert standard input or files by line. The profile is used, and never changed.
    """
    for word in text:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    run_job(partial(convert_line, session_options()), text, files, jobs)


def convert_line(options: dict[str, Any], engine: Engine, line: str) -> str:
    if line.isascii() or (line[0].isascii() and _SYMBOLS.isdisjoint(line)):
        return engine.convert_keys(line, **options)
    return engine.convert(line, **{name: options[name] for name in _ZHUYIN_OPTIONS if name in options})
