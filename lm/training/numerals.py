"""Spells out some of a text's numbers. Writers put 25巷, so the texts would not show what follows 二十五."""

import re
from zlib import crc32

from ...dicts.han import HAN

_ONE_IN = 4
_DIGITS = "零一二三四五六七八九"
_NUMBER = re.compile(rf"(?<![0-9A-Za-z.,:/-]) ?([1-9][0-9]{{0,3}}) ?(?=[{HAN}])")
_ORDINAL = "月日號樓段巷弄鄰級期屆版"  # before these, 2 is 二 and not 兩


def spell_some_numbers(text: str) -> str:
    """Of the whole numbers below 10,000 that stand before Chinese; the same ones in the same words every time."""

    def spelt(match: re.Match[str]) -> str:
        number, before, after = match[1], text[match.start() - 1 : match.start()], text[match.end()]
        if crc32(text[match.start() : match.end() + 4].encode(errors="replace")) % _ONE_IN:
            return match[0]
        if len(number) == 4 and after == "年":
            return "".join(_DIGITS[int(digit)] for digit in number)
        return "兩" if number == "2" and before != "第" and after not in _ORDINAL else spell(int(number))

    return _NUMBER.sub(spelt, text)


def spell(number: int) -> str:
    """A number from 1 to 9,999."""
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join("零" if digit == "0" else _DIGITS[int(digit)] + unit for digit, unit in places)
    text = re.sub("零+", "零", text.strip("零"))
    return re.sub("^二(?=[千百])", "兩", re.sub("^一十", "十", text))
