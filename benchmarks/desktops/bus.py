"""An application's connection to D-Bus."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from jeepney import DBusAddress, HeaderFields, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection

from ...dicts.errors import ShunshouError
from .sandbox import PATIENCE, Sandbox, wait_for

DBUS = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")


class Bus:
    def __init__(self, sandbox: Sandbox, address: str) -> None:
        def connect() -> Any:
            try:
                return open_dbus_connection(address, auth_timeout=PATIENCE)
            except (FileNotFoundError, ConnectionRefusedError):
                return None

        self.connection = sandbox.enter_context(closing(wait_for(connect)))
        self.signals: list[tuple[str, tuple[Any, ...]]] = []  # each name and its arguments, until the caller clears it

    def call(self, address: DBusAddress, method: str, signature: str = "", *arguments: object) -> tuple[Any, ...]:
        self.connection.send(new_method_call(address, method, signature, arguments))
        while True:
            message = self.connection.receive(timeout=PATIENCE)
            match message.header.message_type:
                case MessageType.method_return:
                    return message.body
                case MessageType.error:
                    raise ShunshouError(f"{method} failed: {message.body}")
                case _:
                    self.signals.append((message.header.fields[HeaderFields.member], message.body))
