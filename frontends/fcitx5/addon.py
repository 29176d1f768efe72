"""Builds the addon and registers it in the user's own data folder, where fcitx5 looks by default."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from ...engine import ShunshouError
from ..desktop import COMMAND, icon

_SOURCE = Path(__file__).parent / "data" / "addon.cpp"
_ICONS = {"shunshou": "shunshou"} | {f"shunshou-{name}": name for name in ("chinese", "english", "full", "half")}
_PACKAGES = (
    "Debian and Ubuntu: sudo apt install fcitx5 libfcitx5core-dev g++ pkg-config; "
    "Fedora: sudo dnf install fcitx5 fcitx5-devel gcc-c++; Arch: sudo pacman -S fcitx5 base-devel"
)
# fcitx5 searches no folder of the user's for libraries, but it takes a full path, to which it adds ".so".
_ADDON = """\
[Addon]
Name=Shunshou
Name[zh_TW]=順手
Category=InputMethod
Type=SharedLibrary
Library={library}
OnDemand=True
"""
_INPUT_METHOD = """\
[InputMethod]
Name=Shunshou
Name[zh_TW]=順手
Icon=shunshou
Label=順
LangCode=zh_TW
Addon=shunshou
"""


def install() -> Path:
    """Return the library's path. An addon that is there already stays until the new one has been built."""
    compiler, flags = _tools()
    library, addon, input_method, *icons = _files()
    for path in _files():
        path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=library.parent) as folder:
        built = Path(folder, library.name)
        command = ",".join(map(_c_string, [*COMMAND, "fcitx5", "--launched"]))
        # C++20, because fcitx5's headers need it from 5.1.13.
        options = ["-std=c++20", "-shared", "-fPIC", f"-DSHUNSHOU_COMMAND={command}"]
        done = _run(*compiler, *options, str(_SOURCE), "-o", str(built), *flags)
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise ShunshouError(f"the addon did not compile: {errors[0] if errors else done.stderr.strip()}")
        built.replace(library)  # by rename, since a running fcitx5 has the old file mapped
    addon.write_text(_ADDON.format(library=library.with_suffix("")), "utf-8")
    input_method.write_text(_INPUT_METHOD, "utf-8")
    for path in icons:
        shutil.copyfile(icon(f"{_ICONS[path.stem]}.png"), path)
    return library


def uninstall() -> bool:
    """Whether there was anything to remove."""
    found = [path for path in _files() if path.exists()]
    for path in found:
        path.unlink()
    return bool(found)


def _files() -> list[Path]:
    data = platformdirs.user_data_path()
    ours = ("fcitx5/lib/shunshou.so", "fcitx5/addon/shunshou.conf", "fcitx5/inputmethod/shunshou.conf")
    return [data / name for name in ours] + [data / f"icons/hicolor/48x48/apps/{name}.png" for name in _ICONS]


def _tools() -> tuple[list[str], list[str]]:
    """The compiler, and its flags for fcitx5."""
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    programs = {"fcitx5": "fcitx5", f"a C++ compiler ({compiler[0]})": compiler[0], "pkg-config": "pkg-config"}
    missing = [name for name, program in programs.items() if not shutil.which(program)]
    flags = "" if "pkg-config" in missing else _run("pkg-config", "--cflags", "--libs", "Fcitx5Core").stdout
    if not flags and "pkg-config" not in missing:
        missing.append("fcitx5's development files")
    if missing:
        raise ShunshouError(f"not installed: {', '.join(missing)}. {_PACKAGES}")
    return compiler, shlex.split(flags)


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def _c_string(text: str) -> str:
    """Every byte is escaped, so that no character of a path means anything to the compiler."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(text)) + '"'
