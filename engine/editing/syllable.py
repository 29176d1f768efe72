"""The open syllable: the Zhuyin keys that are not yet a character. It tells the editor which strokes they make."""

from __future__ import annotations

from ...dicts.codes import has_tone
from ...dicts.syllables import FIRST_TONE, INITIALS
from ..conversion.dictionary import Dictionary
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..input.decoder import Decoder, Stroke, literal_stroke

OPEN_COST = -3.0  # fuzzy: what the rest of an unfinished syllable is expected to score


class Syllable:
    """For typing in which a tone closes every syllable. Its keys wait here, and then become one stroke.

    In every method, `at` is the cursor's position in the lattice.
    """

    def __init__(self, decoder: Decoder, dictionary: Dictionary) -> None:
        self.decoder, self.dictionary, self.layout = decoder, dictionary, decoder.layout
        self.keys = ""
        self.shown = ""  # what the preedit shows of them
        self.impossible = False  # no syllable starts so
        self._toned = False  # and the last key is a tone that failed to close it

    def takes(self, key: str) -> bool:
        return key in self.layout.symbol_keys or (self.keys != "" and key in self.layout.tones)

    def type(self, key: str) -> list[Stroke]:
        """Returns the strokes to put in the lattice. If there are any, call `inserted` after that."""
        layout = self.layout
        if key in layout.tones and (key not in layout.symbol_keys or self.keys in layout.sounds):
            return self._close(key)
        strokes = self.settle() if self.impossible else []
        self.keys, self.shown, self.impossible = layout.with_key(self.keys, key)
        return strokes

    def inserted(self, lattice: Lattice, at: int) -> None:
        """The strokes that `type` gave are in the lattice."""

    def reconsider(self, lattice: Lattice, at: int) -> None:
        """The lattice has changed in another way, and the syllable is still open."""

    def erase(self, lattice: Lattice, at: int) -> int:
        """Take back the last key. Returns how many strokes before the cursor to delete."""
        self._open(self.keys[: -2 if self.keys[-1] == " " else -1])  # a first tone does not show
        return 0

    def drop(self, lattice: Lattice, at: int) -> int:
        """Take back all its keys. Returns how many strokes before the cursor to delete."""
        self.clear()
        return 0

    def settle(self) -> list[Stroke]:
        """Something else is to happen at the cursor, so what is open becomes plain text. Returns its strokes."""
        strokes = [literal_stroke(char) for char in self.shown]
        self.clear()
        return strokes

    def clear(self) -> None:
        self.keys, self.shown, self.impossible, self._toned = "", "", False, False

    def open_strokes(self) -> int:
        """How many strokes before the cursor the next key may still join."""
        return 0

    def _open(self, keys: str) -> None:
        self.keys, self.shown = keys, self.layout.show(keys) if keys else ""
        self.impossible = self._toned = False

    def _close(self, tone: str) -> list[Stroke]:
        keys = self.keys[:-1] if self._toned else self.keys
        stroke = self.decoder.syllable(keys + tone)
        if stroke is not None and self.dictionary.can_read(stroke):
            self.clear()
            return [stroke]
        self._open(keys)
        if tone == " " and len(self.shown) == 1 and self.shown in INITIALS:  # the symbol itself, as in chat
            return self.settle()
        self.keys, self.impossible, self._toned = keys + tone, True, True
        self.shown += self.layout.tones[tone].replace(FIRST_TONE, "")
        return []


class LooseSyllable(Syllable):
    """For typing with doubtful boundaries. Each key is a stroke at once, and the composer finds the syllables."""

    def __init__(self, decoder: Decoder, dictionary: Dictionary) -> None:
        super().__init__(decoder, dictionary)
        self._joins = False  # the last key looked like a tone, but may yet be the next syllable's first symbol

    def takes(self, key: str) -> bool:
        if key in self.layout.symbol_keys:
            return True
        if key in self.layout.tones:
            return self.keys != "" or (key != " " and (self.decoder.fuzzy or self.decoder.mixed))
        return self.decoder.mixed and "a" <= key <= "z" and len(key) == 1

    def type(self, key: str) -> list[Stroke]:
        starts_syllable = self.keys == "" and not (self._joins or self.decoder.fuzzy or self.decoder.mixed)
        self.keys = self.keys[-self.decoder.longest :] + key
        return [Stroke(key, None, starts_syllable)]

    def inserted(self, lattice: Lattice, at: int) -> None:
        layout, key = self.layout, self.keys[-1:]
        closes = key in layout.tones and (key not in layout.symbol_keys or _ends_in_tone(lattice, at))
        self._joins = closes and key in layout.symbol_keys
        if closes:
            self.keys = ""
        self.reconsider(lattice, at)

    def reconsider(self, lattice: Lattice, at: int) -> None:
        """Show the keys since the last tone as an open syllable, unless they read better as they are."""
        keys, self.shown = self.keys, ""
        if not self.decoder.toneless and keys in self.layout.starts and len(keys) <= at == lattice.size():
            before = lattice.path_to(at - len(keys))
            last = before[-1] if before else lattice.context
            if self.decoder.mixed:
                is_open = not _continues_latin(keys, last if before else None, lattice.best_path()[-1])
            else:
                is_open = last.score + OPEN_COST > lattice.best_path()[-1].score
            if is_open:
                self.shown = self.layout.show(keys)

    def erase(self, lattice: Lattice, at: int) -> int:
        segment = lattice.segment_before(at)
        is_last = segment is None or segment.start == at - 1
        self.keys = "" if is_last and self.decoder.toneless else self.keys[:-1]
        return 1

    def drop(self, lattice: Lattice, at: int) -> int:
        keys, segment = self.keys, lattice.segment_before(at)
        self.clear()
        if self.decoder.toneless:
            return 0 if segment is None else at - segment.start
        return len(keys) if keys in self.layout.starts else 0

    def settle(self) -> list[Stroke]:
        self.clear()
        return []

    def clear(self) -> None:
        Syllable.clear(self)  # a compiled method has no super()
        self._joins = False

    def open_strokes(self) -> int:
        return len(self.keys)


def syllable_for(decoder: Decoder, dictionary: Dictionary) -> Syllable:
    return (LooseSyllable if decoder.by_key else Syllable)(decoder, dictionary)


def _continues_latin(keys: str, before: Hypothesis | None, last: Hypothesis) -> bool:
    """Whether some keys go on a word, address or number. The best paths before and with them end in these two."""
    text = "" if before is None else before.chunk.word.text
    if text.isascii() and (text.isalpha() or (len(text) > 1 and not text[-1].isdigit())):
        return True
    return not last.chunk.word.code and last.prefix.span > len(keys)


def _ends_in_tone(lattice: Lattice, at: int) -> bool:
    segment = lattice.segment_before(at)
    return segment is not None and has_tone(segment.edge.code)
