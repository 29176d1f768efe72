"""Marks and symbols: the menu, each mark's alternatives, and full-width forms."""

MENU = {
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


def alternatives(mark: str) -> str:
    """The marks that someone who typed this one may have wanted."""
    return next((marks for marks in _ALIKE if mark in marks), "")


def full_width(char: str) -> str:
    return "　" if char == " " else chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else char
