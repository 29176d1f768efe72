"""Shunshou, through its public names. Corrections are real keys in the real window."""

from __future__ import annotations

from ...engine import PICK_KEYS, Candidate, Engine
from .driver import Driver


class Shunshou(Driver):
    look_back = 0  # the window lists every word that covers the cursor
    model: str | None = None  # a trained model's folder

    def open(self) -> None:
        self.engine = Engine(model=self.model)
        self.session = self.engine.session(toneless=self.toneless, complete=False)
        self.sent = self.preedit = ""

    def close(self) -> None:
        self.engine.close()

    def press(self, key: str) -> None:
        view = self.session.press(key)
        self.sent += view.commit
        self.preedit = view.preedit

    def text(self) -> str:
        return self.sent + self.preedit

    def words(self, position: int) -> list[str]:
        return [candidate.text for candidate in self.candidates(position)]

    def candidates(self, position: int) -> list[Candidate]:
        return [] if self.sent else self.session.candidates(position)

    def choose(self, position: int, index: int) -> int:
        cursor, last = self.session.view.cursor, len(self.preedit) - 1
        steps = position - cursor if position != last or cursor <= last else 0  # at the end, Down is for the last one
        page, slot = divmod(index, self.session.options.page_size)
        keys = ["Right"] * steps + ["Left"] * -steps + ["Down"] + ["PageDown"] * page + [PICK_KEYS[slot]]
        for key in keys:
            self.press(key)
        return len(keys)

    def commit(self) -> None:
        self.session.press("Enter")
        self.sent = self.preedit = ""

    def reset(self) -> None:
        self.session.reset()
        self.sent = self.preedit = ""

    def freeze(self) -> None:
        """It still commits, so that one piece stays the context of the next."""
        self.session = self.engine.session(toneless=self.toneless, complete=False, learn=False)


class ShunshouOnDisk(Shunshou):
    """As people run it, for timing: with a profile file and every default."""

    def open(self) -> None:
        self.engine = Engine(self.folder / "profile.sqlite3", self.model)
        self.session = self.engine.session(toneless=self.toneless)
        self.sent = self.preedit = ""
