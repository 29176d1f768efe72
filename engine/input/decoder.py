"""Decodes keys into a graph of possible syllables.

The graph's nodes lie between *strokes*, and the decoder lists the edges that end at each. Where a
tone key must close every syllable, a stroke is a whole syllable. Where boundaries are in doubt
(toneless, fuzzy, mixed), a stroke is one key and an edge may span several.
"""

from __future__ import annotations

from functools import cache

from ...dicts.codes import head_bit, initial_code, is_initial, syllable_code
from ...dicts.syllables import FIRST_TONE, INITIALS, NEUTRAL_TONE, split_tone
from . import typos
from .layouts import Layout, layout_named

NEUTRAL_COST = -1.5  # a neutral tone that the lexicon lacks: 功夫 as ㄈㄨ˙
INITIAL_COST = -2.2  # a syllable cut short
SEPARATOR_COST = -2.5  # toneless: a space that was not meant as the first tone
SPACE_COST = -0.5  # mixed: a space that is no tone
SIGN_COST = -2.0  # mixed: a mark by itself, rather than inside a number or an address
STRAY_COST = -5.0  # mixed: a Zhuyin key that is part of no syllable, word or number
LATIN_REACH = 96  # mixed: keys in the longest address
SYMBOL_COST = -7.0  # fuzzy: an initial and a space, for the symbol itself
UNREADABLE_COST = -14.0  # a key that fits nowhere stays visible

_MAX_CACHED = 20_000


class Edge:
    """One way to read the last `span` strokes: as a syllable's code, or else as literal text."""

    __slots__ = ("code", "cost", "head", "inside_word", "span", "text", "typo")

    def __init__(self, span: int, code: str, cost: float = 0.0, typo: str = "", text: str = "") -> None:
        self.span = span
        self.code = code
        self.head = head_bit(code, 0) if code else 0
        self.cost = cost
        self.typo = typo  # the kind of typo that it assumes, if any
        self.text = text
        self.inside_word = False  # only to continue a word, unless nothing else reads the strokes


class Stroke:
    """A unit of input. Without edges of its own it is one key, read together with those before it."""

    __slots__ = ("edges", "keys", "starts_syllable")

    def __init__(self, keys: str, edges: list[Edge] | None, starts_syllable: bool = False) -> None:
        self.keys = keys
        self.edges = edges
        self.starts_syllable = starts_syllable  # if so, it is never read together with the keys before it


def literal_stroke(text: str) -> Stroke:
    return Stroke("", [Edge(1, "", text=text)])


def syllable_edges(span: int, sound: str, tone: str) -> list[Edge]:
    edges = [Edge(span, syllable_code(sound, tone))]
    if tone == NEUTRAL_TONE:
        edges.append(Edge(span, syllable_code(sound), NEUTRAL_COST))
        edges[1].inside_word = True
    return edges


def syllable_stroke(syllable: str) -> Stroke:
    """A syllable that no keys were typed for."""
    return Stroke("", syllable_edges(1, *split_tone(syllable)))


