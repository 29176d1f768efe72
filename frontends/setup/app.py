"""The Flask application: its screens, and what happens around every request."""

from __future__ import annotations

from flask import Flask, Response, render_template, send_file
from jinja2 import StrictUndefined
from werkzeug.exceptions import InternalServerError, RequestEntityTooLarge

from ...dicts.textfiles import MAX_FILE_MB
from ...engine import ShunshouError
from ..desktop.resources import icon
from ..i18n import _, language, translate
from ..live import LiveSettings
from ..titles import title
from . import files, phrases, progress, sentences, settings, shortcuts, tryout
from .replies import NotConfirmedError, warning

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # phrases must not reach the browser's disk cache
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(live: LiveSettings) -> Flask:
    app = Flask(__name__, template_folder="data/templates", static_folder="data/static")
    app.config["MAX_CONTENT_LENGTH"] = MAX_FILE_MB << 20
    app.extensions |= {"live": live, "sessions": tryout.Sessions(live)}
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    for function in (_, language, title, translate, warning):
        app.add_template_global(function)
    app.add_template_filter(_grouped, "grouped")
    for screen in (settings, tryout, phrases, shortcuts, sentences, files, progress):
        app.register_blueprint(screen.blueprint)
    app.add_url_rule("/icon.png", "icon", lambda: send_file(icon("shunshou.png")))
    app.before_request(live.refresh)
    app.after_request(_with_headers)
    app.register_error_handler(NotConfirmedError, _ask)
    for error in (ShunshouError, OSError, RequestEntityTooLarge):
        app.register_error_handler(error, _refuse)
    app.register_error_handler(InternalServerError, _apologize)
    return app


def _grouped(number: float) -> str:
    return f"{number:,.0f}"


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _ask(question: NotConfirmedError) -> tuple[str, int]:
    return render_template("question.html", question=question), 409


def _refuse(error: Exception) -> tuple[str, int]:
    if isinstance(error, RequestEntityTooLarge):
        message = _("That is too large. A file may have at most {limit} MB.").format(limit=MAX_FILE_MB)
    else:
        message = translate(error.strerror or str(error) if isinstance(error, OSError) else str(error))
    return render_template("message.html", message=message, failed=True), 400


def _apologize(error: InternalServerError) -> tuple[str, int]:
    message = _("Shunshou failed: {cause}").format(cause=repr(error.original_exception))
    return render_template("message.html", message=message, failed=True), 500
