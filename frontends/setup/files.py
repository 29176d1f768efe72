"""Import, export, backup and restore. Files pass through a private folder that lasts for one request."""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import contextmanager
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from flask import Blueprint, Response, render_template, request, send_file

from ...engine import EXPORT_FORMATS, FileError, ShunshouError
from ..i18n import _, translatable
from .replies import confirm, done, field, live

blueprint = Blueprint("files", __name__, url_prefix="/files")

# The title and the file name's ending of each export format.
_FORMATS = {
    "shunshou": (translatable("Shunshou (everything)"), "jsonl"),
    "mcbopomofo": (translatable("McBopomofo's user phrases"), "txt"),
    "mcbopomofo-exclude": (translatable("McBopomofo's excluded phrases"), "txt"),
    "libchewing": (translatable("Chewing's user phrases"), "txt"),
    "chewing-editor": (translatable("Chewing's phrase editor"), "json"),
}


@blueprint.get("")
def screen() -> str:
    return render_template("files.html", formats={name: _FORMATS[name][0] for name in EXPORT_FORMATS})


@blueprint.post("/import")
def import_() -> str | tuple[str, int]:
    with _upload() as path:
        result = live().engine.import_phrases(path, preview=not field("confirmed"))
    if not field("confirmed"):
        return render_template("preview.html", name=path.name, result=result), 409
    message = _("Imported {name}. New: {added}. Changed: {changed}.")
    return done(
        message.format(name=path.name, added=f"{result.changes.added:,}", changed=f"{result.changes.changed:,}")
    )


@blueprint.post("/export")
def export() -> Response:
    name = field("format")
    with _folder() as folder:
        result = live().engine.export_phrases(folder / "export", name)
        message = _("Phrases exported: {count}.").format(count=f"{result.phrases:,}")
        if result.skipped:
            message += " " + _("Left out, since this format cannot hold them: {count}.").format(
                count=f"{len(result.skipped):,}"
            )
        return _download(folder / "export", f"{name}-{date.today()}.{_FORMATS[name][1]}", message)


@blueprint.post("/back-up")
def back_up() -> Response:
    with _folder() as folder:
        live().engine.back_up(folder / "backup")
        message = _("The backup holds what you have typed, so keep it somewhere private.")
        return _download(folder / "backup", f"shunshou-{date.today()}.sqlite3", message)


@blueprint.post("/restore")
def restore() -> str:
    with _upload() as path:
        detail = _("It replaces all that your profile holds now. To keep both, import an export instead.")
        confirm(_("Restore {name}?").format(name=path.name), detail, _("Restore"))
        live().engine.restore(path)
    return done(_("Restored {name}.").format(name=path.name))


@blueprint.post("/clear")
def clear() -> str:
    detail = _("Every phrase, shortcut, sentence and count will be erased. Only a backup can bring them back.")
    confirm(_("Erase everything?"), detail, _("Erase everything"))
    live().engine.clear()
    return done(_("The profile is empty."))


@contextmanager
def _folder() -> Generator[Path]:
    """Errors call a file in it by its name alone."""
    with TemporaryDirectory(prefix="shunshou-") as folder:
        try:
            yield Path(folder)
        except ShunshouError as error:
            raise FileError(str(error).replace(folder + os.sep, "")) from error


@contextmanager
def _upload() -> Generator[Path]:
    """The form's file under its own name, whose ending may tell its format."""
    file = request.files.get("file")
    if not file or not file.filename:
        raise FileError(_("Choose a file first."))
    with _folder() as folder:
        file.save(path := folder / Path(file.filename.replace("\0", "")).name)
        yield path


def _download(path: Path, name: str, message: str) -> Response:
    response = send_file(BytesIO(path.read_bytes()), "application/octet-stream", True, name)
    response.headers["Shunshou-Parts"] = quote(render_template("message.html", message=message, failed=False))
    return response
