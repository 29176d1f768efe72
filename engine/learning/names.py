"""A person's full name also teaches the given name, and the surname before a title."""

from __future__ import annotations

from ...dicts.codes import length_of, part_of
from ...dicts.lexicon import Lexicon, Word
from ...profiles.adapter import Adapter
from ...profiles.entry import ANYWHERE, Evidence
from ..conversion.dictionary import Dictionary
from .new_words import Range, can_be_part, code_through, text_of

_GIVEN = 2  # characters
_TITLES = "先生 小姐 太太 老師 同學 醫師 醫生 教授 律師 經理 主任 老闆".split()  # noqa: SIM905
_TITLE_WEIGHT = 3.5  # enough for 章先生 to beat 張先生
# A given name counts as a word of this log10 frequency. It then beats rare words and stray characters, such as 心於,
# and still loses to a common word, as 實堅 does to 時間.
_GIVEN_FREQUENCY = -4.0
_LIKELY_NAME = -6.0  # log10 frequency below which a listed word that starts with a surname is as a rule a name


def spelled_names(dictionary: Dictionary, words: list[Word], picked: list[bool]) -> list[Range]:
    """The runs of words that hold a pick and read as a surname and a given name of two characters."""
    ranges: list[Range] = []
    for start in range(len(words) - 1):
        for end in range(start + 4, start + 1, -1):  # 歐陽璟霈 before 歐陽璟
            run = words[start:end]
            if end > len(words) or not any(picked[start:end]) or (ranges and start < ranges[-1][1]):
                continue
            is_loose = all(can_be_part(word) and not _is_common_word(dictionary.lexicon, word) for word in run)
            if is_loose and _surname_length(dictionary, text_of(run), code_through(run)):
                ranges.append((start, end))
    return ranges


def learn_name(dictionary: Dictionary, adapter: Adapter, word: Word) -> None:
    """Does nothing unless the word looks like a full name."""
    if word.frequency > _LIKELY_NAME or not (split := _surname_length(dictionary, word.text, word.code)):
        return
    surname = dictionary.word(part_of(word.code, 0, split), word.text[:split])
    known = dictionary.profile.get(surname.code, surname.text)
    titles = [("", title) for title in _TITLES]
    adapter.add(surname, {title: _TITLE_WEIGHT for title in titles if not (known and title in known.evidence)})

    given = dictionary.word(part_of(word.code, split, len(word.text)), word.text[split:])
    known = dictionary.profile.get(given.code, given.text)
    weight = known.evidence.get(ANYWHERE, Evidence()).weight if known else 0.0
    adapter.add(given, {ANYWHERE: max(0.0, _GIVEN_FREQUENCY - given.frequency - weight)}, uses=1.0)


def _is_common_word(lexicon: Lexicon, word: Word) -> bool:
    """高興 is no part of a name, though 高 is a surname. 歐陽 is."""
    return len(word.text) > 1 and word.frequency >= lexicon.common_floor and not lexicon.surnames(word.text)


def _surname_length(dictionary: Dictionary, text: str, code: str) -> int:
    """0 unless the text is a surname, read as one, and two more characters."""
    split = len(text) - _GIVEN
    if split not in (1, 2) or length_of(code) != len(text):
        return 0
    return split if any(s.code == part_of(code, 0, split) for s in dictionary.lexicon.surnames(text[:split])) else 0
