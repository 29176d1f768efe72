"""`shunshou convert`: keys or Zhuyin in, Chinese out."""

from __future__ import annotations

import codecs
import sys
from functools import partial
from typing import Any

import click

from ...dicts.syllables import SYMBOLS
from ...engine import Engine, Options, ReadingError, Sentence, layout_named
from ..terminal import safe
from .common import engine_flags, session_flags, session_options
from .filtering import input_flags, run_job

_SYMBOLS = frozenset(SYMBOLS)
_ZHUYIN_OPTIONS = ("toneless", "fuzzy", "simplified")


# "-" is the key of ㄦ, so -6y3 is text and no flag.
@click.command("convert", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("text", nargs=-1)
@click.option("--top", metavar="N", type=click.IntRange(1, 200), help="Print the N best sentences, with their scores.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of sentences, with scores and words.")
@click.option("--context", metavar="TEXT", default="", help="The text that comes before.")
@click.option("--zhuyin", is_flag=True, help="Take no line for keys, so that a line without Zhuyin stays as it is.")
@input_flags
@engine_flags
@session_flags
def command(
    text: tuple[str, ...] = (),
    top: int | None = None,
    as_json: bool = False,
    context: str = "",
    zhuyin: bool = False,
    files: tuple[str, ...] = (),
    jobs: int | None = None,
) -> None:
    """Convert keys (su3cl3) or Zhuyin (ㄋㄧˇ ㄏㄠˇ) to Chinese.

    With no TEXT, convert standard input or files by line. The profile is used, and never changed.
    """
    for word in text:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    converter = Converter(session_options(), context, zhuyin)
    if as_json:
        job = partial(converter.json, top or 1)
    elif top:
        job = partial(converter.table, top, "" if text else "\n")  # an empty line ends each line's sentences
    else:
        job = converter.best
    run_job(job, text, files, jobs, converts=True)


class Converter:
    """Its public methods are jobs, which other processes may be sent."""

    def __init__(self, options: dict[str, Any], context: str, always_zhuyin: bool) -> None:
        self._options, self._context, self._always_zhuyin = options, context, always_zhuyin
        self._zhuyin_options = {name: options[name] for name in _ZHUYIN_OPTIONS if name in options}

    def best(self, engine: Engine, line: str) -> str:
        if not self._is_keys(line):
            return safe(engine.convert(line, context=self._context, **self._zhuyin_options))
        session = engine.session(**self._options | {"learn": False, "complete": False})
        if self._context:
            session.set_context(self._context)
        return session.type_out(line)

    def table(self, limit: int, end: str, engine: Engine, line: str) -> str:
        return "\n".join([f"{safe(s.text)}\t{s.score:.2f}" for s in self._rank(limit, engine, line)]) + end

    def json(self, limit: int, engine: Engine, line: str) -> str:
        import json

        rows = [s._replace(score=round(s.score, 3))._asdict() for s in self._rank(limit, engine, line)]
        readable = json.dumps(rows, ensure_ascii=False)
        is_faithful = readable.isprintable() and codecs.lookup(sys.stdout.encoding).name == "utf-8"
        return readable if is_faithful else json.dumps(rows)

    def _rank(self, limit: int, engine: Engine, line: str) -> list[Sentence]:
        zhuyin = self._spelt(line) if self._is_keys(line) else line
        return engine.rank(zhuyin, limit, context=self._context, **self._zhuyin_options)

    def _is_keys(self, line: str) -> bool:
        return not self._always_zhuyin and (line.isascii() or (line[0].isascii() and _SYMBOLS.isdisjoint(line)))

    def _spelt(self, keys: str) -> str:
        """Keys as Zhuyin, in a layout where each key has one meaning."""
        layout = layout_named(self._options.get("layout", Options().layout))
        symbols = layout.symbol_of | layout.tones | {" ": " "}
        if not layout.one_key_each or self._options.get("mixed") or not symbols.keys() >= set(keys):
            raise ReadingError("these keys cannot be ranked; give their Zhuyin instead")
        return "".join([symbols[key] for key in keys])
