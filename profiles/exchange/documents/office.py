"""The prose of Word and PDF files."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import ZipFile

from ....dicts.textfiles import MAX_FILE_MB
from .lines import unwrapped

if TYPE_CHECKING:
    from docx.document import Document

# PDF writers often give a character as the radical or compatibility form that shares its glyph, such as ⼀ for 一.
_SAME_GLYPH = re.compile("[\u2f00-\u2fdf\uf900-\ufaff]+")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\0-\x7f]) (?=[^\0-\x7f])")
_PAGE_NUMBER = re.compile(r"[-–—\s]*(?:第|Page)?\s*0\s*頁?\s*(?:[/／,，]?\s*(?:共|of)?\s*0\s*頁?)?[-–—\s]*")
_MARGIN_LINES = 2  # at the top and the bottom of a page, where a running head or a page number may be


def word_prose(data: bytes) -> str:
    """The body's paragraphs, in tables too, with tracked changes accepted. Raises ValueError for any other archive."""
    import docx

    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_FILE_MB << 20:
            raise OverflowError
        return "\n".join(_paragraphs(docx.Document(BytesIO(data))))
    except OverflowError:
        raise ValueError(f"it unpacks to more than the limit of {MAX_FILE_MB} MB") from None
    except Exception as error:  # whatever zipfile, zlib and lxml raise comes through
        raise ValueError("an archive, but no Word document that can be read; save it as .docx") from error


def _paragraphs(document: Document) -> Iterator[str]:
    # `Document.paragraphs` would miss tables, content controls and tracked insertions.
    for paragraph in document.element.xpath("//w:body//w:p[not(ancestor::w:txbxContent)]"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:txbxContent | ancestor::w:rt | ancestor::w:moveFrom)]")
        yield "".join(run.text for run in runs)


def pdf_prose(data: bytes) -> str:
    """Raises ValueError if the file is damaged, has a password, or holds only pictures."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            pages = [page.get_textpage().get_text_range().splitlines() for page in document]
    except pypdfium2.PdfiumError as error:
        raise ValueError(f"a PDF that cannot be read: {error}") from error
    if not any(pages):
        raise ValueError("a PDF without text; a scan needs OCR first")
    text = "\n".join(_SPACE_IN_CHINESE.sub("", line) for line in _without_margins(pages))
    text = _SAME_GLYPH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return "\n".join(unwrapped(text.split("\n")))


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Running heads and page numbers would cut the sentences that go on from page to page."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "0", line).strip()

    margins = [set(map(pattern, lines[:_MARGIN_LINES] + lines[-_MARGIN_LINES:])) for lines in pages]
    repeats = Counter(line for margin in margins for line in margin)
    for lines in pages:
        for line in lines:
            if repeats[pattern(line)] <= max(1, len(pages) // 3) and not _PAGE_NUMBER.fullmatch(pattern(line)[:40]):
                yield line
