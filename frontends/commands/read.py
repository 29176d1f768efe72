"""`shunshou read`: Chinese in, Zhuyin out."""

from __future__ import annotations

from html import escape

import click

from ...engine import Engine, Token
from ..terminal import safe
from .common import engine_flags
from .filtering import input_flags, run_job


@click.command("read")
@click.argument("text", nargs=-1)
@click.option("--html", is_flag=True, help="Print each line as an HTML paragraph, with the Zhuyin as ruby text.")
@input_flags
@engine_flags
def command(text: tuple[str, ...], html: bool, files: tuple[str, ...], jobs: int | None) -> None:
    """Print the Zhuyin of Chinese text, chosen in context.

    With no TEXT, read standard input or files by line. What is not Chinese stays as it is.
    """
    run_job(ruby_line if html else read_line, text, files, jobs)


def read_line(engine: Engine, line: str) -> str:
    return safe(engine.read(line))


def ruby_line(engine: Engine, line: str) -> str:
    return f'<p lang="zh-Hant-TW">{"".join(map(_ruby, engine.annotate(line)))}</p>'


def _ruby(token: Token) -> str:
    if not token.reading:
        return token.text if token.text == "\t" else escape(safe(token.text))
    # In print, the neutral tone's dot comes before its syllable.
    printed = ["˙" + syllable[:-1] if syllable.endswith("˙") else syllable for syllable in token.reading]
    pairs = [f"{escape(char)}<rt>{syllable}</rt>" for char, syllable in zip(token.text, printed, strict=True)]
    return f"<ruby>{''.join(pairs)}</ruby>"
