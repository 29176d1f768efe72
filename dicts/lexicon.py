"""The lexicon: words by reading and readings by word, in one marisa trie.

The trie holds these kinds of record:

    CODE+FIELD<TAB>FIELD…       the words of one reading, best first
    !CODE+FIELD<TAB>FIELD…      the same for common words alone, which initials can find quickly
    ~CODE+FIELD                 a common word, under a reading that is one tone off and that no word has
    #FIELD<TAB>SHARE CODE…      a word, then each of its readings; "?" ends those that were composed
    =FLOOR CLASS                `Lexicon.common_floor`, and the word class of personal names
    @…                          the parts of personal names: see `names`

Where "+" stands, one character says how longer words go on from that reading: "+" with any head, "." not at all,
or else with the heads in a mask. That saves most of the look-ups that would find nothing. `codes` defines the terms.
A lexicon of format 2 lacks the kinds ~, = and @, and marks no word as rare and no reading as a variant.
"""

from __future__ import annotations

import marisa_trie

from .codes import ALL_HEADS, code_of, head_bit, is_partial, known_part, length_of, matching, prefixes_of
from .names import Names
from .surnames import SURNAMES, surname_readings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MAX_WORD = 10  # characters
COMMON = -5.9  # log10 frequency down to which initials find a word: about 35,000 words
COMMON_WORDS = 20_000
_USUAL_FLOOR = -5.35  # the frequency of the last of those, for a lexicon that does not say
NAME_FREQUENCY = -2.2  # log10 share of words that are unlisted names; at -2.7, 何宇航 would often be 和宇航
_PLACE_BITS, _PLACE_MASK = 20, 2**20 - 1
_MASK_BASE = 0x100
_MARK = 0x200  # added to a stored rank for a rare word, which so sorts last, and to a share for a variant reading
_SURROGATES = 0xD800  # no text can hold these 2,048 code points, so stored classes skip them
_STEP = -0.05  # scores are stored as one character each, in steps of this


class Word:
    """A word under one reading. Scores are log10."""

    __slots__ = ("code", "composed", "frequency", "rare", "share", "standard", "text", "token", "word_class")

    def __init__(
        self,
        text: str,
        code: str,
        frequency: float,
        share: float,
        word_class: int,
        token: str,
        standard: bool = True,
        rare: bool = False,
        composed: bool = False,
    ) -> None:
        self.text = text
        self.code = code
        self.frequency = frequency  # P(word)
        self.share = share  # P(reading | word), relative to its likeliest reading
        self.word_class = word_class  # its class of words with like neighbours
        self.token = token  # what the language model knows it as: 台灣 for 臺灣
        self.standard = standard  # a dictionary's reading, and not one that only forgives typing (怎麼 as ㄗㄜˇ ㄇㄜ˙)
        self.rare = rare  # a rare, Simplified or variant form, to be offered last
        self.composed = composed  # its readings were put together by machine; only `Lexicon.readings` tells


class Homophones:
    """The words that match a code. Most are never looked at, so they are unpacked on demand."""

    __slots__ = ("length", "next_heads", "records")

    records: tuple[str, ...]  # the garbage collector stops visiting a tuple of strings
    length: int  # in syllables
    next_heads: int  # with which longer words go on, as a mask

    def words(self, limit: int) -> list[Word]:
        """The likeliest words, each once. A limit of -1 gives all."""
        words: list[Word] = []
        if len(self.records) == 1:
            record, at = self.records[0], 3 * self.length + 2
            code = record[: at - 1]
            while 0 < at < len(record) and len(words) != limit:
                words.append(_unpack(record, at, code))
                at = record.find("\t", at) + 1
            return words
        texts: set[str] = set()
        for place in self._places(limit):
            record = self.records[place >> _PLACE_BITS & _PLACE_MASK]
            word = _unpack(record, place & _PLACE_MASK, record[: 3 * self.length + 1])
            if word.text not in texts:
                texts.add(word.text)
                words.append(word)
                if len(words) == limit:
                    break
        return words

    def word(self, code: str, text: str) -> Word | None:
        """One of the words, under one of the readings that match."""
        for record in self.records:
            if len(text) == self.length and record.startswith(code):
                at = record.find(text, len(code) + 2) - 1
                while at > len(code) + 1 and record[at - 1] != "\t":  # it was found inside another field
                    at = record.find(text, at + 2) - 1
                if at > 0:
                    return _unpack(record, at, code)
        return None

    def texts(self, skipped: int = 0) -> list[str]:
        """The words as text, likeliest first and rare forms last."""
        length = self.length
        texts: list[str] = []
        if len(self.records) == 1:
            record, at = self.records[0], 3 * length + 2
            while 0 < at < len(record):
                if skipped <= 0:
                    texts.append(record[at + 1 : at + 1 + length])
                at, skipped = record.find("\t", at) + 1, skipped - 1
            return texts
        for place in self._places(-1):
            record, at = self.records[place >> _PLACE_BITS & _PLACE_MASK], place & _PLACE_MASK
            texts.append(record[at + 1 : at + 1 + length])
        return list(dict.fromkeys(texts))[skipped:]

    def _places(self, limit: int) -> list[int]:
        """The first fields of each record, best first. Each is its rank, its record and its offset, in one number."""
        places: list[int] = []
        for number, record in enumerate(self.records):
            at, count = 3 * self.length + 2, 0
            while 0 < at < len(record) and count != limit:
                rank = ord(record[at])
                places.append((rank << _PLACE_BITS | number) << _PLACE_BITS | at)
                at, count = record.find("\t", at) + 1, count + 1
        places.sort()
        return places


