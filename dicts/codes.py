"""Syllables as search keys, in which what the typist left out is the end of the key.

A *code* is three ASCII characters: the head (first symbol), the tail (the other symbols) and the
tone. A tail or tone that was not typed is ANY. A reading's *key* holds all heads, a space, all
tails, then all tones, so initials alone, or sounds without tones, are prefixes of it.

Profiles store these keys: the encoding must never change.
"""

from .syllables import MEDIALS, RIMES, SOUNDS, SYMBOLS, TONES, join_tone, split_tone

ANY = "*"
ALL_HEADS = 2**15 - 1  # a mask of heads has so few bits that it fits one character
_HEADS = {symbol: chr(65 + number) for number, symbol in enumerate(SYMBOLS)}
_FINALS = [medial + rime for medial in ("", *MEDIALS) for rime in ("", *RIMES)]
_TAILS = {final: chr(48 + number) for number, final in enumerate(_FINALS)}
_TONES = dict(zip(TONES, "12345", strict=True))
_SOUND_CODES = {sound: _HEADS[sound[0]] + _TAILS[sound[1:]] for sound in SOUNDS}
_SYLLABLES = {
    code + digit: join_tone(sound, tone) for sound, code in _SOUND_CODES.items() for tone, digit in _TONES.items()
}


def syllable_code(sound: str, tone: str = "") -> str:
    return _SOUND_CODES[sound] + _TONES.get(tone, ANY)


def initial_code(symbol: str, tone: str = "") -> str:
    """The code of every syllable that starts with this symbol."""
    return _HEADS[symbol] + ANY + _TONES.get(tone, ANY)


def head_bit(head: str) -> int:
    """A head in a mask. Each bit is shared by two or three."""
    return 1 << ord(head) % 15


def code_of(reading: tuple[str, ...]) -> str:
    codes = "".join([syllable_code(*split_tone(syllable)) for syllable in reading])
    return f"{codes[::3]} {codes[1::3]}{codes[2::3]}"


def reading_of(key: str) -> tuple[str, ...]:
    size = len(key) // 3
    return tuple([_SYLLABLES[f"{key[at]}{key[size + 1 + at]}{key[2 * size + 1 + at]}"] for at in range(size)])


def part_of(key: str, start: int, end: int) -> str:
    """The key of some of a key's syllables."""
    size = len(key) // 3
    return f"{key[start:end]} {key[size + 1 + start : size + 1 + end]}{key[2 * size + 1 + start : 2 * size + 1 + end]}"


def prefixes_of(key: str) -> list[str]:
    """The keys of the starts of a reading, from two syllables up. (Any one syllable may start a word.)"""
    return [part_of(key, 0, end) for end in range(2, len(key) // 3)]


def known_part(key: str) -> str:
    """What every record that matches the key starts with."""
    end = key.find(ANY)
    return key if end < 0 else key[:end]


def covers(key: str, record: str) -> bool:
    """Whether a record starts with a reading that the key matches."""
    if len(record) < len(key):
        return False
    for at in range(len(key)):
        wanted = key[at]
        if wanted != ANY and wanted != record[at]:
            return False
    return True


def matching(records: list[str], key: str) -> list[str]:
    """Of records that start with the known part of a key, those that match the rest too."""
    first = key.find(ANY)
    if first >= 0:
        for at in range(first + 1, len(key)):
            wanted = key[at]
            if wanted != ANY:
                records = [record for record in records if record[at] == wanted]
    return records
