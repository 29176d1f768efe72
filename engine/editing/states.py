"""The editor's states. Each answers a key, by its table in the keymap, and returns the state that follows."""

from __future__ import annotations

from collections.abc import Callable

from ...dicts.errors import ShunshouError
from ..conversion.nodes import Pin
from ..input.symbols import MENU, full_width
from ..view import Candidate
from .editor import Editor
from .window import Window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .keymap import Keymap

    Answer = tuple["State", bool]  # the next state, and whether the key was handled


class State:
    """A view shows whichever of these attributes a state sets."""

    window: Window | None = None
    anchor: int | None = None  # the other end of the marked range, in strokes
    associations: tuple[str, ...] = ()
    spells = False  # whether a Zhuyin key goes straight to the editor
    completes = False  # whether a completion may be shown

    def __init__(self, editor: Editor) -> None:
        self.editor = editor

    def press(self, key: str, keymap: Keymap) -> Answer:
        raise NotImplementedError

    def close(self) -> State:
        return Composing(self.editor)

    def toggle_width(self) -> State:
        self.editor.toggle_width()
        return self

    def _change_profile(self, change: Callable[[], str]) -> None:
        try:
            self.editor.notify(change() if self.editor.options.learn else "learning is off")
        except ShunshouError as error:
            self.editor.notify(str(error))


class Composing(State):
    """Typing, with nothing open but perhaps a syllable."""

    spells = completes = True

    def press(self, key: str, keymap: Keymap) -> Answer:
        editor = self.editor
        if key == keymap.completion_key and editor.suggester.active and editor.suggester.text:
            editor.accept_completion()
            return self, True
        empty = editor.is_empty()
        if action := keymap.always.get(key) or (None if empty else keymap.composing.get(key)):
            return action(self), True
        if is_text(key, keymap):
            state = None if editor.english else self._type_zhuyin(key, keymap)
            if state := state or self._type_text(key, keymap):
                return state, True
        if empty:
            editor.context.pass_on(key)
            editor.clear()
        return self, False

    def toggle_english(self) -> State:
        self.editor.toggle_english()
        return self

    def commit(self) -> State:
        editor = self.editor
        if editor.commit() and editor.options.associations:
            from ..conversion.associations import associations

            found = associations(editor.lattice.dictionary, editor.context.hypothesis, editor.context.text)
            return Suggesting(editor, tuple(map(editor.shown, found)))
        return self.close()

    def open_candidates(self, by_space: bool = False) -> State:
        self.editor.leave_syllable()
        candidates = self.editor.candidates_at_cursor()
        return SelectingCandidate(self.editor, candidates, by_space) if candidates else self.close()

    def start_cycle(self) -> State:
        editor = self.editor
        editor.leave_syllable()
        candidates = editor.candidates_at_cursor()
        cycle = candidates[:1] + [c for c in candidates if c.text != editor.text[c.start : c.end]]
        return Cycling(editor, cycle).advance() if cycle else self.close()

    def mark(self, move: Callable[[Editor], None]) -> State:
        editor = self.editor
        editor.leave_syllable()
        anchor = editor.at if self.anchor is None else self.anchor
        move(editor)
        return self.close() if anchor == editor.at else Marking(editor, anchor)

    def _type_zhuyin(self, key: str, keymap: Keymap) -> State | None:
        """For a character that has a job in Chinese mode, other than standing for itself or for a mark."""
        editor, layout, options = self.editor, self.editor.syllable.layout, self.editor.options
        if editor.syllable.takes(key):
            editor.spell(key)
            return self.close()
        if key == keymap.symbol_menu_key:
            editor.leave_syllable()
            return SelectingSymbol(editor, list(MENU))
        if editor.is_empty():
            return None
        if key == " " and options.space_opens and not self._after_latin():
            return self.open_candidates(by_space=True)
        if key == keymap.pinyin_separator and layout.is_pinyin and editor.syllable.open_strokes():
            editor.leave_syllable()
            return None if options.mixed else self.close()
        if key != " " and key in layout.tones:
            editor.notify("a tone needs a syllable before it")
            return self
        return None

    def _type_text(self, key: str, keymap: Keymap) -> State | None:
        """Plain text with nothing before it is left to the application."""
        editor, empty = self.editor, self.editor.is_empty()
        mark = keymap.ctrl_punctuation.get(key) or (None if editor.english else keymap.punctuation.get(key))
        if key == ":" and editor.options.mixed and self._after_latin():  # 3:30, https://
            mark = None
        if mark is None and empty and not editor.full_width and (editor.english or not "A" <= key <= "Z"):
            return None
        editor.insert(mark or (full_width(key) if editor.full_width else key))
        return self.commit() if editor.english and empty else self.close()

    def _after_latin(self) -> bool:
        editor = self.editor
        before = editor.text[editor.cursor - 1 : editor.cursor]
        if editor.options.mixed:
            return before != "" and before.isascii()
        return before.isascii() and before.isalnum() and editor.cursor == len(editor.text)  # it has no candidates