class Decoder:
    """Holds no state of a session, so all sessions with the same options share one."""

    def __init__(self, layout: Layout, toneless: bool, fuzzy: bool, mixed: bool) -> None:
        self.layout, self.toneless, self.fuzzy, self.mixed = layout, toneless, fuzzy, mixed
        self.by_key = toneless or fuzzy or mixed
        self.longest = max(map(len, layout.sounds)) + 1  # keys in a syllable
        self.reach = LATIN_REACH if mixed else self.longest  # keys in any edge
        if mixed:
            from .latin import tokens_ending  # it needs `re`, which is slow to import

            self._tokens_ending, self._closing = tokens_ending, None if toneless else "".join(layout.tones)
        self._syllables: dict[str, Stroke] = {}
        self._edges: dict[str, list[Edge]] = {}  # by the keys that they span
        self._ending: dict[str, list[Edge]] = {}  # by the last keys typed

    def syllable(self, keys: str) -> Stroke | None:
        """The stroke for a syllable's keys, tone key included, if they spell a sound."""
        stroke = self._syllables.get(keys)
        if stroke is None and keys[:-1] in self.layout.sounds:
            stroke = self._syllables[keys] = Stroke(keys, self._exact(keys, 1))
        return stroke

    def edges(self, keys: str) -> list[Edge]:
        """The edges that end with the last of a run of single keys."""
        edges = self._ending.get(keys)
        if edges is None:
            if len(self._ending) > _MAX_CACHED:
                self._ending.clear()
            always_read = self.toneless and not self.mixed and self.layout.initials(keys[-1]) != ""
            edges = [] if always_read else [self._literal(keys[-1])]
            for start in range(len(keys)):
                torn = start > 0 and self._belongs_to_initial(keys[start - 1 :])
                edges += [edge for edge in self._spanning(keys[start:]) if not torn or is_initial(edge.code)]
            self._ending[keys] = edges
        return edges

    def latin_edges(self, keys: str) -> list[Edge]:
        """For `mixed`: the numbers, words and addresses that end with the last of a run of single keys."""
        return [Edge(len(text), "", cost, text=text) for text, cost in self._tokens_ending(keys, self._closing)]

    def _belongs_to_initial(self, keys: str) -> bool:
        """Whether the first key is no syllable, but makes one with the rest: nobody means ㄐ, ㄧㄣ by ㄐㄧㄣ."""
        layout = self.layout
        if self.mixed or not layout.one_key_each or keys[0] in layout.sounds:
            return False
        return keys in layout.sounds or (keys[-1] in layout.tones and keys[:-1] in layout.sounds)

    def _spanning(self, keys: str) -> list[Edge]:
        if not self.fuzzy and len(keys) > 1 and keys[:-1] not in self.layout.starts:  # as most runs of keys are
            return []
        edges = self._edges.get(keys)
        if edges is None:
            edges = self._exact(keys, len(keys))
            if self.toneless:
                edges += self._shortened(keys)
            if self.fuzzy:
                edges += self._mistyped(keys)
                symbol = self.layout.symbol_of.get(keys[:-1])
                if symbol and symbol in INITIALS and keys[-1] == " " and not self.layout.is_pinyin:
                    edges.append(Edge(len(keys), "", SYMBOL_COST, text=symbol))
            cheapest: dict[tuple[str, bool], Edge] = {}
            for edge in sorted(edges, key=lambda edge: -edge.cost):
                cheapest.setdefault((edge.code, edge.inside_word), edge)
            if len(self._edges) > _MAX_CACHED:
                self._edges.clear()
            edges = self._edges[keys] = list(cheapest.values())
        return edges

    def _exact(self, keys: str, span: int) -> list[Edge]:
        tone = self.layout.tones.get(keys[-1])
        sounds = self.layout.sounds.get(keys[:-1], []) if tone else []
        return [edge for sound in sounds for edge in syllable_edges(span, sound, tone or "")]

    def _shortened(self, keys: str) -> list[Edge]:
        layout, span = self.layout, len(keys)
        edges = [Edge(span, syllable_code(sound)) for sound in layout.sounds.get(keys, ())]
        if initials := layout.initials(keys):
            edges += [Edge(span, initial_code(symbol), INITIAL_COST) for symbol in initials]
        elif not edges and keys in layout.starts:
            rest = (sound for spelt, sounds in layout.sounds.items() if spelt.startswith(keys) for sound in sounds)
            edges += [Edge(span, syllable_code(sound), INITIAL_COST) for sound in rest]
        tone = layout.tones.get(keys[-1])
        if tone and span > 1:
            spaced = keys[-1] == " "
            if keys[:-1] not in layout.sounds:
                initials = layout.initials(keys[:-1])
                edges += [Edge(span, initial_code(symbol, "" if spaced else tone), INITIAL_COST) for symbol in initials]
            elif spaced:
                edges += [Edge(span, syllable_code(sound), SEPARATOR_COST) for sound in layout.sounds[keys[:-1]]]
        return edges

    def _mistyped(self, keys: str) -> list[Edge]:
        layout, span = self.layout, len(keys)
        confused = typos.confused_sounds(layout)
        edges: list[Edge] = []
        for spelt, tone in self._splits(keys):
            edges += [Edge(span, syllable_code(s, tone), typos.SOUND_COST, typo) for s, typo in confused.get(spelt, ())]
            if tone:
                edges += [
                    Edge(span, syllable_code(s), typos.TONE_COST, typos.WRONG_TONE)
                    for s in layout.sounds.get(spelt, ())
                ]
        for meant, cost, typo in typos.mistyped(keys, layout.rows):
            for spelt, tone in self._splits(meant):
                edges += [Edge(span, syllable_code(sound, tone), cost, typo) for sound in layout.sounds.get(spelt, ())]
        return edges

    def _splits(self, keys: str) -> list[tuple[str, str]]:
        """The keys as those of a sound, and a tone."""
        tone = self.layout.tones.get(keys[-1])
        return ([(keys[:-1], tone)] if tone else []) + ([(keys, "")] if self.toneless else [])

    def _literal(self, key: str) -> Edge:
        if self.mixed:
            is_stray = key.isalnum() or key in self.layout.symbol_keys or key in self.layout.tones
            return Edge(1, "", SPACE_COST if key == " " else STRAY_COST if is_stray else SIGN_COST, text=key)
        return Edge(1, "", UNREADABLE_COST, text=self.layout.show(key).replace(FIRST_TONE, " "))


def decoder_for(
    layout: str, toneless: bool = False, fuzzy: bool = False, mixed: bool = False, keyboard: str = "qwerty"
) -> Decoder:
    return _shared_decoder(layout_named(layout, keyboard), toneless, fuzzy, mixed)


_shared_decoder = cache(Decoder)
