"""Reading codes: readings as strings in which whatever the typist left out comes last.

Each syllable takes three ASCII characters: its *head* (the first symbol), its *tail* (the other symbols) and its tone.
A code holds all the heads, a space, all the tails, and then all the tones. A tail or tone that was not typed is a
wildcard, and a code that has one is *partial*. So initials alone, or sounds without tones, are found by prefix search.

Only `dicts` knows this layout. Profiles store codes, so it must never change.
"""

from .syllables import MEDIALS, RIMES, SOUNDS, SYMBOLS, TONES, join_tone

_ANY = "*"
ALL_HEADS = 2**15 - 1  # a mask of heads has so few bits that it fits one character
_HEADS = {symbol: chr(65 + number) for number, symbol in enumerate(SYMBOLS)}
_FINALS = [medial + rime for medial in ("", *MEDIALS) for rime in ("", *RIMES)]
_TAILS = {final: chr(48 + number) for number, final in enumerate(_FINALS)}
_TONES = dict(zip(TONES, "12345", strict=True))
_SOUND_CODES = {sound: f"{_HEADS[sound[0]]} {_TAILS[sound[1:]]}" for sound in SOUNDS}
_CODES = {
    join_tone(sound, tone): code + digit for sound, code in _SOUND_CODES.items() for tone, digit in _TONES.items()
}


def syllable_code(sound: str, tone: str = "") -> str:
    """Without a tone, the code matches every tone."""
    return _SOUND_CODES[sound] + _TONES.get(tone, _ANY)


def initial_code(symbol: str, tone: str = "") -> str:
    """The code that matches every syllable that starts with this symbol."""
    return f"{_HEADS[symbol]} {_ANY}{_TONES.get(tone, _ANY)}"


def code_of(reading: tuple[str, ...]) -> str:
    codes = "".join([_CODES[syllable] for syllable in reading])
    return f"{codes[::4]} {codes[2::4]}{codes[3::4]}"


def reading_of(code: str) -> tuple[str, ...]:
    return tuple([_SYLLABLES[syllable_number(code, at)] for at in range(length_of(code))])


def syllable_number(code: str, at: int) -> int:
    """Stands for one of a code's syllables in a table, and is quicker to make than its code."""
    size = length_of(code)
    head, tail, tone = ord(code[at]), ord(code[size + 1 + at]), ord(code[2 * size + 1 + at])
    return head << 14 | tail << 7 | tone


def length_of(code: str) -> int:
    """In syllables."""
    return len(code) // 3


def extended(code: str, syllable: str) -> str:
    """A code with one more syllable's code at its end."""
    size = length_of(code)
    tones = 2 * size + 1
    return f"{code[:size]}{syllable[0]}{code[size:tones]}{syllable[2]}{code[tones:]}{syllable[3]}"


def part_of(code: str, start: int, end: int) -> str:
    """The code of some of a code's syllables."""
    tails, tones = length_of(code) + 1, 2 * length_of(code) + 1
    return f"{code[start:end]} {code[tails + start : tails + end]}{code[tones + start : tones + end]}"


def prefixes_of(code: str) -> list[str]:
    """The codes of a reading's first two syllables, its first three, and so on, short of the whole."""
    return [part_of(code, 0, end) for end in range(2, length_of(code))]


def heads_of(code: str) -> str:
    """What a code shares with every code that it matches."""
    return code[: length_of(code)]


def head_bit(code: str, at: int) -> int:
    """The bit that stands for one syllable's head in a mask. Two or three heads share each bit."""
    return 1 << ord(code[at]) % 15


def is_partial(code: str) -> bool:
    return _ANY in code


def is_initial(syllable: str) -> bool:
    """Whether one syllable's code gives only its first symbol."""
    return len(syllable) > 0 and syllable[2] == _ANY


def has_tone(syllable: str) -> bool:
    return len(syllable) > 0 and syllable[3] != _ANY


def known_part(code: str) -> str:
    """What every code that matches this one starts with."""
    end = code.find(_ANY)
    return code if end < 0 else code[:end]


def covers(code: str, record: str) -> bool:
    """Whether a record starts with a reading that the code matches."""
    if len(record) < len(code):
        return False
    for at in range(len(code)):
        wanted = code[at]
        if wanted != _ANY and wanted != record[at]:
            return False
    return True


def matching(records: list[str], code: str) -> list[str]:
    """Of records that start with the known part of a code, those that match the rest too.

    Calling `covers` for each record would make toneless keys 8% slower.
    """
    first = code.find(_ANY)
    if first >= 0:
        for at in range(first + 1, len(code)):
            wanted = code[at]
            if wanted != _ANY:
                records = [record for record in records if record[at] == wanted]
    return records


_SYLLABLES = {syllable_number(code, 0): syllable for syllable, code in _CODES.items()}
