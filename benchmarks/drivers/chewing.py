"""libchewing 0.9 or later. Toneless input is its fuzzy mode."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from ctypes import c_char_p, c_int, c_void_p
from pathlib import Path

from .driver import Driver
from .native import find, load, missing

_NAME = "libchewing 0.9"
_LIBRARY = "usr/lib/*/libchewing.so.3"
_UNPACKED = Path.home() / ".cache/zhuyin-peers/chewing"
_PAGE, _BUFFER, _FUZZY = 10, 39, 2


class Chewing(Driver):
    def open(self) -> None:
        path = find(_NAME, _LIBRARY, _UNPACKED, Path("/"))
        self.lib = lib = load(
            _NAME,
            path,
            chewing_new2=c_void_p,
            chewing_config_set_int=c_int,  # which older releases lack
            chewing_buffer_String_static=c_char_p,
            chewing_bopomofo_String_static=c_char_p,
            chewing_commit_String_static=c_char_p,
            chewing_cand_String_static=c_char_p,
        )
        data = path.parents[2] / "share/libchewing"
        self.context = c_void_p(lib.chewing_new2(bytes(data), bytes(self.folder / "chewing.dat"), None, None))
        if not self.context:
            raise missing(_NAME)
        lib.chewing_set_maxChiSymbolLen(self.context, _BUFFER)
        lib.chewing_set_candPerPage(self.context, _PAGE)
        lib.chewing_set_phraseChoiceRearward(self.context, 0)
        if self.toneless:
            lib.chewing_config_set_int(self.context, b"chewing.conversion_engine", _FUZZY)
        self.sent = b""
        self.cursor: int | None = None  # where a typist's would be, if not at the end

    def close(self) -> None:
        self.lib.chewing_delete(self.context)

    def keys(self, syllables: Sequence[str]) -> str:
        return super().keys(syllables) + " " * self.toneless  # the last syllable stays open until a space

    def press(self, key: str) -> None:
        self._send(key)
        self.lib.chewing_buffer_String_static(self.context)
        self.lib.chewing_bopomofo_String_static(self.context)

    def type(self, syllables: Sequence[str]) -> str:
        for key in self.keys(syllables):  # reading the preedit is most of a key's time
            self._send(key)
        return self.text()

    def text(self) -> str:
        return str(self.sent + self.lib.chewing_buffer_String_static(self.context), "utf-8")

    def words(self, position: int) -> list[str]:
        return [word for _, _, word in self._menu(position)]

    def choose(self, position: int, index: int) -> int:
        steps = abs(position - (len(self.text()) if self.cursor is None else self.cursor))
        page, in_list, _ = next(item for at, item in enumerate(self._menu(position)) if at == index)
        self.lib.chewing_cand_choose_by_index(self.context, in_list)
        self.cursor = position
        return steps + 1 + page + 1

    def commit(self) -> None:
        self.lib.chewing_handle_Enter(self.context)
        self.reset()

    def reset(self) -> None:
        self.lib.chewing_Reset(self.context)
        self.lib.chewing_clean_preedit_buf(self.context)  # Reset leaves the old preedit readable
        self.sent, self.cursor = b"", None

    def _send(self, key: str) -> None:
        lib, context = self.lib, self.context
        if key == " ":
            lib.chewing_handle_Space(context)
        else:
            lib.chewing_handle_Default(context, ord(key))
        if lib.chewing_commit_Check(context):
            self.sent += lib.chewing_commit_String_static(context)

    def _menu(self, position: int) -> Iterator[tuple[int, int, str]]:
        """Open the window and walk its lists, longest words first: (page, index in its list, word)."""
        lib, context, pages = self.lib, self.context, 0
        lib.chewing_handle_Home(context)
        for _ in range(position):
            lib.chewing_handle_Right(context)
        lib.chewing_cand_open(context)
        while True:
            lib.chewing_cand_Enumerate(context)
            count: int = lib.chewing_cand_TotalChoice(context)
            for index in range(count):
                yield pages + index // _PAGE, index, lib.chewing_cand_String_static(context).decode()
            pages += -(-count // _PAGE)
            if not lib.chewing_cand_list_has_next(context) or lib.chewing_cand_list_next(context):
                break
        lib.chewing_cand_close(context)
