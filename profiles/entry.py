"""What a profile holds for one phrase under one reading, and how that fades."""

from __future__ import annotations

from ..dicts.errors import ShunshouError
from ..dicts.han import is_han
from ..dicts.records import NamedTuple
from ..dicts.secrets import CHINESE_NUMERALS
from ..dicts.syllables import Reading
from ..lm.scorer import NUMBER_TOKEN

LEARNED, SAVED, BLOCKED = "learned", "saved", "blocked"
IMPORTED = "imported"  # from a list or another engine, which says less of the user's wish than saving by hand
EDGE = "."  # the neighbour at the start or end of a clause
HALF_LIFE = 300_000  # committed characters after which an unused entry counts half: months of typing
# Evidence is dated only by its epoch, so the words of one sentence share their date with hundreds of others.
EPOCH = 4_000
NEW_WORD_WEIGHT = 1.0  # what a word that the lexicon lacks starts with, however it was learned
LEAST_HABIT = 1.0  # a bias so large is a spelling habit
# A correction in format 1 won narrowly, under another base model. Between its own neighbours, more can do no harm.
_MIGRATION_HEADROOM = 3.0
MAX_CONTEXTS = 32  # of one phrase
MAX_SYLLABLES = 32
MAX_TEXT = 200  # characters: a shortcut's text may be longer than its reading


def decay(age: float) -> float:
    """The share of some evidence that is left after so many committed characters."""
    return 0.5 ** (max(0, age) / HALF_LIFE)


def epoch_of(clock: int) -> int:
    return clock - clock % EPOCH


class Evidence(NamedTuple):
    weight: float = 0.0  # from corrections, in log10: what it adds to the phrase's score
    uses: float = 0.0  # commits, corrected or not
    clock: int = 0  # the epoch of its last change, in committed characters

    def faded(self, clock: int) -> Evidence:
        kept = decay(epoch_of(clock) - self.clock)
        return Evidence(self.weight * kept, self.uses * kept, epoch_of(clock))

    def plus(self, weight: float, uses: float, clock: int) -> Evidence:
        """Use keeps a correction fresh, so only the count of uses fades across it."""
        faded = self.faded(clock)
        weight += self.weight if uses else faded.weight
        return Evidence(round(weight, 2), round(faded.uses + uses, 2), faded.clock)


Name = tuple[str, str]  # an entry's code and text, or a count's topic and name
Context = tuple[str, str]  # the word before and the word after; "" is any word
ANYWHERE: Context = ("", "")


class UserEntry(NamedTuple):
    code: str  # of its reading; see dicts.codes
    text: str
    state: str  # LEARNED, SAVED or BLOCKED
    evidence: dict[Context, Evidence]  # never changed in place

    def plus(self, additions: dict[Context, tuple[float, float]], clock: int) -> UserEntry:
        """With more weight and uses in some contexts."""
        evidence = dict(self.evidence)
        for context, (weight, uses) in additions.items():
            evidence[context] = evidence.get(context, Evidence()).plus(weight, uses, clock)
        if len(evidence) > MAX_CONTEXTS:  # drop several, so that this is seldom needed
            fresh = {context for context, (weight, _) in additions.items() if weight}
            spare = sorted(evidence.keys() - fresh - {ANYWHERE}, key=lambda c: (_worth(evidence[c], clock), c))
            for context in spare[: len(evidence) - MAX_CONTEXTS * 7 // 8]:
                del evidence[context]
        return UserEntry(self.code, self.text, self.state, evidence)

    def worth(self, clock: int) -> float:
        """How much would be lost with it."""
        return sum(_worth(evidence, clock) for evidence in self.evidence.values())


def migrated(entry: UserEntry) -> UserEntry:
    """An entry of format 1 without what could rejoin a sentence: exact dates, and neighbours that were only typed.

    Numerals that stood side by side are kept apart too, since they could spell a number.
    """
    evidence: dict[Context, Evidence] = {}
    for (left, right), (weight, uses, clock) in entry.evidence.items():
        if (left, right) == ANYWHERE:
            evidence[ANYWHERE] = Evidence(weight, uses, epoch_of(clock))
        elif weight:
            headroom = _MIGRATION_HEADROOM if left and right and weight > 0 else 0.0
            evidence[masked(left), masked(right)] = Evidence(round(weight + headroom, 3), 0.0, epoch_of(clock))
    return entry._replace(evidence=evidence)


def is_shortcut(text: str, reading: Reading) -> bool:
    """Whether a reading only calls a text up. A phrase, even 卡拉OK, is Chinese with a syllable to each character."""
    return bool(reading) and (len(text) != len(reading) or not any(map(is_han, text)))


def check_phrase(text: str, reading: Reading) -> None:
    if not text.strip() or not text.replace("\u3000", "").replace("\u200d", "").isprintable():
        raise ShunshouError(f"a phrase must be printable text on one line, not {text[:40]!r}")
    if len(text) > MAX_TEXT or len(reading) > MAX_SYLLABLES:
        raise ShunshouError(f"a phrase may have at most {MAX_SYLLABLES} syllables and {MAX_TEXT} characters")


def masked(text: str) -> str:
    """All numbers count alike as neighbours, so that no entry can spell one."""
    return NUMBER_TOKEN if text and not text.strip(CHINESE_NUMERALS) else text


def _worth(evidence: Evidence, clock: int) -> float:
    faded = evidence.faded(clock)
    return faded.uses + 10 * abs(faded.weight)
