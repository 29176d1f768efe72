"""A text field on a real ibus-daemon."""

from __future__ import annotations

from .bus import Bus
from .sandbox import Sandbox

_NAME = "org.freedesktop.IBus"
_CAPABILITIES = 0b111111  # it draws everything itself, and reports surrounding text


def start_daemon(sandbox: Sandbox) -> None:
    sandbox.start("ibus-daemon", "--single", "--cache=none", "--address", sandbox.environment["IBUS_ADDRESS"])


class IBus:
    def __init__(self, sandbox: Sandbox) -> None:
        sandbox.shunshou("ibus", "install")
        start_daemon(sandbox)
        self._bus = Bus(sandbox, sandbox.environment["IBUS_ADDRESS"])
        daemon = _NAME, "/org/freedesktop/IBus", _NAME
        (path,) = self._bus.call(daemon, "CreateInputContext", "s", "shunshou-bench")
        self._field = _NAME, path, f"{_NAME}.InputContext"
        self._bus.call(self._field, "SetCapabilities", "u", _CAPABILITIES)
        self._bus.call(self._field, "FocusIn")
        self._bus.call(daemon, "SetGlobalEngine", "s", "shunshou")

    def press(self, keysym: int) -> bool:
        self._bus.signals.clear()
        return self._bus.call(self._field, "ProcessKeyEvent", "uuu", keysym, 0, 0)[0]
