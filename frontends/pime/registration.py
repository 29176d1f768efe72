"""Adds our back end to an installed PIME, and takes it out again."""

from __future__ import annotations

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...engine import FileError, ShunshouError
from ..desktop import icon

NAME = "shunshou"
_GUID = "{8B1F6C52-4D0A-4E7B-9A35-5E2C7D41B9F6}"
_PYTHON = Path("python", "Scripts", "python.exe") if sys.platform == "win32" else Path("python", "bin", "python")
# PIME 1.3 takes only a command inside its own folder, with one argument. So the folder gets a virtual environment,
# whose python.exe starts the real one wherever that is, and this script as the argument.
_SCRIPT = '''"""Written by `shunshou pime install`."""
import sys
from shunshou.frontends.cli import main

sys.argv[1:] = ["pime"]
main()
'''


def install(root: Path | None) -> Path:
    """Return the back end's folder."""
    root = _checked_root(root)
    others, folder = _other_backends(root), root / NAME
    ours = {"name": NAME, "command": str(NAME / _PYTHON), "workingDir": NAME, "params": "server.py"}
    with _as_administrator():
        _write_backend(folder)
        _write_json(root / "backends.json", [*others, ours])
    _run_regsvr32(root)
    return folder


def uninstall(root: Path | None) -> bool:
    """Whether there was anything to remove."""
    root = _checked_root(root)
    others, folder = _other_backends(root), root / NAME
    if not folder.exists() and others == _backends(root):
        return False
    with _as_administrator():
        _write_json(root / "backends.json", others)
    # The DLL can only unregister all of PIME's input methods. Registering again brings back those that remain.
    _run_regsvr32(root, "/u")
    _run_regsvr32(root)
    shutil.rmtree(folder, ignore_errors=True)  # a back end that is running keeps its python.exe, which does no harm
    return True


def _checked_root(root: Path | None) -> Path:
    if root is None:
        programs = os.environ.get("PROGRAMFILES(X86)") or os.environ.get("PROGRAMFILES")
        if not programs:
            raise ShunshouError("PIME is for Windows")
        root = Path(programs, "PIME")
    if not (root / "backends.json").is_file():
        raise ShunshouError(f"PIME is not in {root}; install it first, or name its folder with --root")
    return root.resolve()


def _backends(root: Path) -> list[Any]:
    path = root / "backends.json"
    try:
        backends = json.loads(path.read_bytes())
    except ValueError as error:
        raise FileError(f"{path}: not valid JSON: {error}") from error
    match backends:
        case [*entries] if all(isinstance(entry, dict) for entry in entries):
            return entries
        case _:
            raise FileError(f"{path}: not a list of back ends")


def _other_backends(root: Path) -> list[Any]:
    return [backend for backend in _backends(root) if backend.get("name") != NAME]


def _write_backend(folder: Path) -> None:
    python = folder / _PYTHON
    if python.exists():  # Windows lets a running program be renamed, but not overwritten
        python.replace(python.with_name(f"replaced-{os.getpid()}"))
    venv.create(folder / "python", symlinks=sys.platform != "win32")
    # In escapes, since Python reads a .pth file in the system's code page.
    ours = [*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])]
    lines = [f"import site; site.addsitedir({path!a})\n" for path in ours]
    (next((folder / "python").rglob("site-packages")) / "shunshou.pth").write_text("".join(lines), "ascii")
    (folder / "server.py").write_text(_SCRIPT, "ascii")
    input_method = folder / "input_methods" / NAME
    input_method.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(icon("shunshou.ico"), input_method / "icon.ico")
    description = {
        "name": "順手",
        "guid": _GUID,
        "locale": "zh-Hant-TW",
        "fallbackLocale": "zh-TW",
        "icon": "icon.ico",
        "configTool": str(python.with_stem("pythonw")),
        "configToolParams": "-P -m shunshou.frontends setup",
    }
    _write_json(input_method / "ime.json", description)


def _write_json(path: Path, value: object) -> None:
    """By rename, so that a failure cannot cost PIME its other back ends."""
    new = path.with_suffix(".new")
    new.write_text(json.dumps(value, ensure_ascii=False, indent=4) + "\n", "utf-8")
    new.replace(path)


@contextmanager
def _as_administrator() -> Generator[None]:
    try:
        yield
    except PermissionError as error:
        raise FileError(
            f"{error.filename}: permission denied; run this in a terminal opened as administrator"
        ) from error


def _run_regsvr32(root: Path, *flags: str) -> None:
    """On registering, PIME's DLL tells Windows of each input method that it finds."""
    for architecture in ("x86", "x64", "arm64") if sys.platform == "win32" else ():
        library = root / architecture / "PIMETextService.dll"
        if not library.exists() or (architecture == "arm64" and not os.environ.get("PROGRAMFILES(ARM)")):
            continue
        if status := subprocess.run(["regsvr32", "/s", *flags, library], check=False).returncode:
            raise ShunshouError(f"regsvr32 failed on {library}, with status {status}")
