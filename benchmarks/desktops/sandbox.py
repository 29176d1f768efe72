"""A home folder and processes of their own, from which nothing of the user's desktop can be reached."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from ...dicts.errors import ShunshouError

Result = TypeVar("Result")

SHUNSHOU = (sys.executable, "-m", "shunshou.frontends")
PATIENCE = 60  # seconds
_KEPT = ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "CXX", "PKG_CONFIG_PATH", "SYSTEMROOT")


class Sandbox(ExitStack):
    def __init__(self, home: Path) -> None:
        super().__init__()
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.settings = home / ".config/shunshou/settings.toml"
        self.profile = home / ".local/share/shunshou/profile.sqlite3"
        self.environment = {name: os.environ[name] for name in _KEPT if name in os.environ} | {
            "HOME": str(home),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home),  # for platformdirs, on Windows
            "LANG": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus",
            "IBUS_ADDRESS": f"unix:path={home}/ibus",
            "IBUS_COMPONENT_PATH": str(home / "components"),
            "GIO_USE_VFS": "local",
        }
        self.write(self.settings, "")

    def write(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def shunshou(self, *arguments: str) -> str:
        """Run one of our commands, and return its output."""
        done = subprocess.run([*SHUNSHOU, *arguments], env=self.environment, capture_output=True, check=False)
        if done.returncode:
            raise ShunshouError(done.stderr.decode(errors="replace").strip().removeprefix("shunshou: "))
        return done.stdout.decode(errors="replace")

    def start(self, *command: str, **streams: Any) -> subprocess.Popen[Any]:
        """A process that ends with the sandbox."""
        process = self.enter_context(subprocess.Popen(command, env=self.environment, **streams))
        self.callback(process.terminate)
        return process


def wait_for(condition: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise ShunshouError(f"the desktop did not answer in {PATIENCE} seconds")
        time.sleep(0.02)
    return result
