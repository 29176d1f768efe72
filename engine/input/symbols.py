"""Marks and symbols: the menu, each mark's alternatives, and full-width forms."""

_GROUPS = {
    "標點": "，。、；：？！…—～‧／＼｜",
    "括號": "「」『』（）《》〈〉【】〔〕｛｝“”‘’",
    "數學": "＋－×÷±＝≠≒≦≧＜＞∞√∑∫∵∴％‰",
    "單位": "℃℉°＄￥€£㎡㎝㎞㎎㎏㏄",
    "箭頭": "←↑→↓↔↕↖↗↘↙⇒⇔",
    "圖形": "○●◎□■△▲▽▼◇◆☆★※♥♪✓✗",
    "序號": "①②③④⑤⑥⑦⑧⑨⑩ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ",
    "希臘": "αβγδεζηθικλμνξοπρστυφχψωΔΣΩ",
    "注音": "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦˊˇˋ˙",
}
MENU = {name: tuple(symbols) for name, symbols in _GROUPS.items()}
_ALIKE = (
    "，、,'〈《<",
    "。.…‧〉》>",
    "？?",
    "！!",
    '：；:;"',
    "「『【〔[",
    "」』】〕]",
    "(（",
    ")）",
    "~～",
    "＼\\／",
    "_—",
)
_FULL_WIDTH = {ord(" "): 0x3000} | {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


def alternatives(mark: str) -> str:
    """The marks that someone who typed this one may have wanted."""
    return next((marks for marks in _ALIKE if mark in marks), "")


def full_width(text: str) -> str:
    return text.translate(_FULL_WIDTH)
