"""An application's connection to D-Bus."""

from __future__ import annotations

import asyncio
from contextlib import closing
from typing import Any

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus

from ...dicts.errors import ShunshouError
from .sandbox import PATIENCE, Sandbox, wait_for

Address = tuple[str, str, str]  # a name on the bus, an object's path, and an interface
DBUS = "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"


class Bus:
    def __init__(self, sandbox: Sandbox, address: str) -> None:
        async def connect() -> MessageBus | None:
            try:
                return await MessageBus(address, auth_timeout=PATIENCE).connect()
            except (FileNotFoundError, ConnectionRefusedError):
                return None

        self.signals: list[tuple[str, list[Any]]] = []  # each name and its arguments, until the caller clears it
        self._reply: Message | None = None
        self._loop = sandbox.enter_context(closing(asyncio.new_event_loop()))
        connection = wait_for(lambda: self._loop.run_until_complete(connect()))
        assert connection
        self.connection = connection
        connection.add_message_handler(self._note)
        sandbox.callback(connection.disconnect)

    def call(self, address: Address, method: str, signature: str = "", *arguments: object) -> list[Any]:
        """It runs the loop by hand, since a task for each call would add a tenth to the time of a key."""
        self._reply = None
        call = Message(*address, method, signature=signature, body=list(arguments))
        self.connection.send(call)  # pyright: ignore[reportUnknownMemberType]
        timeout = self._loop.call_later(PATIENCE, self._loop.stop)
        self._loop.run_forever()
        timeout.cancel()
        if not (reply := self._reply):
            raise ShunshouError(f"{method} got no answer in {PATIENCE} seconds")
        if reply.message_type is MessageType.ERROR:
            raise ShunshouError(f"{method} failed: {reply.body}")
        return reply.body

    def _note(self, message: Message) -> None:
        if message.message_type is MessageType.SIGNAL:
            self.signals.append((message.member or "", message.body))
        elif message.message_type is not MessageType.METHOD_CALL:
            self._reply = message
            self._loop.stop()
