"""The open syllable: turns Zhuyin keys into strokes on a line, and says what is still unfinished."""

from __future__ import annotations

from ..dicts.syllables import FIRST_TONE, INITIALS
from .buffer import Buffer
from .decoder import Decoder, Stroke, literal_stroke
from .dictionary import Dictionary
from .line import Line

OPEN_COST = -3.0  # fuzzy: what the rest of an unfinished syllable is expected to score


class Speller:
    """Where a tone closes every syllable. Its keys wait here, and go on the line as one stroke."""

    def __init__(self, decoder: Decoder, dictionary: Dictionary) -> None:
        self.decoder, self.dictionary, self.layout = decoder, dictionary, decoder.layout
        self.keys = ""  # of the open syllable
        self.shown = ""
        self.stuck = False  # the open syllable is impossible
        self._toned = False  # and its last key is a tone that failed to close it

    def takes(self, key: str) -> bool:
        return key in self.layout.symbol_keys or (self.keys != "" and key in self.layout.tones)

    def type(self, line: Line, key: str) -> None:
        layout = self.layout
        if key in layout.tones and (key not in layout.symbol_keys or self.keys in layout.sounds):
            self._close(line, key)
            return
        if self.stuck:
            self.settle(line)
        self.keys, self.shown, self.stuck = layout.with_key(self.keys, key)

    def erase(self, line: Line) -> None:
        """Take back the last key of the open syllable."""
        self._open(self.keys[: -2 if self.keys[-1] == " " else -1])  # a first tone does not show

    def drop(self, line: Line) -> None:
        self.clear()

    def clear(self) -> None:
        self.keys, self.shown, self.stuck, self._toned = "", "", False, False

    def strokes_open(self) -> int:
        """How many strokes before the cursor the next key may still join."""
        return 0

    def closed_part(self, line: Line) -> Buffer:
        """What the preedit shows beside the open syllable."""
        return line.buffer

    def reopen(self, line: Line) -> None:
        """The line has been composed again, and the syllable is still open."""

    def settle(self, line: Line) -> None:
        """Something else is to happen at the cursor, so what is open becomes plain text."""
        for char in self.shown:
            line.insert(literal_stroke(char), False)
        self.clear()

    def _open(self, keys: str) -> None:
        self.keys, self.shown, self.stuck = keys, self.layout.show(keys) if keys else "", False
        self._toned = False

    def _close(self, line: Line, key: str) -> None:
        keys = self.keys[:-1] if self._toned else self.keys
        stroke = self.decoder.syllable(keys + key)
        if stroke is not None and self.dictionary.can_read(stroke):
            line.insert(stroke, False)
            self.clear()
            return
        self._open(keys)
        if key == " " and len(self.shown) == 1 and self.shown in INITIALS:  # the symbol itself, as in chat
            self.settle(line)
        else:
            self.keys, self.stuck, self._toned = keys + key, True, True
            self.shown += self.layout.tones[key].replace(FIRST_TONE, "")


class KeySpeller(Speller):
    """Where boundaries are in doubt. Each key goes on the line at once, and the composer finds the syllables."""

    def __init__(self, decoder: Decoder, dictionary: Dictionary) -> None:
        super().__init__(decoder, dictionary)
        self._joins = False  # the last key looked like a tone, but may yet be the next syllable's first symbol

    def clear(self) -> None:
        Speller.clear(self)  # a compiled method has no super()
        self._joins = False

    def takes(self, key: str) -> bool:
        if key in self.layout.symbol_keys:
            return True
        if key in self.layout.tones:
            return self.keys != "" or (key != " " and (self.decoder.fuzzy or self.decoder.mixed))
        return self.decoder.mixed and "a" <= key <= "z" and len(key) == 1

    def type(self, line: Line, key: str) -> None:
        layout = self.layout
        starts_anew = self.keys == "" and not (self._joins or self.decoder.fuzzy or self.decoder.mixed)
        line.insert(Stroke(key, None), starts_anew)
        closes = key in layout.tones and (key not in layout.symbol_keys or self._ends_in_tone(line))
        self._joins = closes and key in layout.symbol_keys
        self._follow(line, "" if closes else self.keys[-self.decoder.longest :] + key)

    def erase(self, line: Line) -> None:
        cell = line.cell_before()
        last_of_its_syllable = cell is None or cell.start == line.at - 1
        line.delete(line.at - 1, line.at)
        self._follow(line, "" if last_of_its_syllable and self.decoder.toneless else self.keys[:-1])

    def drop(self, line: Line) -> None:
        cell = line.cell_before()
        if not self.decoder.toneless and self.keys in self.layout.starts:
            line.delete(line.at - len(self.keys), line.at)
        elif cell is not None and self.decoder.toneless:
            line.delete(cell.start, line.at)
        self.clear()

    def settle(self, line: Line) -> None:
        if self.shown:
            line.refresh()
        self.clear()

    def strokes_open(self) -> int:
        return len(self.keys)

    def closed_part(self, line: Line) -> Buffer:
        return line.buffer.up_to(line.at - len(self.keys)) if self.shown else line.buffer

    def reopen(self, line: Line) -> None:
        self._follow(line, self.keys)

    def _ends_in_tone(self, line: Line) -> bool:
        cell = line.cell_before()
        return cell is not None and cell.edge.code != "" and cell.edge.code[2] != "*"

    def _follow(self, line: Line, keys: str) -> None:
        """Show the keys since the last tone as an open syllable, unless they read better as they are."""
        self.keys, self.shown = keys, ""
        buffer = line.buffer
        if not self.decoder.toneless and keys in self.layout.starts and len(keys) <= line.at == buffer.size():
            before = buffer.steps_to(line.at - len(keys))
            last = before[-1] if before else buffer.context
            if self.decoder.mixed:
                is_open = not (before and last.chunk.word.text.isascii() and last.chunk.word.text.isalpha())
            else:
                is_open = last.score + OPEN_COST > buffer.steps()[-1].score
            if is_open:
                line.show(before)
                self.shown = self.layout.show(keys)