class Lexicon:
    def __init__(self, contents: memoryview) -> None:
        """Of its file. It takes no path, as marisa cannot open one with Chinese characters on Windows."""
        self._contents = contents  # marisa does not keep it alive
        self._trie = marisa_trie.Trie().map(contents)
        self._search = self._trie.keys
        self._names = Names(self._search)
        self.common_floor = _USUAL_FLOOR  # the frequency of the last of the COMMON_WORDS commonest
        self._name_class = ""  # as stored
        for record in self._search("="):
            self.common_floor, self._name_class = _score(record, 1), record[2]

    def find(self, code: str, listed: bool = True) -> Homophones:
        """The words whose reading matches a code. Pass `listed=False` if `next_heads` has ruled out all but names."""
        length, known = length_of(code), known_part(code)
        if len(known) == len(code):
            records = (self._search(code) or self._slips(code)) if listed else []
            if length == 3 and (names := self._names.find(code)):
                records.append(self._name_record(code, names, records))
        elif not listed:
            return NO_WORDS
        elif len(known) > 2 * length:
            records = matching(self._search(known), code)
        else:
            records = [record[1:] for record in matching(self._search("!" + known), "!" + code)]
        return _homophones(records, length) if records else NO_WORDS

    def starts_name(self, code: str) -> bool:
        """Whether `find` may put a personal name together from this reading and one more syllable."""
        return length_of(code) == 2 and not is_partial(code) and self._names.may_start(code)

    def readings(self, text: str) -> list[Word]:
        """A word under each of its readings: the standard ones, likeliest first, and then the variants."""
        try:
            records = self._search(f"#{text}\t")
        except UnicodeEncodeError:  # half of a surrogate pair
            return []
        return [word for record in records for word in _unpack_readings(record)]

    def surnames(self, text: str) -> list[Word]:
        """A surname under each of its readings as such, such as 曾 under ㄗㄥ. Empty for any other text."""
        readings = self.readings(text) if text in SURNAMES else []
        if not readings:
            return []
        usual = readings[0]
        codes = [code_of(reading) for reading in surname_readings(text)] or [usual.code]
        known = {word.code: word for word in readings}
        return [known.get(code) or Word(text, code, usual.frequency, -1.0, usual.word_class, text) for code in codes]

    def name_score(self, text: str) -> float:
        """log10 P(text | it is a personal name of three characters). Most names are above -8."""
        return self._names.score(text)

    def name_records(self) -> list[str]:
        """The model of personal names, as `write_lexicon` takes it."""
        return self._search("@")

    def has_prefix(self, text: str) -> bool:
        return next(self._trie.iterkeys("#" + text), None) is not None

    def branch(self, text: str) -> tuple[list[Word], str]:
        """What `readings` gives, and the characters with which longer words go on. It is slow for one character."""
        words: list[Word] = []
        following, at = "", len(text) + 1
        for record in self._search("#" + text):
            char = record[at]
            if char == "\t":
                words = _unpack_readings(record)
            elif char not in following:
                following += char
        return words, following

    def starting_with(self, text: str) -> Iterator[list[Word]]:
        """The readings of each word that starts so."""
        return map(_unpack_readings, self._trie.iterkeys("#" + text))

    def _slips(self, code: str) -> list[str]:
        records: list[str] = self._search("~" + code)
        return [records[0][1:]] if records else records

    def _name_record(self, code: str, names: list[tuple[float, str]], listed: list[str]) -> str:
        fields: list[str] = []
        for score, text in names:
            if not listed or text not in listed[0]:
                fields.append(_pack_score(NAME_FREQUENCY + score, False) + text + _WHOLE_SHARE + self._name_class)
        return code + "." + "\t".join(fields)


