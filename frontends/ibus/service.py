"""The connection to ibus-daemon: makes each engine object that it asks for, and routes calls to them."""

from __future__ import annotations

import asyncio
import os
import shutil
import subprocess
from contextlib import suppress
from functools import partial
from itertools import count

from dbus_fast import AuthError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from ...engine import ShunshouError
from ..desktop import PAUSE
from ..live import LiveSettings
from . import component
from .engine import EngineObject
from .wire import Signal

_IBUS = "org.freedesktop.IBus", "/org/freedesktop/IBus", "org.freedesktop.IBus"  # name, path and interface
_DBUS = "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"
_PROPERTIES = {"FocusId": Variant("b", True), "ActiveSurroundingText": Variant("b", True)}


def serve(settings: LiveSettings, launched: bool) -> None:
    """Run until the daemon goes. One that has `launched` us knows the component; any other is told of it."""
    if launched:
        greeting = Message(*_DBUS, "RequestName", signature="su", body=[component.BUS_NAME, 0])
    else:
        greeting = Message(*_IBUS, "RegisterComponent", signature="v", body=[component.serialised()])

    async def run() -> None:
        bus = await _connect()
        bus.add_message_handler(_Service(bus, settings).receive)
        reply = await bus.call(greeting)
        if reply.message_type is MessageType.ERROR:
            raise ShunshouError(f"IBus refused the engine: {' '.join(map(str, reply.body))}")
        await bus.wait_for_disconnect()

    with suppress(ConnectionError, EOFError):
        asyncio.run(run())


class _Service:
    def __init__(self, bus: MessageBus, settings: LiveSettings) -> None:
        self._bus, self._settings = bus, settings
        self._engines: dict[str, EngineObject] = {}  # by object path
        self._numbers = count(1)
        self._pause: asyncio.TimerHandle | None = None

    def receive(self, message: Message) -> Message | None:
        """The reply to a call. The library answers those that get none here: Ping, and unknown methods."""
        if message.message_type is not MessageType.METHOD_CALL:
            return None
        reply = self._answer(message)
        if self._pause:
            self._pause.cancel()
        if self._unrefined():
            self._pause = asyncio.get_running_loop().call_later(PAUSE, self._refine)
        return reply

    def _unrefined(self) -> list[EngineObject]:
        return [engine for engine in self._engines.values() if engine.field.can_refine]

    def _refine(self) -> None:
        for engine in self._unrefined():
            engine.refine()

    def _answer(self, call: Message) -> Message | None:
        path, method = call.path or "", call.member or ""
        engine = self._engines.get(path)
        match method, call.body:
            case "ProcessKeyEvent", _ if engine:
                return Message.new_method_return(call, "b", [engine.process_key(*call.body)])
            case "CreateEngine", _:
                path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
                self._engines[path] = EngineObject(self._settings, partial(self._emit, path))
                return Message.new_method_return(call, "o", [path])
            case "Destroy", _ if engine:
                self._engines.pop(path).field.close()
                return Message.new_method_return(call)
            case "GetAll", _:
                return Message.new_method_return(call, "a{sv}", [_PROPERTIES if engine else {}])
            case "Get", (_, name) if name in _PROPERTIES:
                return Message.new_method_return(call, "v", [_PROPERTIES[name]])
            case _:
                return Message.new_method_return(call) if engine and engine.answer(method, call.body) else None

    def _emit(self, path: str, signal: Signal) -> None:
        name, signature, arguments = signal
        message = Message.new_signal(path, "org.freedesktop.IBus.Engine", name, signature, list(arguments))
        self._bus.send(message)  # pyright: ignore[reportUnknownMemberType]


async def _connect() -> MessageBus:
    address = os.environ.get("IBUS_ADDRESS")
    if not address:
        if not shutil.which("ibus"):
            raise ShunshouError(component.MISSING)
        address = subprocess.run(["ibus", "address"], capture_output=True, text=True, check=False).stdout.strip()
    try:
        # With no address, the library would connect to the session's bus instead.
        return await MessageBus(address or "(null)", auth_timeout=10).connect()
    except (OSError, ValueError, AuthError) as error:
        raise ShunshouError("IBus is not running in this session; start it with: ibus-daemon -drx") from error
