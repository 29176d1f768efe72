"""Zhuyin syllables: which exist, and how people write them.

A *sound* is a syllable without its tone. In our spelling the first tone is unmarked and ˙ comes last.
"""

from .errors import ReadingError

Reading = tuple[str, ...]  # one syllable for each character

INITIALS = "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ"
MEDIALS = "ㄧㄨㄩ"
RIMES = "ㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦ"
SYMBOLS = INITIALS + MEDIALS + RIMES
FIRST_TONE, NEUTRAL_TONE = "ˉ", "˙"
TONES = "ˉˊˇˋ˙"

# The finals that follow each initial; "-" is none.
_FINALS = {
    "ㄅ": "ㄚ ㄛ ㄞ ㄟ ㄠ ㄢ ㄣ ㄤ ㄥ ㄧ ㄧㄝ ㄧㄠ ㄧㄢ ㄧㄣ ㄧㄤ ㄧㄥ ㄨ",
    "ㄆ": "ㄚ ㄛ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄧ ㄧㄝ ㄧㄠ ㄧㄢ ㄧㄣ ㄧㄥ ㄨ",
    "ㄇ": "ㄚ ㄛ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄧ ㄧㄝ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄣ ㄧㄥ ㄨ",
    "ㄈ": "ㄚ ㄛ ㄟ ㄡ ㄢ ㄣ ㄤ ㄥ ㄧㄠ ㄨ ㄨㄥ",
    "ㄉ": "ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄧ ㄧㄚ ㄧㄝ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄥ ㄨ ㄨㄛ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄥ",
    "ㄊ": "ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄤ ㄥ ㄧ ㄧㄝ ㄧㄠ ㄧㄢ ㄧㄥ ㄨ ㄨㄛ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄥ",
    "ㄋ": "ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄧ ㄧㄚ ㄧㄝ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄣ ㄧㄤ ㄧㄥ ㄨ ㄨㄛ ㄨㄢ ㄨㄣ ㄨㄥ ㄩ ㄩㄝ",
    "ㄌ": "ㄚ ㄛ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄤ ㄥ ㄧ ㄧㄚ ㄧㄝ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄣ ㄧㄤ ㄧㄥ "
    "ㄨ ㄨㄛ ㄨㄢ ㄨㄣ ㄨㄥ ㄩ ㄩㄝ ㄩㄢ",
    "ㄍㄎㄏ": "ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄚ ㄨㄛ ㄨㄞ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄤ ㄨㄥ",
    "ㄐㄑㄒ": "ㄧ ㄧㄚ ㄧㄝ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄣ ㄧㄤ ㄧㄥ ㄩ ㄩㄝ ㄩㄢ ㄩㄣ ㄩㄥ",
    "ㄓ": "- ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄚ ㄨㄛ ㄨㄞ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄤ ㄨㄥ",
    "ㄔ": "- ㄚ ㄜ ㄞ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄚ ㄨㄛ ㄨㄞ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄤ ㄨㄥ",
    "ㄕ": "- ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄚ ㄨㄛ ㄨㄞ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄤ",
    "ㄖ": "- ㄜ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄚ ㄨㄛ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄥ",
    "ㄗㄘㄙ": "- ㄚ ㄜ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄨ ㄨㄛ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄥ",
}
_WITHOUT_INITIAL = (
    "ㄚ ㄛ ㄜ ㄝ ㄞ ㄟ ㄠ ㄡ ㄢ ㄣ ㄤ ㄥ ㄦ ㄧ ㄧㄚ ㄧㄛ ㄧㄝ ㄧㄞ ㄧㄠ ㄧㄡ ㄧㄢ ㄧㄣ ㄧㄤ ㄧㄥ "
    "ㄨ ㄨㄚ ㄨㄛ ㄨㄞ ㄨㄟ ㄨㄢ ㄨㄣ ㄨㄤ ㄨㄥ ㄩ ㄩㄝ ㄩㄢ ㄩㄣ ㄩㄥ"
)
SOUNDS = frozenset(_WITHOUT_INITIAL.split()).union(
    initial + final.strip("-")
    for initials, finals in _FINALS.items()
    for initial in initials
    for final in finals.split()
)

# Look-alikes that people write for Zhuyin symbols and tone marks.
_LOOKALIKES = str.maketrans("一丨丫¯´·‧•", "ㄧㄧㄚˉˊ˙˙˙")
_SYLLABLE = rf"(?:˙(?=[{SYMBOLS}])[{INITIALS}]?[{MEDIALS}]?[{RIMES}]?|[{INITIALS}]?[{MEDIALS}]?[{RIMES}]?[{TONES}]?)"


def split_tone(syllable: str) -> tuple[str, str]:
    """The sound and the tone mark of a syllable in our spelling."""
    return (syllable[:-1], syllable[-1]) if syllable[-1] in TONES else (syllable, FIRST_TONE)


def join_tone(sound: str, tone: str) -> str:
    return sound if tone == FIRST_TONE else sound + tone


def is_zhuyin(query: str) -> bool:
    """Whether something that may be either is a reading, and not text."""
    return any(char in SYMBOLS for char in query)


def written_syllables(reading: str) -> list[str]:
    """Split Zhuyin at spaces, hyphens and tone marks, and move a leading ˙ to the end. A written ˉ stays."""
    syllables: list[str] = []
    for part in reading.replace("-", " ").split():
        if split_tone(part)[0] in SOUNDS:  # as nearly always
            syllables.append(part)
            continue
        part = part.translate(_LOOKALIKES)
        import re  # slow to import, and seldom needed

        found = [syllable for syllable in re.findall(_SYLLABLE, part) if syllable]
        if "".join(found) != part:
            stranger = next(char for char in part if char not in SYMBOLS + TONES)
            raise ReadingError(f"{stranger!r} is not Zhuyin")
        syllables += [syllable[1:] + NEUTRAL_TONE if syllable[0] == NEUTRAL_TONE else syllable for syllable in found]
    return syllables


def parse_reading(reading: str) -> Reading:
    """A reading as people write it, as syllables in our spelling."""
    syllables = [split_tone(syllable) for syllable in written_syllables(reading)]
    for sound, tone in syllables:
        if sound not in SOUNDS:
            raise ReadingError(f"{join_tone(sound, tone) or tone} is not a syllable (in {reading.strip()[:40]!r})")
    return tuple(join_tone(sound, tone) for sound, tone in syllables)
