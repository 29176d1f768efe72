"""Serves the page on loopback until nobody uses it."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from werkzeug.serving import WSGIRequestHandler, make_server

from .access import HOST, Access

if TYPE_CHECKING:
    from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


class Server:
    """Each connection has a thread, since browsers leave some open unused, but one request is answered at a time."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application, self._lock, self._last_used = application, threading.Lock(), time.monotonic()
        access = Access(self._answer)
        self._http = make_server(HOST, 0, access, threaded=True, request_handler=_QuietHandler)
        self.link = f"http://{HOST}:{self._http.server_port}{access.path}/"
        self.single_use_link = f"http://{HOST}:{self._http.server_port}{access.single_use_path}"

    def serve(self, idle_seconds: float) -> None:
        """Return once no request has come for so long. Refused requests do not count."""
        self._http.timeout = min(1.0, idle_seconds)
        with self._http:
            while self._lock.locked() or time.monotonic() - self._last_used < idle_seconds:
                self._http.handle_request()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._lock:
            try:
                return self._application(environ, start_response)
            finally:
                self._last_used = time.monotonic()


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Every path holds the secret, so none is logged."""
