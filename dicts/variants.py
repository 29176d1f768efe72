"""The readings that people type in place of the dictionary's: tone sandhi, and habits of Taiwan's typists."""

import os
from functools import cache
from itertools import islice, product

from .syllables import Reading

_MOST_USUAL = 8
_FALLING_OR_NEUTRAL = ("ˋ", "˙")
# What typists put for the dictionary's syllable, and how readily.
_HABITS = {
    ("個", "ㄍㄜˋ"): {"ㄍㄜ˙": 1.0},
    ("個", "ㄍㄜ˙"): {"ㄍㄜˋ": 1.0},
    ("們", "ㄇㄣ˙"): {"ㄇㄣˊ": 1.0},
    ("們", "ㄇㄣˊ"): {"ㄇㄣ˙": 1.0},
    ("嗎", "ㄇㄚ˙"): {"ㄇㄚ": 0.7},
    ("麼", "ㄇㄜ˙"): {"ㄇㄛ˙": 1.0, "ㄇㄛˊ": 0.05},
    ("誰", "ㄕㄟˊ"): {"ㄕㄨㄟˊ": 1.0},
    ("誰", "ㄕㄨㄟˊ"): {"ㄕㄟˊ": 1.0},
    ("什", "ㄕㄣˊ"): {"ㄕㄜˊ": 1.0},
    ("這", "ㄓㄜˋ"): {"ㄓㄟˋ": 0.3},
    ("著", "ㄓㄜ˙"): {"ㄓㄨˋ": 0.06},  # more would turn 抱住 into 抱著
}
# Characters that Taiwan says in two ways with one meaning, so that either serves in any word. The first is standard.
_EITHER = (
    "臂ㄅㄧˋ,ㄅㄟˋ 血ㄒㄧㄝˇ,ㄒㄩㄝˋ,ㄒㄩㄝˇ 熟ㄕㄡˊ,ㄕㄨˊ 液ㄧㄝˋ,ㄧˋ 括ㄍㄨㄚ,ㄎㄨㄛˋ 亞ㄧㄚˇ,ㄧㄚˋ 癌ㄞˊ,ㄧㄢˊ "
    "曝ㄆㄨˋ,ㄅㄠˋ 誼ㄧˊ,ㄧˋ 暫ㄓㄢˋ,ㄗㄢˋ 蝸ㄍㄨㄚ,ㄨㄛ 攜ㄒㄧ,ㄒㄧㄝˊ 綜ㄗㄨㄥˋ,ㄗㄨㄥ 播ㄅㄛˋ,ㄅㄛ 崖ㄧㄞˊ,ㄧㄚˊ "
    "脊ㄐㄧˇ,ㄐㄧˊ 波ㄅㄛ,ㄆㄛ 俄ㄜˊ,ㄜˋ 酪ㄌㄨㄛˋ,ㄌㄠˋ 拚ㄆㄢˋ,ㄆㄧㄣ 署ㄕㄨˇ,ㄕㄨˋ 諷ㄈㄥˋ,ㄈㄥˇ 匹ㄆㄧ,ㄆㄧˇ "
    "雌ㄘ,ㄘˊ 骰ㄊㄡˊ,ㄕㄞˇ 蛤ㄍㄜˊ,ㄍㄜˇ 剝ㄅㄛ,ㄅㄠ 薄ㄅㄛˊ,ㄅㄠˊ 削ㄒㄩㄝˋ,ㄒㄧㄠ,ㄒㄩㄝ 蹈ㄉㄠˋ,ㄉㄠˇ "
    "擁ㄩㄥˇ,ㄩㄥ 危ㄨㄟˊ,ㄨㄟ 微ㄨㄟˊ,ㄨㄟ 企ㄑㄧˋ,ㄑㄧˇ 跌ㄉㄧㄝˊ,ㄉㄧㄝ 究ㄐㄧㄡˋ,ㄐㄧㄡ 鑰ㄧㄠˋ,ㄩㄝˋ "
    "蕁ㄒㄩㄣˊ,ㄑㄧㄢˊ 緋ㄈㄟ,ㄈㄟˇ 庸ㄩㄥ,ㄩㄥˊ 穴ㄒㄩㄝˋ,ㄒㄩㄝˊ 縱ㄗㄨㄥˋ,ㄗㄨㄥ 脂ㄓ,ㄓˇ 符ㄈㄨˊ,ㄈㄨˇ "
    "潛ㄑㄧㄢˊ,ㄑㄧㄢˇ 叔ㄕㄨˊ,ㄕㄨˇ 灸ㄐㄧㄡˇ,ㄐㄧㄡ 卓ㄓㄨㄛˊ,ㄓㄨㄛ"
)
_EITHER_SHARE = 0.5
_HABITS.update(
    ((row[0], syllable), {other: _EITHER_SHARE for other in row[1:].split(",") if other != syllable})
    for row in _EITHER.split()
    for syllable in row[1:].split(",")
)
_STANDARD = {(row[0], other): row[1:].split(",")[0] for row in _EITHER.split() for other in row[1:].split(",")} | {
    ("一", "ㄧˊ"): "ㄧ",
    ("一", "ㄧˋ"): "ㄧ",
    ("不", "ㄅㄨˊ"): "ㄅㄨˋ",
    ("不", "ㄅㄨ˙"): "ㄅㄨˋ",
    ("什", "ㄕㄜˊ"): "ㄕㄣˊ",
    ("怎", "ㄗㄜˇ"): "ㄗㄣˇ",
    ("麼", "ㄇㄛ˙"): "ㄇㄜ˙",
    ("們", "ㄇㄣˊ"): "ㄇㄣ˙",
    ("誰", "ㄕㄨㄟˊ"): "ㄕㄟˊ",
    ("這", "ㄓㄟˋ"): "ㄓㄜˋ",
    ("那", "ㄋㄟˋ"): "ㄋㄚˋ",
    ("哪", "ㄋㄟˇ"): "ㄋㄚˇ",
}
_BY_MEANING = "剝削薄縱蛤匹拚署"  # dictionaries give these one reading in some words and the other in others
_VARYING = frozenset("一不").union(char for (char, _), others in _HABITS.items() if 1 in others.values())


