"""A text field on a real fcitx5."""

from __future__ import annotations

from typing import Any

from .bus import DBUS, Bus
from .sandbox import Sandbox, wait_for

_NAME = "org.fcitx.Fcitx5"
CAPABILITIES = 1 << 1 | 1 << 4 | 1 << 6 | 1 << 39  # it draws the preedit and the panel, and reports surrounding text
_PROFILE = """\
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=shunshou
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=shunshou
[GroupOrder]
0=Default
"""
# A bus that can start no service, so that nothing of the real desktop is woken.
_BUS = """\
<busconfig><type>session</type><listen>{address}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
"""


class Fcitx5:
    def __init__(self, sandbox: Sandbox) -> None:
        home, address = sandbox.home, sandbox.environment["DBUS_SESSION_BUS_ADDRESS"]
        sandbox.shunshou("fcitx5", "install")
        sandbox.write(home / ".config/fcitx5/profile", _PROFILE)
        sandbox.write(home / ".config/fcitx5/config", "[Behavior]\nActiveByDefault=True\n")
        sandbox.write(home / "bus.conf", _BUS.format(address=address))
        log = sandbox.enter_context((home / "log").open("w"))
        sandbox.start("dbus-daemon", f"--config-file={home}/bus.conf", stderr=log)
        self.bus = Bus(sandbox, address)
        addons = "--enable=keyboard,dbus,dbusfrontend,kimpanel,shunshou"
        self.process = sandbox.start("fcitx5", "--disable=all", addons, stderr=log)
        wait_for(lambda: self.bus.call(DBUS, "NameHasOwner", "s", _NAME)[0])
        factory = _NAME, "/org/freedesktop/portal/inputmethod", "org.fcitx.Fcitx.InputMethod1"
        path, _ = self.bus.call(factory, "CreateInputContext", "a(ss)", [("program", "shunshou-bench")])
        self._field = _NAME, path, "org.fcitx.Fcitx.InputContext1"
        self.call("SetCapability", "t", CAPABILITIES)
        self.call("FocusIn")

    def call(self, method: str, signature: str = "", *arguments: object) -> list[Any]:
        return self.bus.call(self._field, method, signature, *arguments)

    def press(self, keysym: int) -> bool:
        self.bus.signals.clear()
        return self.call("ProcessKeyEvent", "uuubu", keysym, 0, 0, False, 0)[0]
