"""Keyboard layouts, as tables of how each symbol is typed. What a run of keys means is the inverse."""

from __future__ import annotations

from functools import cache

from ...dicts.records import NamedTuple
from ...dicts.syllables import INITIALS, MEDIALS, SOUNDS, SYMBOLS, TONES


class Table(NamedTuple):
    symbols: str  # the keys of ㄅ to ㄙ, ㄧㄨㄩ, then ㄚ to ㄦ, between spaces
    tones: str  # the keys of the five tones, as in TONES
    finals: str = ""  # pairs of a final and keys, where it is not typed symbol by symbol
    also: str = ""  # pairs of an initial and another key for it


KEY_ROWS = ("1234567890-=", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./")  # the tables below name keys by these
KEYBOARDS = {  # the characters that the same keys give
    "qwerty": KEY_ROWS,
    "dvorak": ("1234567890[]", "',.pyfgcrl/=", "aoeuidhtns-", ";qjkxbmwvz"),
    "colemak": ("1234567890-=", "qwfpgjluy;[]", "arstdhneio'", "zxcvbkm,./"),
}
TABLES = {
    "daqian": Table("1 q a z 2 w s x e d c r f v 5 t g b y h n u j m 8 i k , 9 o l . 0 p ; / -", " 6347"),
    "eten": Table("b p m f d t n l v k h g 7 c , . / j ; ' s e x u a o r w i q z y 8 9 0 - =", " 2341"),
    "ibm": Table("1 2 3 4 5 6 7 8 9 0 - q w e r t y u i o p a s d f g h j k l ; z x c v b n", " m,./"),
    "ginyieh": Table("2 w s x 3 e d c r f v t g b 6 y h n u j m - [ ' 8 i k , 9 o l . 0 p ; / =", " qaz1"),
    # No syllable starts with ㄍㄧ or ㄍㄩ, so Hsu's typists use g for ㄐ there.
    "hsu": Table("b p m f d t n l g k h j v c j v c r z a s e x u y h g e i a w o m n k l l", " dfjs", also="ㄐ g"),
    "eten26": Table("b p m f d t n l v k h g v c g y c j q w s e x u a o r w i q z p m n t l h", " fjkd"),
    "daqian26": Table(
        "q qq a z w ww s x e d c r f v t tt g b y h n u j m uu i k b ii o l mm oo p ll n pp",
        " erdy",
        "ㄧㄚ uuu ㄨㄚ ju ㄧㄡ um",
    ),
    "pinyin": Table(
        "b p m f d t n l g k h j q x zh ch sh r z c s i u v a o e eh ai ei ao ou an en ang eng er",
        "12345",
        "ㄧㄝ ie ㄧㄡ iu ㄧㄣ in ㄧㄥ ing ㄨㄟ ui ㄨㄣ un ㄨㄥ ong ㄩㄝ ve ㄩㄣ vn ㄩㄥ iong",
    ),
}
# Pinyin spells a final differently when no initial comes before it.
_PINYIN_ALONE = (
    "ㄧ yi ㄧㄡ you ㄧㄣ yin ㄧㄥ ying ㄨ wu ㄨㄟ wei ㄨㄣ wen ㄨㄥ weng ㄩ yu ㄩㄝ yue ㄩㄢ yuan ㄩㄣ yun ㄩㄥ yong"
)


class Layout:
    def __init__(self, name: str, keyboard: str) -> None:
        self.name = name
        self.is_pinyin = name == "pinyin"
        self.rows = KEYBOARDS[keyboard]
        # Pinyin goes by the letters, wherever they are. Zhuyin goes by the keys' places.
        self._moved = {} if self.is_pinyin else str.maketrans("".join(KEY_ROWS), "".join(self.rows))
        table = Table(*map(self.key_at, TABLES[name]))
        self.keys_of = dict(zip(SYMBOLS, table.symbols.split(), strict=True))
        self.tones = {" ": TONES[0]} | dict(zip(table.tones, TONES, strict=True))  # by key
        self.tone_keys = dict(zip(TONES, table.tones, strict=True))
        self._finals, self._also = _pairs(table.finals), _pairs(table.also)
        # Where keys are shared, the earlier symbol is shown for a key typed alone.
        self.symbol_of = {keys: symbol for symbol, keys in reversed(self.keys_of.items())}
        self.one_key_each = len(self.symbol_of) == len(SYMBOLS) and not self._finals
        self.sounds: dict[str, list[str]] = {}  # what each run of keys spells
        for sound in sorted(SOUNDS):
            for keys in self.spellings(sound):
                self.sounds.setdefault(keys, []).append(sound)
        self.starts = {keys[:end] for keys in self.sounds for end in range(1, len(keys) + 1)}
        self.symbol_keys = frozenset("".join(self.sounds))
        self._initials: dict[str, str] = {}
        for symbol in INITIALS + MEDIALS:
            spelt = self.keys_of[symbol]
            for keys in {spelt, spelt[0] if self.is_pinyin else spelt}:  # in Pinyin, z may be the start of zh
                self._initials[keys] = self._initials.get(keys, "") + symbol
        self._steps: dict[str, dict[str, tuple[str, str, bool]]] = {}  # what `with_key` has worked out

    def key_at(self, qwerty: str) -> str:
        """What this keyboard has in the place of some QWERTY keys."""
        return qwerty.translate(self._moved)

    def spellings(self, sound: str) -> list[str]:
        """The ways to type a sound, the usual one first. It need not be one that exists."""
        initial, final = (sound[0], sound[1:]) if sound[0] in INITIALS else ("", sound)
        start = self.keys_of.get(initial, "")
        end = self._finals.get(final) or "".join([self.keys_of[symbol] for symbol in final])
        if not self.is_pinyin:
            return [start + end, self._also[initial] + end] if initial in self._also else [start + end]
        if not initial and final[0] in MEDIALS:
            return [_pairs(_PINYIN_ALONE).get(final) or {"i": "y", "u": "w"}[end[0]] + end[1:]]
        if "v" in end and (initial in "ㄐㄑㄒ" or final == "ㄩㄝ"):
            return [start + end.replace("v", "u"), start + end]
        return [start + (end or "i")]

    def initials(self, keys: str) -> str:
        """The symbols that these keys can be, as the start of a syllable whose rest is left out."""
        if self.is_pinyin and keys in ("y", "w", "i", "u", "v"):
            return {"y": "ㄧㄩ", "w": "ㄨ"}.get(keys, "")
        return self._initials.get(keys, "")

    def with_key(self, keys: str, key: str) -> tuple[str, str, bool]:
        """An open syllable's keys after one more, how they show, and whether no syllable starts so."""
        steps = self._steps.get(keys)
        if steps is None:
            steps = self._steps[keys] = {}
        step = steps.get(key)
        if step is None:
            keys = self._in_its_slot(keys, key) if self.one_key_each else keys + key
            step = steps[key] = keys, self.show(keys), not self.one_key_each and keys not in self.starts
        return step

    def show(self, keys: str) -> str:
        """An unfinished or impossible syllable, as the typist should see it."""
        if self.is_pinyin:
            return keys
        if len(keys) > 1 and keys in self.sounds:
            return self.sounds[keys][0]
        if keys in self.symbol_of:
            return self.symbol_of[keys]
        return "".join([self.symbol_of.get(key) or self.tones.get(key, key) for key in keys])

    def _in_its_slot(self, keys: str, key: str) -> str:
        """A syllable has one initial, one medial and one rime, in whatever order they are typed."""
        slots = {_slot(self.symbol_of[each]): each for each in keys + key}
        return "".join([slots[slot] for slot in sorted(slots)])


def _slot(symbol: str) -> int:
    return 0 if symbol in INITIALS else 1 if symbol in MEDIALS else 2


def layout_named(name: str, keyboard: str = "qwerty") -> Layout:
    return _layout(name, keyboard)


@cache
def _layout(name: str, keyboard: str) -> Layout:
    return Layout(name, keyboard)


@cache
def _pairs(table: str) -> dict[str, str]:
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))
