"""Checks, repairs and infers the readings of phrases, whether the user adds them or a file brings them."""

from __future__ import annotations

import re
from itertools import chain, islice, product

from ...dicts.codes import code_of, reading_of
from ...dicts.errors import ReadingError
from ...dicts.han import HAN, is_han
from ...dicts.lexicon import Lexicon, Word
from ...dicts.syllables import FIRST_TONE, NEUTRAL_TONE, TONES, Reading, join_tone, split_tone, written_syllables
from ...dicts.variants import usual_readings
from ...dicts.wordlists import syllables_in
from ...profiles.entry import LEARNED, UserEntry, check_phrase
from ..conversion.reverse import ReverseConverter
from .latin_codes import Syllable, is_latin, syllables_of_code

_LIKELY_SHARE = -0.7  # log10. In a name 樂 could go either way, but nobody reads 它 as ㄊㄨㄛ
_MOST_READINGS = 8
_TONE_MARK = re.compile(f"[{TONES}¯´·‧•1-5]")
_LOST_CHARACTER = re.compile(f"[{HAN}]*[?\ufffd][{HAN}?\ufffd]*")


class MisalignedError(ReadingError):
    """A reading that does not give each character of its text a syllable. It may be the trigger of a shortcut."""


class Character:
    """How the lexicon reads one character."""

    def __init__(self, lexicon: Lexicon, char: str) -> None:
        words = lexicon.readings(char)
        self.syllables = [reading_of(word.code)[0] for word in words + lexicon.surnames(char)]  # likeliest first
        self.likely = [word.code for word in words if word.standard and word.share > _LIKELY_SHARE]  # as codes
        # In speech any syllable may lose its tone, and a third tone may become a second.
        self.allowed = set(self.syllables)
        for syllable in self.syllables:
            self.allowed.add(split_tone(syllable)[0] + NEUTRAL_TONE)
            self.allowed.add(syllable.replace("ˇ", "ˊ"))