class Marking(Composing):
    """A range is marked, to be saved as a phrase. Any edit drops the mark."""

    spells = completes = False

    def __init__(self, editor: Editor, anchor: int) -> None:
        super().__init__(editor)
        self.anchor = anchor

    def press(self, key: str, keymap: Keymap) -> Answer:
        action = keymap.marking.get(key)
        return (action(self), True) if action else super().press(key, keymap)

    def save(self) -> State:
        self._change_profile(lambda: self.editor.save(*sorted((self.anchor or 0, self.editor.at))))
        return self.close()


class Cycling(State):
    """Tab is going through the candidates at the cursor, with no window."""

    def __init__(self, editor: Editor, cycle: list[Candidate]) -> None:
        super().__init__(editor)
        self._cycle = cycle
        self._pins: list[Pin | None] = editor.lattice.pins()  # as they were before the first Tab

    def press(self, key: str, keymap: Keymap) -> Answer:
        action = keymap.cycling.get(key)
        return (action(self), True) if action else self.close().press(key, keymap)

    def next(self) -> State:
        self.editor.restore_pins(self._pins)  # each candidate is tried on the text as it was, so none leaves a trace
        return self.advance()

    def advance(self) -> State:
        editor, at = self.editor, self.editor.at
        self._cycle = self._cycle[1:] + self._cycle[:1]
        if len(self._cycle) > 1 and self._cycle[0] in editor.candidates_at_cursor():
            editor.choose(self._cycle[0])
            editor.move(at)
        return self


class Suggesting(State):
    """After a commit, the words that may follow it are on offer."""

    completes = True

    def __init__(self, editor: Editor, associations: tuple[str, ...]) -> None:
        super().__init__(editor)
        self.associations = associations

    def press(self, key: str, keymap: Keymap) -> Answer:
        if text := dict(zip(keymap.association_keys, self.associations, strict=False)).get(key):
            self.editor.insert(text)
            return Composing(self.editor).commit(), True
        action = keymap.suggesting.get(key) if self.associations else None
        return (action(self), True) if action else self.close().press(key, keymap)


class Selecting(State):
    """A window is open."""

    def __init__(self, editor: Editor, items: list[str]) -> None:
        super().__init__(editor)
        self.window = self.list = Window(items, editor.options.page_size)

    def press(self, key: str, keymap: Keymap) -> Answer:
        if len(key) == 1 and key in keymap.pick_keys:
            return self.pick() if self.list.point_at(keymap.pick_keys.index(key)) else self, True
        if action := keymap.selecting.get(key):
            return action(self), True
        if key in keymap.always or is_text(key, keymap) or (key in keymap.composing and not self.editor.is_empty()):
            return self.close().press(key, keymap)
        return self, False

    def pick(self) -> State:
        """Take the highlighted item."""
        raise NotImplementedError

    def forget(self) -> State:
        return self


class SelectingCandidate(Selecting):
    def __init__(self, editor: Editor, candidates: list[Candidate], by_space: bool) -> None:
        super().__init__(editor, [candidate.text for candidate in candidates])
        self._candidates = candidates
        self._may_be_space = by_space and editor.options.mixed

    def press(self, key: str, keymap: Keymap) -> Answer:
        if self._may_be_space and len(key) == 1 and key.isalpha():
            self.editor.insert(" ")  # the Space that opened the window was the space before an English word
            return self.close().press(key, keymap)
        self._may_be_space = False
        return super().press(key, keymap)

    def pick(self) -> State:
        if candidate := self._highlighted():
            self.editor.choose(candidate)
        return self.close()

    def forget(self) -> State:
        if not (candidate := self._highlighted()):
            return self
        self._change_profile(lambda: self.editor.forget(candidate))
        return Composing(self.editor).open_candidates()

    def _highlighted(self) -> Candidate | None:
        """None if the profile has changed so that it is no longer on offer."""
        candidate = self._candidates[self.list.highlight]
        return candidate if candidate in self.editor.candidates_at_cursor() else None


class SelectingSymbol(Selecting):
    def pick(self) -> State:
        item = self.list.items[self.list.highlight]
        if item in MENU:
            return SelectingSymbol(self.editor, list(MENU[item]))
        self.editor.insert(item)
        return self.close()


def is_text(key: str, keymap: Keymap) -> bool:
    return key in keymap.ctrl_punctuation or (len(key) == 1 and (key.isprintable() or key == "　"))
