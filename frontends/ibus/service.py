"""The connection to ibus-daemon: makes a `Field` for each engine that it asks for, and routes calls to them."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import count
from typing import Any

from jeepney import (
    DBusAddress,
    HeaderFields,
    Message,
    MessageType,
    new_error,
    new_method_call,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import DBusConnection, open_dbus_connection

from ...engine import Engine, ShunshouError
from . import component
from .field import Field
from .wire import Signal

_IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_DBUS = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")
_CALLS: dict[str, Callable[..., None]] = {
    "FocusIn": Field.focus_in,
    "Enable": Field.focus_in,
    "FocusOut": Field.focus_out,
    "Disable": Field.focus_out,
    "Reset": Field.reset,
    "SetSurroundingText": Field.set_surrounding_text,
    "CandidateClicked": Field.click,
    "PropertyActivate": Field.activate,
    "PageUp": partial(Field.move_in_table, key="PageUp"),
    "PageDown": partial(Field.move_in_table, key="PageDown"),
    "CursorUp": partial(Field.move_in_table, key="Up"),
    "CursorDown": partial(Field.move_in_table, key="Down"),
}
_PROPERTIES = {"FocusId": ("b", False), "ActiveSurroundingText": ("b", True)}


def serve(engine: Engine, options: dict[str, Any], launched: bool) -> None:
    """Run until the daemon goes. One that has `launched` us knows the component; any other is told of it."""
    with closing(_connect()) as connection, suppress(ConnectionError):
        if launched:
            connection.send(new_method_call(_DBUS, "RequestName", "su", (component.BUS_NAME, 0)))
        else:
            connection.send(new_method_call(_IBUS, "RegisterComponent", "v", (component.serialised(),)))
        service = _Service(connection, engine, options)
        while True:
            message = connection.receive()
            if message.header.message_type is MessageType.method_call:
                connection.send(service.answer(message))
            elif message.header.message_type is MessageType.error:
                raise ShunshouError(f"IBus refused the engine: {' '.join(map(str, message.body))}")


class _Service:
    def __init__(self, connection: DBusConnection, engine: Engine, options: dict[str, Any]) -> None:
        self._connection, self._engine, self._options = connection, engine, options
        self._fields: dict[str, Field] = {}  # by object path
        self._numbers = count(1)

    def answer(self, call: Message) -> Message:
        path, method = call.header.fields[HeaderFields.path], call.header.fields[HeaderFields.member]
        field = self._fields.get(path)
        match method, call.body:
            case "ProcessKeyEvent", _ if field:
                return new_method_return(call, "b", (field.key(*call.body),))
            case "CreateEngine", _:
                path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
                emit = partial(self._emit, DBusAddress(path, interface="org.freedesktop.IBus.Engine"))
                self._fields[path] = Field(self._engine, self._options, emit)
                return new_method_return(call, "o", (path,))
            case "Destroy", _:
                self._fields.pop(path, None)
            case "GetAll", _:
                return new_method_return(call, "a{sv}", (_PROPERTIES if field else {},))
            case "Get", (_, name) if name in _PROPERTIES:
                return new_method_return(call, "v", (_PROPERTIES[name],))
            case "Set", (_, "ContentType", (_, (purpose, hints))) if field:
                field.set_content_type(purpose, hints)
            case _ if field and method in _CALLS:
                _CALLS[method](field, *call.body)
            case "SetCursorLocation" | "SetCapabilities" | "PropertyShow" | "PropertyHide" | "Ping", _:
                pass
            case _:
                return new_error(call, "org.freedesktop.DBus.Error.UnknownMethod", "s", (f"no {method} at {path}",))
        return new_method_return(call)

    def _emit(self, emitter: DBusAddress, signal: Signal) -> None:
        self._connection.send(new_signal(emitter, *signal))


def _connect() -> DBusConnection:
    address = os.environ.get("IBUS_ADDRESS")
    if not address:
        if not shutil.which("ibus"):
            raise ShunshouError(component.MISSING)
        address = subprocess.run(["ibus", "address"], capture_output=True, text=True, check=False).stdout.strip()
    try:
        return open_dbus_connection(address, auth_timeout=10)
    except (OSError, ValueError, RuntimeError) as error:
        raise ShunshouError("IBus is not running in this session; start it with: ibus-daemon -drx") from error