def syllable_variants(word: str, reading: Reading) -> list[dict[str, float]]:
    """For each character, the syllables that it may be typed as, and how readily (1 is as usual)."""
    return [_variants(word, reading, at) for at in range(len(word))]


def standard_reading(word: str, reading: Reading) -> Reading:
    """A reading as dictionaries print it: without sandhi or habits."""
    pairs = zip(word, reading, strict=True)
    return tuple([said if char in _BY_MEANING else _STANDARD.get((char, said), said) for char, said in pairs])


@cache
def popular_readings() -> dict[tuple[str, str], list[str]]:
    """For a character and its dictionary reading, what many people say instead: 教室 with ㄕˇ."""
    with open(os.path.join(os.path.dirname(__file__), "data", "said.txt"), encoding="utf-8") as file:
        rows = [line.split() for line in file if not line.startswith("#")]
    return {(char, syllable): others for char, syllable, *others in rows}


def usual_readings(word: str, reading: Reading) -> list[Reading]:
    """The reading, then those that are typed as readily."""
    if len(word) != len(reading) or _VARYING.isdisjoint(word):
        return [reading]
    options = [[syllable] for syllable in reading]
    for at, char in enumerate(word):
        if char in _VARYING:
            options[at] = [syllable for syllable, share in _variants(word, reading, at).items() if share == 1]
    return list(dict.fromkeys([reading, *islice(product(*options), _MOST_USUAL)]))


def _variants(word: str, reading: Reading, at: int) -> dict[str, float]:
    char, syllable = word[at], reading[at]
    last = at + 1 == len(word)  # so the next word decides the sandhi
    falling = not last and reading[at + 1].endswith(_FALLING_OR_NEUTRAL)
    if char == "一" and syllable.rstrip("ˊˋ") == "ㄧ":
        if last:  # 統一 keeps its tone, but 這一 does not
            return {"ㄧ": 1.0} | dict.fromkeys(("ㄧˊ", "ㄧˋ"), 1.0 if at == 0 else 0.3)
        return {"ㄧ": 1.0, "ㄧˊ": 1.0, "ㄧˋ": 0.1} if falling else {"ㄧ": 1.0, "ㄧˋ": 1.0, syllable: 1.0}
    if char == "不" and syllable.startswith("ㄅㄨ"):
        return {"ㄅㄨˋ": 1.0, syllable: 1.0} | ({"ㄅㄨˊ": 1.0} if last or falling else {})
    return {syllable: 1.0} | _HABITS.get((char, syllable), {})
