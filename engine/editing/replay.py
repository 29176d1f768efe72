"""Types a whole string of keys, and refuses what a typist would see to be wrong."""

from __future__ import annotations

from ...dicts.errors import ReadingError
from .editor import Editor
from .keymap import MENU_KEY, Keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .session import Session


def replay(session: Session, editor: Editor, keymap: Keymap, keys: str) -> str:
    syllable, options, text = editor.syllable, editor.options, list[str]()
    editor.take_unreadable()
    for number, key in enumerate(keys, 1):
        if _adds_text(editor, keymap, key):
            before = syllable.keys
            view = session.press(key)
            text.append(view.commit if view.handled else key)
            if view.notice:
                raise ReadingError(f"at key {number}: {view.notice}")
            if 0 < len(syllable.keys) <= len(before) and not syllable.open_strokes():  # it took another's place
                raise ReadingError(f"at key {number}: {syllable.layout.show(before + key)} is not a syllable")
            if key in keymap.punctuation:  # before a full buffer commits the clause
                editor.refine()
        elif not key.isspace():
            raise ReadingError(f"key {number}, {key!r}, means nothing there in the {options.layout} layout")
        elif key == " " and (options.mixed or not options.space_opens):
            editor.insert(key)
    if syllable.shown and not options.mixed:  # a shell drops the space of a last first tone
        unfinished, is_sound = syllable.shown, syllable.keys in syllable.layout.sounds
        view = session.press(" ")
        if view.notice or not is_sound:
            raise ReadingError(f"the keys end in {unfinished}, which is not a syllable")
        text.append(view.commit)
    editor.refine()
    text.append(session.commit())
    if stray := editor.take_unreadable():
        raise ReadingError(f"{stray!r} belongs to no syllable")
    return "".join(text)


def _adds_text(editor: Editor, keymap: Keymap, key: str) -> bool:
    """Whether a character would add to the text, rather than open a window or mean nothing."""
    if editor.syllable.takes(key) or key in keymap.punctuation or "A" <= key <= "Z":
        return True
    return editor.options.mixed and "!" <= key <= "~" and key != MENU_KEY
