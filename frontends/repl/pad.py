"""The REPL's text and modes. It plays the application's part for a session, and knows nothing of terminals."""

from __future__ import annotations

from typing import Any

from ...engine import CTRL_PUNCTUATION, LAYOUTS, Engine, Options, View
from ..i18n import translate

_CONTEXT = 300  # characters of the cursor's line that the session is told of

# A terminal sees neither a Shift tap nor Ctrl with punctuation, but it sees Ctrl with a letter.
SESSION_KEYS = {"Ctrl+r": "Reconvert", "Ctrl+w": "Shift+Space", "Ctrl+u": "Ctrl+Delete"}
SWITCHES = {  # fields of Options
    "Ctrl+t": "toneless",
    "Ctrl+f": "fuzzy",
    "Ctrl+x": "mixed",
    "Ctrl+s": "simplified",
    "Ctrl+b": "single_character",
    "Ctrl+n": "associations",
    "Ctrl+p": "learn",
}
ACTIONS = {  # methods of Pad
    "Ctrl+l": "next_layout",
    "Ctrl+e": "toggle_english",
    "Ctrl+o": "hold_ctrl",
    "Ctrl+k": "toggle_chart",
    "Ctrl+g": "show_help",
    "F1": "show_help",
}


class Pad:
    """A text with a cursor, and a session that types at the cursor."""

    def __init__(self, engine: Engine, options: dict[str, Any]) -> None:
        self.engine = engine
        self.session = engine.session(**options)
        self._settings = self.session.options
        self.view = self.session.view
        self.before = self.after = ""  # the committed text on each side of the preedit
        self.notice = ""
        self.shows_chart, self.shows_help = True, False
        self.help_top = 0  # the first row of the help that is shown
        self._ctrl_held = False

    def press(self, key: str) -> None:
        """Answer one of the REPL's own keys, or give the key to the session."""
        self.notice = ""
        if self.shows_help and key in ("Up", "Down"):
            self.help_top += 1 if key == "Down" else -1
            return
        if self.shows_help:
            self.shows_help = False
            if key == "Escape" or ACTIONS.get(key) == "show_help":
                return
        if self._ctrl_held:
            self._ctrl_held = False
            key = f"Ctrl+{key}" if f"Ctrl+{key}" in CTRL_PUNCTUATION else key
        if key in SWITCHES:
            self._switch(SWITCHES[key], not getattr(self.session.options, SWITCHES[key]))
        elif key in ACTIONS:
            getattr(self, ACTIONS[key])()
        else:
            self._show(self.session.press(SESSION_KEYS.get(key, key)))
            if not self.view.handled and not self.view.preedit and self.view.page is None:
                self._edit(key)

    def follow(self, options: dict[str, Any]) -> None:
        """Take the settings that have changed. What was switched here stays as it is otherwise."""
        old, self._settings = self._settings._asdict(), Options.checked(options)
        if changes := {name: value for name, value in self._settings._asdict().items() if value != old[name]}:
            self._show(self.session.configure(**changes))

    def paste(self, text: str) -> None:
        """Pasted text is text, not keys, and is not learned."""
        self.notice, self.shows_help, self._ctrl_held = "", False, False
        self.commit()
        self._place(self.before + text.replace("\r\n", "\n").replace("\r", "\n"), self.after)

    def refine(self) -> bool:
        """The typist has paused, so the neural reranker may have its turn. Returns whether the text changed."""
        earlier, self.view = self.view, self.session.refine()
        return self.view.preedit != earlier.preedit

    def commit(self) -> None:
        """Move the preedit into the text, and learn from it."""
        self.before += self.session.commit()
        self.view = self.session.view

    # Actions, which ACTIONS names.

    def next_layout(self) -> None:
        names = list(LAYOUTS)
        self._switch("layout", names[(names.index(self.session.options.layout) + 1) % len(names)])

    def toggle_english(self) -> None:
        self._show(self.session.set_mode(english=not self.view.english))

    def hold_ctrl(self) -> None:
        """Take the next key as if Ctrl were down."""
        self._ctrl_held = True
        self.notice = "  ".join(key.removeprefix("Ctrl+") + mark for key, mark in CTRL_PUNCTUATION.items())

    def toggle_chart(self) -> None:
        self.shows_chart = not self.shows_chart

    def show_help(self) -> None:
        self.shows_help = True  # any key closes it

    def _show(self, view: View) -> None:
        self.view, self.notice = view, translate(view.notice)
        self.before = self.before[: len(self.before) - view.erase] + view.commit

    def _switch(self, option: str, value: object) -> None:
        self._show(self.session.configure(**{option: value}))

    def _edit(self, key: str) -> None:
        """Answer a key that the session passed on. It follows typing and Backspace by itself."""
        if key == "Enter" or (len(key) == 1 and key.isprintable()):
            self.before += "\n" if key == "Enter" else key
        elif key == "Backspace":
            self.before = self.before[:-1]
        elif key == "Delete":
            self._place(self.before, self.after[1:])
        else:
            text = self.before + self.after
            at = _moved(text, len(self.before), key)
            self._place(text[:at], text[at:])

    def _place(self, before: str, after: str) -> None:
        self.before, self.after = before, after
        self.session.set_context(self._line_end())
        self.view = self.session.view

    def _line_end(self) -> str:
        """The last of the cursor's line before the cursor."""
        return self.before[-_CONTEXT:].rpartition("\n")[2]


def _moved(text: str, at: int, key: str) -> int:
    """Where a key takes the cursor."""

    def start(at: int) -> int:
        return text.rfind("\n", 0, at) + 1

    def end(at: int) -> int:
        return found if (found := text.find("\n", at)) >= 0 else len(text)

    column = at - start(at)
    if key == "Up" and start(at) > 0:
        return min(start(start(at) - 1) + column, start(at) - 1)
    if key == "Down" and end(at) < len(text):
        return min(end(at) + 1 + column, end(end(at) + 1))
    return {"Left": max(at - 1, 0), "Right": min(at + 1, len(text)), "Home": start(at), "End": end(at)}.get(key, at)