class ReadingResolver:
    """Keeps what it has looked up in the lexicon, so use one for a whole file."""

    def __init__(self, reverse: ReverseConverter) -> None:
        self._reverse, self._lexicon = reverse, reverse.dictionary.lexicon
        self._characters: dict[str, Character] = {}
        self._homophones: dict[str, str] = {}

    def resolve(self, text: str, written: str) -> tuple[list[Reading], str]:
        """A phrase's readings, likeliest first, and a remark if they are doubtful or not what was written.

        `written` is Zhuyin, Pinyin or Daqian keys, or empty. Raises ShunshouError if the phrase cannot be stored.
        """
        if not written:
            _check_not_lost(text, len(text))
            check_phrase(text, tuple(text))
            return self._inferred(text), ""
        if is_latin(written):
            return self._from_code(text, written)
        reading = self._aligned(text, written)
        check_phrase(text, reading)
        if self._fits(text, reading):
            return [reading], ""
        _check_not_lost(text, len(reading))
        if not any(map(is_han, text)):
            raise MisalignedError(f"not Chinese: {text[:40]!r}")
        if not _TONE_MARK.search(written):
            toned = self._with_tones(text, [(sound, "") for sound in reading])
            if toned != reading:
                # One odd syllable that no word has is the writer's own, as in 咕噥 ㄍㄨ ㄋㄨㄥ, and displaces nothing.
                odd = set(reading).difference(toned)
                own = [reading] if len(odd) == 1 and not self._characters_with(odd.pop()) else []
                return [toned, *own], f"took the tones from the lexicon: {text} {' '.join(toned)}"
        return [reading], f"kept a reading that its characters do not have: {text} {' '.join(reading)}"

    def codes(self, text: str, readings: list[Reading]) -> list[str]:
        """The codes to store a phrase under: with tone sandhi and the other variants that people type as readily."""
        codes: list[str] = []
        for reading in readings:
            for usual in usual_readings(text, reading):
                code = code_of(usual)
                if code not in codes:
                    codes.append(code)
        return codes

    def character_entries(self, text: str, readings: list[Reading]) -> list[UserEntry]:
        """The editor refuses a syllable that no word has, so for each such the phrase's character becomes a word."""
        entries: list[UserEntry] = []
        for reading in readings:
            for at, syllable in enumerate(reading):
                if not self._characters_with(syllable):
                    entries.append(UserEntry(code_of((syllable,)), text[at], LEARNED, {}))
        return entries

    def _aligned(self, text: str, written: str) -> Reading:
        try:
            reading = syllables_in(written, len(text))
        except ReadingError as error:
            if divided := self._divided(text, written):
                return divided
            raise ReadingError(f"not a reading in Zhuyin: {text[:40]!r}: {error}") from error
        if len(reading) == len(text):
            return reading
        if divided := self._divided(text, written):
            return divided
        _check_not_lost(text, len(reading))
        raise MisalignedError(
            f"not a syllable to each character: {text[:40]} has {len(text)} characters but {len(reading)} syllables"
        )

    def _divided(self, text: str, written: str) -> Reading | None:
        """Zhuyin that only its characters can divide: 思安 ㄙㄢ, or their first symbols alone, as in 芷昀 ㄓㄩ."""
        try:
            symbols = "".join(written_syllables(written))
        except ReadingError:
            return None
        divisions: dict[int, list[Syllable]] = {0: []}  # of the characters so far, by the symbols that they take
        for char in text:
            options = [split_tone(syllable) for syllable in sorted(self._character(char).allowed)]
            divisions = {
                at + len(sound + mark): [*syllables, (sound, mark)]
                for at, syllables in divisions.items()
                for sound, tone in options
                for mark in ("", tone)
                if symbols.startswith(sound + mark, at)
            }
        if syllables := divisions.get(len(symbols)):
            marked = any(tone for _, tone in syllables)
            return self._with_tones(
                text, [(sound, tone or (FIRST_TONE if marked else "")) for sound, tone in syllables]
            )
        likely = self._likely(text) if len(symbols) == len(text) else []
        return next((reading for reading in likely if all(map(str.startswith, reading, symbols))), None)

    def _from_code(self, text: str, code: str) -> tuple[list[Reading], str]:
        """Engines spell codes in schemes of their own, so one that the characters cannot have is not believed."""
        spellings = [syllables for syllables in syllables_of_code(code) if len(syllables) == len(text)]
        if spellings:
            check_phrase(text, tuple(text))
        for syllables in spellings:
            reading = self._with_tones(text, syllables)
            if self._fits(text, reading):
                return [reading], ""
        if not any(map(is_han, text)) or not any(all(tone for _, tone in syllables) for syllables in spellings):
            raise MisalignedError(f"the code is no reading of its text: {text[:40]} {code[:40]}")
        return self.in_place_of(text, code)

    def in_place_of(self, text: str, code: str) -> tuple[list[Reading], str]:
        """What `resolve` gives without a reading, with a remark that a code was set aside."""
        readings, _ = self.resolve(text, "")
        return readings, f"took the lexicon's reading in place of the code: {text} {' '.join(readings[0])}, {code[:40]}"

    def _with_tones(self, text: str, syllables: list[Syllable]) -> Reading:
        """A missing tone comes from the phrase's likeliest reading that has the sound, else from the character's."""
        likely = [] if all(tone for _, tone in syllables) else self._likely(text)
        reading: list[str] = []
        for at, (sound, tone) in enumerate(syllables):
            known = chain((other[at] for other in likely), self._character(text[at]).syllables)
            toned = (syllable for syllable in known if split_tone(syllable)[0] == sound)
            reading.append(join_tone(sound, tone) if tone else next(toned, sound))
        return tuple(reading)

    def _inferred(self, text: str) -> list[Reading]:
        # The profile may know a character that the lexicon does not.
        if readings := self._likely(text) or self._likely(text, personal=True):
            return readings
        unknown = next((char for char in text if not self._character(char).syllables), text[:40])
        raise ReadingError(f"no reading is known, so give one: {unknown!r} in {text[:40]!r}")

    def _likely(self, text: str, personal: bool = False) -> list[Reading]:
        """The ways in which someone may read a phrase, likeliest first. None if a character has no reading."""
        words = self._reverse.words(text, personal)
        readings = self._combinations(words)
        if len(words) == 1 or len(text) > 4:
            return readings
        for size in (2, 1):
            if size < len(text) <= size + 3 and (surnames := self._lexicon.surnames(text[:size])):
                rest = self._reverse.words(text[size:], personal)
                names = [reading_of(word.code) + end for word in surnames for end in self._combinations(rest)]
                # 曾雅婷 can only be a name, but 查資料 and 曾經理 need not be one.
                common = any(len(word.text) > 1 and word.frequency >= self._lexicon.common_floor for word in words)
                others = readings if common or len(text) != size + 2 or len(words[0].text) > size else []
                return list(dict.fromkeys(names + others))[:_MOST_READINGS]
        return readings

    def _combinations(self, words: list[Word]) -> list[Reading]:
        options: list[list[Reading]] = []
        for word in words:
            if len(word.text) == 1:
                codes = [word.code, *self._character(word.text).likely]
            else:  # people type 名字 as the lexicon first has it, and not with the dictionary's neutral tone
                codes = [word.code, *[usual.code for usual in self._lexicon.readings(word.text)[:1]]]
            options.append([reading_of(code) for code in dict.fromkeys(codes) if code])
        return [tuple(chain(*parts)) for parts in islice(product(*options), _MOST_READINGS)]

    def _fits(self, text: str, reading: Reading) -> bool:
        """Whether each character can have its syllable. One that the lexicon cannot read, as in K書, can have any."""
        unknown = False
        for at, syllable in enumerate(reading):
            written, listed = text[at], self._characters_with(syllable)
            if written in listed:
                continue
            character = self._character(written)
            if not character.syllables:
                unknown = True
            elif syllable not in character.allowed:
                return code_of(reading) in [word.code for word in self._lexicon.readings(text)]
        return not unknown or (any(map(is_han, text)) and not _LOST_CHARACTER.fullmatch(text))

    def _character(self, text: str) -> Character:
        character = self._characters.get(text)
        if character is None:
            character = self._characters[text] = Character(self._lexicon, text)
        return character

    def _characters_with(self, syllable: str) -> str:
        """All that the lexicon lists under a syllable."""
        found = self._homophones.get(syllable)
        if found is None:
            found = self._homophones[syllable] = "".join(self._lexicon.find(code_of((syllable,))).texts())
        return found


def _check_not_lost(text: str, syllables: int) -> None:
    """A program that saves in Big5 writes ? for a character that Big5 lacks, as in 游錫? for 游錫堃."""
    if _LOST_CHARACTER.fullmatch(text) and syllables > sum(map(is_han, text)):
        raise ReadingError(f"a character was lost when the file was saved, so save it as UTF-8: {text[:40]!r}")
