"""PIME's framing: a line `CLIENT|JSON` comes in, and a line `PIME_MSG|CLIENT|JSON` goes out."""

from __future__ import annotations

import json
import sys
from typing import Any, BinaryIO

from ..live import LiveSettings
from .client import Client


def serve(settings: LiveSettings, requests: BinaryIO, replies: BinaryIO) -> None:
    """Run until the launcher closes our input."""
    clients: dict[bytes, Client] = {}
    for number, line in enumerate(requests, 1):
        name, _, body = line.partition(b"|")
        try:
            request = json.loads(body)
            method = request.get("method")
        except (ValueError, AttributeError, RecursionError):
            if line.strip():  # PIME logs this, so it does not quote the line, which may hold a key
                print(f"shunshou: line {number} is not a request of PIME's", file=sys.stderr)
            continue
        if method == "close":
            if name in clients:
                clients.pop(name).close()
            continue
        if name not in clients:  # not only on `init`: after a restart, keys come from clients that we never saw
            clients[name] = Client(settings)
        reply = _answer(clients[name], request) | {"seqNum": request.get("seqNum", 0)}
        replies.write(b"PIME_MSG|%s|%s\n" % (name, json.dumps(reply, ensure_ascii=False).encode(errors="replace")))
        replies.flush()


def _answer(client: Client, request: dict[str, Any]) -> dict[str, Any]:
    """One malformed request must not cost every application its text."""
    try:
        return client.answer(request)
    except (LookupError, TypeError) as error:
        print(f"shunshou: a request of PIME's is malformed ({type(error).__name__})", file=sys.stderr)
        return {"success": False}
