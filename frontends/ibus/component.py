"""How IBus comes to know the engine: its description, and the file that holds it."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

from dbus_fast import Variant

from ...engine import FileError, ShunshouError
from ..desktop import COMMAND, icon
from . import wire

BUS_NAME = "org.freedesktop.IBus.Shunshou"
MISSING = "IBus is not installed; install your system's ibus package, for example with: sudo apt install ibus"

_COMMAND = [*COMMAND, "ibus"]
_DESCRIPTION = "A Bopomofo input method that learns from its user"
# Both are in the order in which IBus serialises them.
_COMPONENT = {
    "name": BUS_NAME,
    "description": _DESCRIPTION,
    "version": "",
    "license": "MIT",
    "author": "",
    "homepage": "",
    "exec": shlex.join([*_COMMAND, "--launched"]),
    "textdomain": "",
}
_ENGINE: dict[str, str | int] = {
    "name": "shunshou",
    "longname": "順手 Shunshou",
    "description": _DESCRIPTION,
    "language": "zh_TW",
    "license": "MIT",
    "author": "",
    "icon": icon("shunshou.png"),
    "layout": "us",  # Zhuyin layouts are places on a US keyboard
    "rank": 0,
    "hotkeys": "",
    "symbol": "順",
    "setup": shlex.join([*COMMAND, "setup"]),
    "layout_variant": "",
    "layout_option": "",
    "version": "",
    "textdomain": "",
    "icon_prop_key": "InputMode",
}


def serialised() -> Variant:
    """The component, for telling a running daemon of it."""
    signature = "".join("u" if isinstance(value, int) else "s" for value in _ENGINE.values())
    engine = wire.serialised("IBusEngineDesc", signature, *_ENGINE.values())
    return wire.serialised("IBusComponent", "s" * len(_COMPONENT) + "avav", *_COMPONENT.values(), [], [engine])


def install() -> Path:
    """Write the component file, and return its path."""
    if not shutil.which("ibus-daemon"):
        raise ShunshouError(MISSING)
    root = _element("component", _COMPONENT)
    ElementTree.SubElement(root, "engines").append(_element("engine", _ENGINE))
    ElementTree.indent(root)
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)
        path.chmod(0o644)  # root writes it, and the user's daemon reads it
    except PermissionError as error:
        raise _needs_root(path, "install") from error
    return path


def uninstall() -> Path | None:
    """Remove the component file, and return its path if there was one."""
    path = _path()
    try:
        path.unlink()
    except FileNotFoundError:
        return None
    except PermissionError as error:
        raise _needs_root(path, "uninstall") from error
    return path


def _path() -> Path:
    """IBus looks in IBUS_COMPONENT_PATH if that is set, and otherwise only in the system's folder."""
    return Path(os.environ.get("IBUS_COMPONENT_PATH", "").split(":")[0] or "/usr/share/ibus/component", "shunshou.xml")


def _element(tag: str, values: dict[str, str] | dict[str, str | int]) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    for name, value in values.items():
        ElementTree.SubElement(element, name).text = str(value)
    return element


def _needs_root(path: Path, action: str) -> FileError:
    return FileError(f"{path}: permission denied; run: sudo {shlex.join([*_COMMAND, action])}")
