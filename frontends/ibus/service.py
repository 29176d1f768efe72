"""The connection to ibus-daemon: makes each engine object that it asks for, and routes calls to them."""

from __future__ import annotations

import os
import shutil
import subprocess
from contextlib import closing, suppress
from functools import partial
from itertools import count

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

from ...engine import ShunshouError
from ..desktop import PAUSE
from ..live import LiveSettings
from . import component
from .engine import EngineObject
from .wire import Signal

_IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_DBUS = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")
_PROPERTIES = {"FocusId": ("b", True), "ActiveSurroundingText": ("b", True)}


def serve(settings: LiveSettings, launched: bool) -> None:
    """Run until the daemon goes. One that has `launched` us knows the component; any other is told of it."""
    with closing(_connect()) as connection, suppress(ConnectionError):
        if launched:
            connection.send(new_method_call(_DBUS, "RequestName", "su", (component.BUS_NAME, 0)))
        else:
            connection.send(new_method_call(_IBUS, "RegisterComponent", "v", (component.serialised(),)))
        service = _Service(connection, settings)
        while True:
            service.answer_next()


class _Service:
    def __init__(self, connection: DBusConnection, settings: LiveSettings) -> None:
        self._connection, self._settings = connection, settings
        self._engines: dict[str, EngineObject] = {}  # by object path
        self._numbers = count(1)

    def answer_next(self) -> None:
        unrefined = [engine for engine in self._engines.values() if engine.field.can_refine]
        try:
            message = self._connection.receive(timeout=PAUSE if unrefined else None)
        except TimeoutError:
            for engine in unrefined:
                engine.refine()
            return
        if message.header.message_type is MessageType.method_call:
            self._connection.send(self._answer(message))
        elif message.header.message_type is MessageType.error:
            raise ShunshouError(f"IBus refused the engine: {' '.join(map(str, message.body))}")

    def _answer(self, call: Message) -> Message:
        path, method = call.header.fields[HeaderFields.path], call.header.fields[HeaderFields.member]
        engine = self._engines.get(path)
        match method, call.body:
            case "ProcessKeyEvent", _ if engine:
                return new_method_return(call, "b", (engine.process_key(*call.body),))
            case "CreateEngine", _:
                path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
                emit = partial(self._emit, DBusAddress(path, interface="org.freedesktop.IBus.Engine"))
                self._engines[path] = EngineObject(self._settings, emit)
                return new_method_return(call, "o", (path,))
            case "Destroy", _ if engine:
                self._engines.pop(path).field.close()
            case "GetAll", _:
                return new_method_return(call, "a{sv}", (_PROPERTIES if engine else {},))
            case "Get", (_, name) if name in _PROPERTIES:
                return new_method_return(call, "v", (_PROPERTIES[name],))
            case "Ping", _:
                pass
            case _ if not (engine and engine.answer(method, call.body)):
                return new_error(call, "org.freedesktop.DBus.Error.UnknownMethod", "s", (f"no {method} at {path}",))
            case _:
                pass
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
