"""Numbers in Chinese characters."""

from __future__ import annotations

DIGITS = "零一二三四五六七八九"
_PLACES = ("千", "百", "十", "")
_MYRIADS = ("兆", "億", "萬", "")
MAX_DIGITS = len(_PLACES) * len(_MYRIADS)
_ONE_BY_ONE = str.maketrans("0123456789.", "〇一二三四五六七八九點")
_FINANCIAL = str.maketrans("〇一二三四五六七八九十百千", "零壹貳參肆伍陸柒捌玖拾佰仟")


def one_by_one(digits: str) -> str:
    """二〇二七 for 2027."""
    return digits.translate(_ONE_BY_ONE)


def spelled(number: int) -> str:
    """As it is said: 十五, but 一百一十五."""
    text = _with_places(number)
    return text[1:] if text.startswith("一十") else text


def financial(number: int) -> str:
    """As on a cheque, where no character can be turned into another and no 壹 is left out."""
    return _with_places(number).translate(_FINANCIAL)


def _with_places(number: int) -> str:
    """Zeros between two digits are one 零, but those at the end of a group of four are silent: 一十萬一千."""
    padded, text, gap = f"{number:0{MAX_DIGITS}}", "", False
    for at, myriad in enumerate(_MYRIADS):
        group = padded[4 * at : 4 * at + 4]
        for digit, place in zip(group, _PLACES, strict=True):
            if digit != "0":
                text += ("零" if gap else "") + DIGITS[int(digit)] + place
            gap = digit == "0" and text != ""
        if group != "0000":
            text, gap = text + myriad, False
    return text or "零"
