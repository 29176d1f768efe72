"""The completion index: the stored sentences by number, their postings and their cues, as rows in the profile.

It is brought up to date inside each transaction that changes a sentence, so a copy of the profile holds a whole index
and an erased sentence leaves none of itself behind. Only the cue filter is kept in memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ...dicts.lexicon import Lexicon
from ...dicts.records import NamedTuple
from ...dicts.secrets import latin_spans, secret_spans
from ...profiles.profile import Profile
from .cues import BLOCK, CueFilter
from .postings import (
    ANY_SPELLING,
    MAX_NUMBER,
    initials_term,
    numbers_in,
    pair_term,
    postings_of,
    spelling,
    without,
    word_term,
)
from .sentences import EDGE, hidden, is_plain
from .sounds import Sounds

SENTENCES_FOR_A_WORD = 3  # a Latin word that so many sentences have is no password
_VERSION = 2  # of the rows' layout and of the table of sounds. An index of another version is built again
_HEADER = "header"
_FEW = 1_000  # characters that are indexed in a few milliseconds, and more than a commit holds
_STALE_SHARE = 0.25  # once so much has changed, the cues no longer describe the collection
_FILTER_BYTES = 1  # for each character, of which under two in three end a cue: twelve bits or more for each cue
_LEAST_BLOCKS = 128  # room for the cues of 260,000 characters, since typing never resizes the filter
_MOST_BLOCKS = 1 << 14  # far more than the largest collection needs
_LONG = 10  # characters. A shorter sentence, such as 如下圖所示, comes again in any prose
_FEW_COPIES = 0.019  # of the stored text. Blogs and manuals have under 0.01, and a travel desk's replies have 0.035
_ASSUMED_COPIES = 100  # characters, so that a few stored sentences do not pass for prose
# Votes: see `CueFilter.add`. More spares searches that would propose nothing. In prose only what is very sure is
# proposed, and a few new sentences do not show how the others go on.
_MOST_LUCK, _MORE_LUCK_IN_PROSE, _MOST_LUCK_IN_FEW = 3.0, 1.5, 10.0
_CACHED = 64  # rows


class Sentence(NamedTuple):
    number: int  # higher if it was written later
    text: str  # between two EDGEs, with a GAP for each character that may not be shown
    times: int  # that it was written


class Header(NamedTuple):
    version: int = _VERSION
    next_number: int = 0
    sentences: int = 0
    repeated: int = 0  # sentences that were written more than once
    characters: int = 0
    copied: int = 0  # characters in the second and later copies of the long sentences
    changed: int = 0  # characters added or removed since the index was built
    blocks: int = _LEAST_BLOCKS  # of the cue filter


def prose_share(header: Header) -> float:
    """1 for a writer who seldom repeats a sentence, falling to 0 for one who often does."""
    return min(1.0, _FEW_COPIES * header.characters / (header.copied + _ASSUMED_COPIES)) ** 4


class Index:
    """Read it with the profile's lock held, but for `cues`."""

    def __init__(self, profile: Profile, lexicon: Lexicon) -> None:
        # Its parts, and not the profile itself, which holds this index.
        self._stored_rows, self._counts, self._lock = profile.index, profile.sentences, profile.lock
        self.lexicon = lexicon
        self.header = Header()
        self.revision: int = -1  # of the profile's rows that the header, the filter and the caches show
        self._cues: CueFilter | None = None
        self._sounds: Sounds | None = None
        self._rows: dict[str, bytes] = {}
        self._sentences: dict[int, Sentence] = {}
        self._exists = False

    @property
    def sounds(self) -> Sounds:
        if self._sounds is None:
            self._sounds = Sounds()
        return self._sounds

    def is_current(self) -> bool:
        """Whether the profile's rows are as they were when they were last read. This needs no lock."""
        return self.revision == self._stored_rows.revision

    def load(self) -> bool:
        """Catch up with the profile's rows. Returns whether they hold an index."""
        if not self.is_current():
            self.revision, self._cues, self._rows, self._sentences = self._stored_rows.revision, None, {}, {}
            header = _parsed(self._stored_rows.get(_HEADER) or b"")
            self.header, self._exists = header or Header(), header is not None
        return self._exists

    def cues(self) -> CueFilter:
        cues = self._cues
        if cues is None:
            with self._lock:
                bits = bytearray(self.header.blocks * BLOCK)
                for first in range(0, self.header.blocks, _CACHED):  # a few at a time, to spare memory
                    names = {_block_name(block): block for block in range(first, first + _CACHED)}
                    for name, row in self._stored_rows.get_many(names).items():
                        if len(row) == BLOCK:
                            bits[names[name] * BLOCK : (names[name] + 1) * BLOCK] = row
                cues = self._cues = CueFilter(bits, self.sounds)
        return cues

    def pair_row(self, text: str, at: int) -> bytes:
        """The postings for the sounds of the two characters that end at a place in a text."""
        return self._row(str(pair_term(text, at, self.sounds)))

    def with_pair(self, text: str, at: int, among: list[int] | None = None, by_sound: bool = False) -> list[int]:
        """The sentences that have those two characters. A few may be there by a collision of hashes."""
        return numbers_in(self.pair_row(text, at), ANY_SPELLING if by_sound else spelling(text, at), among)

    def with_text(self, text: str, by_sound: bool = False) -> list[int]:
        """The sentences that have every pair of neighbours in a text, and so most likely the text."""
        numbers: list[int] | None = None
        for at in range(len(text) - 1, 0, -1):
            if not (numbers := self.with_pair(text, at, numbers, by_sound)):
                break
        return numbers or []

    def with_initials(self, initials: str) -> list[int]:
        """The sentences that most likely have a clause which starts with two to CLAUSE_START initials."""
        numbers: list[int] | None = None
        for end in range(2, len(initials) + 1):
            numbers = numbers_in(self._row(str(initials_term(initials, end - 1, end))), ANY_SPELLING, numbers)
        return numbers or []

    def with_word(self, word: str) -> list[int]:
        return numbers_in(self._row(word_term(word)), ANY_SPELLING, None)

    def sentences(self, numbers: list[int]) -> list[Sentence]:
        if len(self._sentences) > 4 * _CACHED:
            self._sentences = {}
        for number, (text, count) in self.stored([n for n in numbers if n not in self._sentences]).items():
            self._sentences[number] = Sentence(number, EDGE + self.shown(text) + EDGE, count)
        return [self._sentences[number] for number in numbers if number in self._sentences]

    def stored(self, numbers: Iterable[int]) -> dict[int, tuple[str, int]]:
        """The text and the count of those of some numbers that are in use."""
        names = {f"sentence {number}": number for number in numbers}
        found: dict[int, tuple[str, int]] = {}
        for name, row in self._stored_rows.get_many(list(names)).items():
            count, _, text = row.decode(errors="replace").partition(" ")
            if count.isdecimal():
                found[names[name]] = text, int(count)
        return found

    def shown(self, text: str) -> str:
        """A stored sentence with its secrets hidden. Only one from an older release or from an import has any."""
        rare = [(a, b) for a, b in latin_spans(text) if len(self.with_word(text[a:b])) < SENTENCES_FOR_A_WORD]
        return hidden(text, secret_spans(text, self.lexicon) + rare)

    def update(self, changes: Mapping[str, float | None], erasing: bool) -> None:
        """The profile calls this before it writes some sentences' new counts. None is for one that was removed."""
        exists = self.load()
        header, size = self.header, sum(map(len, changes))
        is_stale = header.changed + size > _STALE_SHARE * header.characters
        # Building takes time in proportion to the collection, so a commit does it only for a tiny one.
        has_time = size > min(_FEW, _STALE_SHARE * header.characters)
        # A Bloom filter cannot drop a cue, so erasing builds it again.
        if not exists or erasing or (is_stale and has_time) or header.next_number + len(changes) > MAX_NUMBER:
            self._build(changes)
        else:
            self._remove(changes)
            self._add(_usable(changes), are_all=False)
        self._stored_rows.set(_HEADER, " ".join(map(str, self.header)).encode())
        self.revision, self._exists, self._rows, self._sentences = self._stored_rows.revision, True, {}, {}

    def _row(self, term: str) -> bytes:
        row = self._rows.get(term)
        if row is None:
            if len(self._rows) > _CACHED:
                self._rows = {}
            row = self._rows[term] = self._stored_rows.get(term) or b""
        return row

    def _build(self, latest: Iterable[str]) -> None:
        """Index every sentence anew, in the order that they had, and with the latest ones last."""
        counts = _usable(self._counts.all())
        earlier = [text for _, (text, _) in sorted(self.stored(range(self.header.next_number)).items())]
        for text in (*earlier, *latest):
            if text in counts:
                counts[text] = counts.pop(text)
        blocks = min(max(_LEAST_BLOCKS, _FILTER_BYTES * sum(map(len, counts)) // BLOCK), _MOST_BLOCKS)
        self._stored_rows.clear()
        self.header, self._cues = Header(blocks=blocks), CueFilter(bytearray(blocks * BLOCK), self.sounds)
        self._add(counts, are_all=True)
        self.header = self.header._replace(changed=0)

    def _add(self, counts: dict[str, int], are_all: bool) -> None:
        numbered = dict(enumerate(counts, self.header.next_number))
        postings = postings_of(numbered, self.sounds)
        before = self._stored_rows.get_many(list(postings)) if self.header.sentences else {}
        rows: dict[str, bytes | None] = {term: before.get(term, b"") + new for term, new in postings.items()}
        rows |= {f"sentence {number}": f"{counts[text]} {text}".encode() for number, text in numbered.items()}
        self._count(counts, 1)
        self.header = self.header._replace(next_number=self.header.next_number + len(counts))
        cues = self.cues()
        most_luck = _MOST_LUCK + _MORE_LUCK_IN_PROSE * prose_share(self.header) if are_all else _MOST_LUCK_IN_FEW
        for block in cues.add(counts, self.header.characters, most_luck):
            rows[_block_name(block)] = bytes(cues.bits[block * BLOCK : (block + 1) * BLOCK])
        self._stored_rows.set_many(rows)

    def _remove(self, texts: Iterable[str]) -> None:
        found = {
            number: stored
            for text in texts
            for number, stored in self.stored(self.with_text(EDGE + text)).items()
            if stored[0] == text
        }
        postings = postings_of({number: text for number, (text, _) in found.items()}, self.sounds)
        before = self._stored_rows.get_many(list(postings))
        rows = {term: without(row, postings[term]) or None for term, row in before.items()}
        self._stored_rows.set_many(rows | {f"sentence {number}": None for number in found})
        self._count(dict(found.values()), -1)

    def _count(self, counts: dict[str, int], sign: int) -> None:
        header, size = self.header, sum(map(len, counts))
        copied = sum([len(text) * (count - 1) for text, count in counts.items() if len(text) >= _LONG])
        self.header = header._replace(
            sentences=header.sentences + sign * len(counts),
            repeated=header.repeated + sign * sum([count > 1 for count in counts.values()]),
            characters=header.characters + sign * size,
            copied=header.copied + sign * copied,
            changed=header.changed + size,
        )


def _parsed(row: bytes) -> Header | None:
    """None if it is of another version, or damaged."""
    fields = row.split()
    if len(fields) != len(Header._fields) or not all(map(bytes.isdigit, fields)):
        return None
    header = Header(*map(int, fields))
    is_sane = header.sentences <= header.next_number <= MAX_NUMBER and _LEAST_BLOCKS <= header.blocks <= _MOST_BLOCKS
    return header if is_sane and header.version == _VERSION else None


def _block_name(block: int) -> str:
    return f"cues {block}"


def _usable(counts: Mapping[str, float | None]) -> dict[str, int]:
    """An imported profile may hold anything."""
    return {text: int(count) for text, count in counts.items() if count and count >= 1 and text and is_plain(text)}
