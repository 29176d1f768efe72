"""What a desktop is pointed to: our command, our icons and the setup page."""

from __future__ import annotations

import os
import sys
from typing import Any

# How a host starts us. -P keeps the host's working folder off the import path.
COMMAND = (sys.executable, "-P", "-m", "shunshou.frontends")


def icon(name: str) -> str:
    """The path of an icon that we ship."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "data", name)


def open_setup(flags: dict[str, Any]) -> None:
    """On the same files as `flags`. Its output holds the page's secret link, which must not reach the system log."""
    import subprocess

    arguments = [f"--{name}={flags[name]}" for name in ("settings", "profile", "model") if name in flags]
    if flags.get("no_profile"):
        arguments.append("--no-profile")
    subprocess.Popen(
        [*COMMAND, "setup", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=subprocess.CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )
