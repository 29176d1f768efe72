"""The prose in people's documents, without markup, encoding, time stamps or what others wrote.

Each reader gives one paragraph to a line. Their libraries are slow to import, so each is loaded when first needed.
"""

from __future__ import annotations

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection
from pathlib import Path

from ....dicts.errors import FileError
from ....dicts.textfiles import MAX_DOCUMENT_MB, decode, read_bytes
from . import chat, mail, markup, office
from .lines import without_trailing_spaces

_MARKDOWN, _HTML = (".md", ".markdown", ".mdx"), (".html", ".htm", ".xhtml")
SUFFIXES = ("", ".txt", ".text", ".xz", ".docx", ".pdf", ".eml", ".mht", *_MARKDOWN, *_HTML)  # of documents
_TAGGED = re.compile(r"\s*+<(?:[!?]|[a-zA-Z][-\w]*+[\s>][^\0]*?</[a-zA-Z])")
_JSON = re.compile(r'\s*+(?:\[\s*+)*+(?:\{\s*+"|(?<=[\[\s])"[^"\n]*+"\s*+[,\]])')
_START = 5000  # characters or bytes by which a kind of document is told


def read_prose(path: Path, authors: Collection[str] = ()) -> str:
    """The kind of document is told by its content as well as its name. From a chat, only the `authors`' lines count."""
    data, suffix = read_bytes(path), path.suffix.lower()
    try:
        if data.startswith(b"%PDF-"):
            text = office.pdf_prose(data)
        elif data.startswith(b"PK\3\4"):
            text = office.word_prose(data)
        elif (suffix == ".eml" and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))) or mail.is_mail(data[:_START]):
            text = mail.mail_prose(data)
        else:
            _check_size(len(data), path)
            text = _text_prose(decode(data, path), suffix, authors)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: {error}") from error
    _check_size(len(text), path)
    return text


def _text_prose(text: str, suffix: str, authors: Collection[str]) -> str:
    text = without_trailing_spaces(text)
    start = text[:_START]
    if mail.is_mail(start.encode()):  # that an editor saved again, in an encoding that its headers do not name
        return mail.mail_prose(text.encode(), "utf-8")
    if chat.is_line_chat(start):
        return chat.line_prose(text, authors)
    if suffix in _MARKDOWN:
        return markup.markdown_prose(text)
    if suffix in _HTML or _TAGGED.match(start):
        return markup.html_prose(text)
    if _JSON.match(start):
        raise ValueError("JSON data, not prose")
    return markup.markdown_prose(text) if markup.is_markdown(start) else text


def _check_size(size: int, path: Path) -> None:
    if size > MAX_DOCUMENT_MB << 20:
        raise FileError(f"{path}: larger than the limit of {MAX_DOCUMENT_MB} MB of text; split it")
