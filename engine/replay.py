"""Types a whole string of keys, and refuses what a typist would see to be wrong."""

from __future__ import annotations

from ..dicts.errors import ReadingError
from .keyboard import Keyboard


def replay(keyboard: Keyboard, keys: str) -> str:
    desk, speller, options, text = keyboard.desk, keyboard.editor.speller, keyboard.options, list[str]()
    desk.unreadable = ""
    for number, key in enumerate(keys, 1):
        if keyboard.is_text_key(key):
            before = speller.keys
            view = keyboard.press(key)
            text.append(view.commit if view.handled else key)
            if view.notice:
                raise ReadingError(f"at key {number}: {view.notice}")
            if 0 < len(speller.keys) <= len(before) and not speller.strokes_open():  # it took another's place
                raise ReadingError(f"at key {number}: {speller.layout.show(before + key)} is not a syllable")
        elif not key.isspace():
            raise ReadingError(f"key {number}, {key!r}, means nothing there in the {options.layout} layout")
        elif key == " " and (options.mixed or not options.space_opens):
            keyboard.dismiss()
            keyboard.editor.insert(key)
    if speller.shown and not options.mixed:  # a shell drops the space of a last first tone
        unfinished, is_sound = speller.shown, speller.keys in speller.layout.sounds
        view = keyboard.press(" ")
        if view.notice or not is_sound:
            raise ReadingError(f"the keys end in {unfinished}, which is not a syllable")
        text.append(view.commit)
    text.append(keyboard.commit())
    if desk.unreadable:
        raise ReadingError(f"{desk.unreadable!r} belongs to no syllable")
    return "".join(text)
