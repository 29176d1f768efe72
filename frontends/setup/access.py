"""Keeps the page the user's alone. Other accounts and any open web site can reach a loopback port."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING

from werkzeug import Request, Response
from werkzeug.utils import redirect

from ..i18n import _

if TYPE_CHECKING:
    from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

HOST = "127.0.0.1"


class Access:
    """WSGI middleware that serves an application under a secret path. A cookie would go to every other port too."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self.path = f"/{secrets.token_urlsafe(24)}"
        # Other accounts can read a browser's command line, so the link that starts it works only once.
        self.single_use_path: str | None = f"/{secrets.token_urlsafe(24)}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._responder(environ)(environ, start_response)

    def _responder(self, environ: WSGIEnvironment) -> WSGIApplication:
        headers, host = Request(environ).headers, f"{HOST}:{environ['SERVER_PORT']}"
        path: str = environ["PATH_INFO"]
        if headers.get("Host") == host and headers.get("Origin") in (None, f"http://{host}"):
            if _same(path[: len(self.path) + 1], f"{self.path}/"):
                environ["SCRIPT_NAME"], environ["PATH_INFO"] = self.path, path.removeprefix(self.path)
                return self._application
            if self.single_use_path and _same(path, self.single_use_path):
                self.single_use_path = None
                return redirect(f"{self.path}/")
        return Response(_("This link does not open the page. Run `shunshou setup` again."), 403)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
