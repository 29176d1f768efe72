"""Emoji and symbols by their Chinese names: the everyday words in everyday-emoji.txt, and Unicode's CLDR annotations.

To rebuild the table: python -m shunshou.dicts.emoji cldr/common/annotations/zh_Hant.xml
"""

from __future__ import annotations

import os
import sys
from functools import cache

_PATH = os.path.join(os.path.dirname(__file__), "data", "emoji.txt")
_EVERYDAY = os.path.join(os.path.dirname(__file__), "data", "everyday-emoji.txt")
_MOST_PER_NAME = 5  # CLDR adds no more to a name that has so many


@cache
def emoji_by_name() -> dict[str, str]:
    """The symbols of a name stand between spaces."""
    with open(_PATH, encoding="utf-8") as file:
        fields = file.read().replace("\n", "\t").split("\t")
    return dict(zip(fields[::2], fields[1::2], strict=False))


def _build(annotations: str) -> None:
    from xml.etree import ElementTree

    from .han import is_han

    with open(_EVERYDAY, encoding="utf-8") as file:
        commonest, *rows = [line.strip().split("\t") for line in file if not line.startswith("#")]
    rank = {emoji.rstrip("\ufe0f"): at for at, emoji in enumerate(commonest[0].split())}

    def order(element: ElementTree.Element) -> tuple[bool, int]:
        """A symbol's own name ("tts") goes before the keywords that it shares with others."""
        return element.get("type") != "tts", rank.get(element.attrib["cp"], len(rank))

    named: dict[str, list[str]] = {}
    for names, emoji in rows:
        for name in names.split():
            named.setdefault(name, []).extend(emoji.split())
    for element in sorted(ElementTree.parse(annotations).iter("annotation"), key=order):
        for name in (element.text or "").split(" | "):
            if len(name) <= 4 and all(map(is_han, name)):
                found, symbol = named.setdefault(name, []), element.attrib["cp"]
                if len(found) < _MOST_PER_NAME and not {symbol, symbol + "\ufe0f"} & set(found):
                    found.append(symbol)
    with open(_PATH, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{name}\t{' '.join(dict.fromkeys(named[name]))}\n" for name in sorted(named))


if __name__ == "__main__":
    _build(sys.argv[1])
