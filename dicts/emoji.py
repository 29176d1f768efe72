"""Emoji and symbols by their Chinese names, from Unicode's CLDR annotations.

To rebuild the table: python -m shunshou.dicts.emoji cldr/common/annotations/zh_Hant.xml
"""

from __future__ import annotations

import os
import sys
from functools import cache

_PATH = os.path.join(os.path.dirname(__file__), "data", "emoji.txt")
_MOST_PER_NAME = 5


@cache
def emoji_by_name() -> dict[str, str]:
    """The symbols of a name stand between spaces."""
    with open(_PATH, encoding="utf-8") as file:
        fields = file.read().replace("\n", "\t").split("\t")
    return dict(zip(fields[::2], fields[1::2], strict=False))


def _build(annotations: str) -> None:
    from xml.etree import ElementTree

    from .han import is_han

    named: dict[str, list[str]] = {}
    # A symbol's own name ("tts") goes before the keywords that it shares with others.
    for element in sorted(ElementTree.parse(annotations).iter("annotation"), key=lambda e: e.get("type") != "tts"):
        for name in (element.text or "").split(" | "):
            if len(name) <= 4 and all(map(is_han, name)) and element.attrib["cp"] not in named.setdefault(name, []):
                named[name].append(element.attrib["cp"])
    with open(_PATH, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{name}\t{' '.join(named[name][:_MOST_PER_NAME])}\n" for name in sorted(named))


if __name__ == "__main__":
    _build(sys.argv[1])
