"""Saves and forgets phrases when the user asks."""

from __future__ import annotations

from ...dicts.codes import reading_of
from ...dicts.errors import ReadingError
from ...dicts.han import is_han
from ...dicts.records import NamedTuple
from ...dicts.syllables import Reading, parse_reading, split_tone
from ...profiles import forgetting, shortcuts
from ...profiles.adapter import Adapter
from ...profiles.entry import SAVED, UserEntry, check_phrase
from ..conversion.dictionary import Dictionary
from ..conversion.reverse import ReverseConverter
from .corrections import make_first
from .names import learn_name


class Added(NamedTuple):
    """What `add_phrase` saved."""

    readings: list[Reading]
    is_shortcut: bool  # so it is offered as a candidate, and never put into a sentence unasked
    remark: str  # why the reading is doubtful or is not as written; else empty


def add_phrase(reverse: ReverseConverter, text: str, reading: str | Reading) -> Added:
    """Without a reading, the phrase is saved under each that is likely. A tuple of syllables is taken as it is."""
    from .readings import MisalignedError, ReadingResolver  # slow to import

    dictionary, profile, resolver = reverse.dictionary, reverse.dictionary.profile, ReadingResolver(reverse)
    written = reading.strip() if isinstance(reading, str) else " ".join(["".join(split_tone(each)) for each in reading])
    check_phrase(text, ())
    if written.isascii() and written.replace(" ", "").isalpha():
        raise ReadingError(f"give the reading in Zhuyin, or in Pinyin with its tones, not {written[:40]!r}")
    try:
        readings, remark = resolver.resolve(text, written)
    except MisalignedError:
        trigger = parse_reading(written)
        if abs(len(trigger) - len(text)) == 1 and all(map(is_han, text)):  # more likely a slip than a shortcut
            raise
        with profile.changing(wait=True):
            forgetting.allow(profile, text)
            shortcuts.add(profile, " ".join(trigger), text)
        return Added([trigger], True, "")
    codes = resolver.codes(text, readings)
    with profile.changing(wait=True):
        forgetting.allow(profile, text)
        for code in codes:
            known = profile.get(code, text)
            profile.put(UserEntry(code, text, SAVED, known.evidence if known else {}))
        profile.put_all([entry for entry in resolver.character_entries(text, readings) if not profile.get(*entry[:2])])
        if len(text) > 1:
            for code in codes:
                make_first(dictionary, text, reading_of(code))
                learn_name(dictionary, Adapter(profile, dictionary.user_model.weights), dictionary.word(code, text))
    return Added([reading_of(code) for code in codes], False, remark)


def forget(dictionary: Dictionary, text: str, *, by_key: bool = False) -> int:
    check_phrase(text, ())
    with dictionary.profile.lock:
        sentences = forgetting.forget(dictionary.profile, text, dictionary.lexicon, by_key=by_key)
        dictionary.refresh()  # drops what it remembers of recent typing
    return sentences
