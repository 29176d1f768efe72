"""librime with the bopomofo_tw schema as Debian ships it, which has no grammar model."""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from ctypes import Structure, byref, c_char_p, c_int, c_size_t, c_void_p, sizeof
from pathlib import Path
from typing import Any

from ...engine import Candidate
from .driver import Driver, Pick, is_right
from .native import find, load, missing

_NAME = "Rime"
_RETURN, _PAGE_DOWN, _SELECT_KEYS = 0xFF0D, 0xFF56, b"ABCDE"


def _struct(**fields: Any) -> Any:
    return type("Struct", (Structure,), {"_fields_": list(fields.items())})


def _sized(kind: Any, **fields: Any) -> Any:
    return kind(data_size=sizeof(kind) - sizeof(c_int), **fields)


_Traits = _struct(
    data_size=c_int,
    shared_dir=c_char_p,
    user_dir=c_char_p,
    distribution=c_char_p * 3,
    app_name=c_char_p,
    modules=c_void_p,
    min_log_level=c_int,
    dirs=c_char_p * 3,
)
_Context = _struct(
    data_size=c_int,
    composition=_struct(numbers=c_int * 4, preedit=c_char_p),
    menu=_struct(page_size=c_int, numbers=c_int * 4, pointers=c_void_p * 2),
    preview=c_char_p,
    labels=c_void_p,
)
_Commit = _struct(data_size=c_int, text=c_char_p)
_Cursor = _struct(ptr=c_void_p, index=c_int, text=c_char_p, rest=c_void_p * 2)


class Rime(Driver):
    set_up = False

    def open(self) -> None:
        self.lib = lib = load(_NAME, "librime.so.1", RimeCreateSession=c_size_t)
        shared = find(_NAME, "usr/share/rime-data/bopomofo_tw.schema.yaml", Path("/")).parent
        (self.folder / "default.custom.yaml").write_text("patch:\n  schema_list:\n    - schema: bopomofo_tw\n")
        try:
            command = ["rime_deployer", "--build", self.folder, shared, self.folder / "build"]
            subprocess.run(command, check=True, capture_output=True, env={"GLOG_log_dir": str(self.folder)})
        except (OSError, subprocess.CalledProcessError) as error:
            raise missing(_NAME) from error
        traits = _sized(
            _Traits, shared_dir=bytes(shared), user_dir=bytes(self.folder), app_name=b"rime.peers", min_log_level=3
        )
        if not Rime.set_up:  # a second call would abort the process
            lib.RimeSetup(byref(traits))
            Rime.set_up = True
        lib.RimeInitialize(byref(traits))
        self.session = c_size_t(lib.RimeCreateSession())
        self.context = _sized(_Context)
        self.preview: bytes = b""
        self.confirmed = 0

    def close(self) -> None:
        self.lib.RimeFinalize()

    def press(self, key: str) -> None:
        self._send(ord(key))

    def type(self, syllables: Sequence[str]) -> str:
        *keys, last = self.keys(syllables)
        for key in keys:  # reading the preedit is most of a key's time
            self.lib.RimeProcessKey(self.session, ord(key), 0)
        self.press(last)
        return self.text()

    def text(self) -> str:
        return self.preview.decode()

    def words(self, position: int) -> list[str]:
        """Rime only offers words at the first unconfirmed character, whatever `position` is."""
        cursor, words = _Cursor(), list[str]()
        if self.lib.RimeCandidateListBegin(self.session, byref(cursor)):
            while self.lib.RimeCandidateListNext(byref(cursor)):
                words.append(cursor.text.decode())
            self.lib.RimeCandidateListEnd(byref(cursor))
        return words

    def candidates(self, position: int) -> list[Candidate]:
        return super().candidates(self.confirmed)

    def choose(self, position: int, index: int) -> int:
        self.confirmed = self.candidates(position)[index].end
        page, slot = divmod(index, len(_SELECT_KEYS))
        for _ in range(page):
            self._send(_PAGE_DOWN)
        self._send(_SELECT_KEYS[slot])
        return page + 1

    def fix(self, position: int, wanted: str) -> Pick | None:
        """Confirm word by word, as the text stands, up to the word that mends the error."""
        goal, keys = self.text()[:position] + wanted[position:], 0
        while self.confirmed <= position:
            window = self.candidates(position)
            right = [index for index, candidate in enumerate(window) if is_right(candidate, goal)]
            if not right:
                break
            keys += self.choose(position, max(right, key=lambda index: window[index].end))
            if self.confirmed > position:
                return Pick(next(index for index in right if window[index].end > position) + 1, len(window), keys)
        return None

    def commit(self) -> None:
        while self.preview:  # Return confirms one segment; the last one commits
            self._send(_RETURN)
        commit = _sized(_Commit)
        self.lib.RimeGetCommit(self.session, byref(commit))
        self.lib.RimeFreeCommit(byref(commit))
        self.confirmed = 0

    def reset(self) -> None:
        self.lib.RimeClearComposition(self.session)
        self.preview, self.confirmed = b"", 0

    def _send(self, keysym: int) -> None:
        self.lib.RimeProcessKey(self.session, keysym, 0)
        self.lib.RimeGetContext(self.session, byref(self.context))
        self.preview = self.context.preview or b""
        self.lib.RimeFreeContext(byref(self.context))
