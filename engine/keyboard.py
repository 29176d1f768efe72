"""Answers keys. It keeps the modes, hands each key to the editor or the picker, and returns what to draw."""

from __future__ import annotations

from operator import attrgetter

from . import keymap
from .desk import Desk
from .editor import Editor
from .options import Options, checked_text
from .picker import Picker
from .symbols import full_width
from .view import View, new_tuple
from .window import Window


class Keyboard:
    def __init__(self, desk: Desk, options: Options) -> None:
        self.desk, self.options, self._prompter = desk, options, desk.prompter
        self._simplified = options.simplified
        self.editor = Editor(desk)
        self.picker = Picker(self.editor, options.page_size)
        self._english = self._wide = False
        self._associations: tuple[str, ...] = ()
        self._spaced: Window | None = None  # mixed: the window, if Space has just opened it
        self._marks = keymap.PUNCTUATION | (keymap.SHIFT_PUNCTUATION if options.shift_punctuation else {})

    def press(self, key: str) -> View:
        picker = self.picker
        if type(key) is not str:
            key = checked_text(key)
        if picker.cycle and key != "Tab":
            picker.cycle = []
        if picker.window is None and not self._english and not self._associations and self.editor.speller.takes(key):
            self.editor.spell(key)
            return self.view(True)
        return self.view(self._take_offer(key) or self._answer(keymap.SHIFTED.get(key, key)))

    def view(self, handled: bool) -> View:
        editor, window = self.editor, self.picker.window
        line, syllable = editor.line, editor.speller.shown
        text = line.text if not self._simplified else self.desk.shown(line.text)
        cursor = line.cursor
        if syllable:
            text = text + syllable if cursor == len(text) else text[:cursor] + syllable + text[cursor:]
        mark = None if editor.anchor is None else tuple(sorted((line.offset(editor.anchor), cursor)))
        notice = f"{syllable} is not a syllable" if editor.speller.stuck else editor.notice
        commit, editor.committed, editor.notice = editor.committed, "", ""
        return new_tuple(
            View,
            (
                handled,
                commit,
                text,
                cursor + len(syllable),
                syllable,
                line.reading,
                window.page() if window is not None else None,
                mark,
                self._english,
                self._wide,
                notice,
                self._associations,
                self._completion() if self._prompter.active else "",
            ),
        )

    def commit(self) -> str:
        self.dismiss()
        text = self.editor.commit()
        if text and self.options.associations:
            self._associations = self.desk.associations()
        return text

    def dismiss(self) -> None:
        """Close all that is on offer, because the text is about to change."""
        self.picker.close()
        self._associations = ()

    def is_text_key(self, key: str) -> bool:
        """Whether a character would add to the text, rather than open a window or mean nothing."""
        if self.editor.speller.takes(key) or key in self._marks or "A" <= key <= "Z":
            return True
        return self.options.mixed and "!" <= key <= "~" and key != keymap.SYMBOL_MENU_KEY

    def commit_or_save(self) -> None:
        if self.editor.anchor is None:
            self.editor.committed = self.commit()
        else:
            self.editor.save_marked()

    def toggle_english(self) -> None:
        self.editor.speller.settle(self.editor.line)
        self.picker.close()
        self._english = not self._english

    def toggle_width(self) -> None:
        self._wide = not self._wide

    def _take_offer(self, key: str) -> bool:
        """Whether the key takes or turns down an association or a completion."""
        associations, self._associations = self._associations, ()
        prompter = self._prompter
        if keymap.ASSOCIATION_KEYS.get(key, 99) < len(associations):
            self.editor.insert(associations[keymap.ASSOCIATION_KEYS[key]])
            self.editor.committed = self.commit()
            return True
        if key == "Tab" and prompter.active and prompter.text:
            prompter.follower.accepted()
            self.editor.complete(prompter.text, prompter.replaces)
            return True
        return key == "Escape" and len(associations) > 0

    def _answer(self, key: str) -> bool:
        editor, picker = self.editor, self.picker
        spaced, self._spaced = self._spaced, None
        if spaced is not None and spaced is picker.window and len(key) == 1 and key.isalpha():
            picker.close()
            editor.insert(" ")  # it was the space before an English word
        action = keymap.ALWAYS.get(key)
        if picker.window is not None and action is None:
            if len(key) == 1 and key in keymap.PICK_KEYS:
                picker.pick(keymap.PICK_KEYS.index(key))
                return True
            action = keymap.IN_WINDOW.get(key)
        empty = editor.is_empty()
        if action is None and key in keymap.TYPING and not empty:
            picker.window, action = None, keymap.TYPING[key]
        if action is not None:
            attrgetter(action)(self)()
            return True
        if key in keymap.CTRL_PUNCTUATION or (len(key) == 1 and (key.isprintable() or key == "　")):
            picker.window = None
            if (not self._english and self._type_zhuyin(key, empty)) or self._type_text(key, empty):
                return True
        if empty and picker.window is None:
            self.desk.passed_on(key)
            editor.clear()
        return False

    def _type_zhuyin(self, key: str, empty: bool) -> bool:
        """Whether the character has a job in Chinese mode other than standing for itself or a mark."""
        editor, layout = self.editor, self.editor.speller.layout
        if editor.speller.takes(key):
            editor.spell(key)
        elif key == keymap.SYMBOL_MENU_KEY:
            self.picker.open_symbols()
        elif key == " " and not empty and self.options.space_opens and not self._after_latin():
            self.picker.open_candidates()
            self._spaced = self.picker.window if self.options.mixed else None
        elif key == keymap.PINYIN_SEPARATOR and layout.is_pinyin and editor.speller.strokes_open():
            editor.leave_syllable()
            return not self.options.mixed
        elif key != " " and key in layout.tones and not empty:
            editor.notice = "a tone needs a syllable before it"
        else:
            return False
        return True

    def _type_text(self, key: str, empty: bool) -> bool:
        """Whether the key was ours. Plain text with nothing before it is left to the application."""
        mark = keymap.CTRL_PUNCTUATION.get(key) or (None if self._english else self._marks.get(key))
        if key == ":" and self.options.mixed and self._after_latin():  # 3:30, https://
            mark = None
        if mark is None and empty and not self._wide and (self._english or not "A" <= key <= "Z"):
            return False
        self.editor.insert(mark or (full_width(key) if self._wide else key))
        if self._english and empty:
            self.editor.committed = self.commit()
        return True

    def _after_latin(self) -> bool:
        line = self.editor.line
        before = line.text[line.cursor - 1 : line.cursor]
        if self.options.mixed:
            return before != "" and before.isascii()
        return before.isascii() and before.isalnum() and line.cursor == len(line.text)  # a letter has no candidates

    def _completion(self) -> str:
        editor, picker, prompter = self.editor, self.picker, self._prompter
        line, speller = editor.line, editor.speller
        choosing = picker.window is not None or len(picker.cycle) > 0 or editor.anchor is not None
        if choosing or self._english or speller.stuck or line.at < line.buffer.size():
            prompter.text = ""
        else:
            prompter.update(speller.closed_part(line), speller.shown)
        return self.desk.shown(prompter.text) if prompter.text else ""