def write_lexicon(
    path: str, entries: Iterable[list[Word]], slips: Iterable[Word], name_records: Iterable[str], name_class: int
) -> None:
    """Each entry is one word under all its readings. A slip is found only by its exact code."""
    from collections import defaultdict

    records, frequencies = list(name_records), list[float]()
    sections: dict[str, defaultdict[str, list[str]]] = {
        "": defaultdict(list),
        "!": defaultdict(list),
        "~": defaultdict(list),
    }
    next_heads: defaultdict[tuple[str, str], int] = defaultdict(int)
    for readings in entries:
        first = readings[0]
        frequencies.append(first.frequency)
        codes = "".join(_pack_share(word) + word.code for word in readings) + ("?" if first.composed else "")
        records.append(f"#{first.text}\t{_pack_score(first.frequency, first.rare)}{_pack_facts(first)}\t{codes}")
        for word in readings:
            for mark in ("", "!") if word.frequency + word.share >= COMMON else ("",):
                sections[mark][word.code].append(_pack(word))
                for prefix in prefixes_of(word.code):
                    next_heads[mark, prefix] |= head_bit(word.code, length_of(prefix))
    for mark, code in next_heads:
        sections[mark].setdefault(code, [])
    for word in slips:  # `find` looks for a slip only where the main section has no record
        sections["" if word.code in sections[""] else "~"][word.code].append(_pack(word))
        for prefix in prefixes_of(word.code):
            mark = "" if prefix in sections[""] else "~"
            sections[mark].setdefault(prefix, [])
            next_heads[mark, prefix] |= head_bit(word.code, length_of(prefix))
    for mark, section in sections.items():
        for code, fields in section.items():
            records.append(mark + code + _pack_heads(next_heads.get((mark, code), 0)) + "\t".join(sorted(fields)))
    records.append("=" + _pack_score(sorted(frequencies)[-COMMON_WORDS:][0], False) + _pack_class(name_class))
    # One trie, not a nest of them: records come back twice as fast, for a quarter more space.
    trie = marisa_trie.Trie(records, num_tries=1, cache_size=marisa_trie.LARGE_CACHE)
    with open(path, "wb") as file:
        file.write(trie.tobytes())


def _pack(word: Word) -> str:
    return _pack_score(word.frequency + word.share, word.rare) + word.text + _pack_share(word) + _pack_facts(word)


def _pack_heads(mask: int) -> str:
    return "+" if mask == ALL_HEADS else chr(_MASK_BASE + mask) if mask else "."


def _homophones(records: list[str], length: int) -> Homophones:
    found = Homophones.__new__(Homophones)
    found.records, found.length, found.next_heads = tuple(records), length, 0
    for record in records:
        heads = record[3 * length + 1]
        if heads != ".":
            found.next_heads |= ALL_HEADS if heads == "+" else ord(heads) - _MASK_BASE
    return found


def _pack_score(score: float, marked: bool) -> str:
    return chr(32 + min(max(0, round(score / _STEP)), _MARK - 1) + (_MARK if marked else 0))


def _pack_share(word: Word) -> str:
    return _pack_score(word.share, not word.standard)


def _score(field: str, at: int) -> float:
    return (ord(field[at]) - 32) % _MARK * _STEP


def _is_marked(field: str, at: int) -> bool:
    return ord(field[at]) - 32 >= _MARK


def _pack_class(word_class: int) -> str:
    point = 32 + word_class
    return chr(point if point < _SURROGATES else point + 2048)


def _word_class(field: str, at: int) -> int:
    point = ord(field[at])
    return (point if point < _SURROGATES else point - 2048) - 32


def _pack_facts(word: Word) -> str:
    return _pack_class(word.word_class) + (word.token if word.token != word.text else "")


def _unpack(record: str, at: int, code: str) -> Word:
    """The word whose field starts at an offset."""
    end = at + 1 + length_of(code)  # of its text
    word = Word.__new__(Word)  # the constructor would box each number
    word.text, word.code, word.share = record[at + 1 : end], code, _score(record, end)
    word.frequency, word.word_class = _score(record, at) - word.share, _word_class(record, end + 1)
    word.standard, word.rare, word.composed = not _is_marked(record, end), _is_marked(record, at), False
    has_token = end + 2 < len(record) and record[end + 2] != "\t"
    word.token = record[end + 2 :].partition("\t")[0] if has_token else word.text
    return word


def _unpack_readings(record: str) -> list[Word]:
    text, facts, codes = record[1:].split("\t")
    size, token = 3 * len(text) + 2, facts[2:] or text
    words: list[Word] = []
    for at in range(0, len(codes) - 1, size):
        word = Word.__new__(Word)
        word.text, word.code, word.token = text, codes[at + 1 : at + size], token
        word.frequency, word.share, word.word_class = _score(facts, 0), _score(codes, at), _word_class(facts, 1)
        word.standard, word.rare, word.composed = not _is_marked(codes, at), _is_marked(facts, 0), codes.endswith("?")
        words.append(word)
    return words


_WHOLE_SHARE = _pack_score(0.0, False)
NO_WORDS = _homophones([], 0)  # what `find` gives for most codes
