"""The names in a phone's or mail program's contacts (.vcf)."""

from __future__ import annotations

import quopri
import re

from ....dicts.han import is_han
from .rows import LISTED, Row, UserDictionary
from .tables import name_row

_CARD = re.compile(r"^(?=BEGIN:VCARD)", re.MULTILINE | re.IGNORECASE)
# A value goes on after a line that ends with =, in Android's files, or on a line that starts with a space.
_NAME = re.compile(r"^(N|FN)(;[^:\n]*)?:((?:=\n|\n[ \t]|.)*+)", re.MULTILINE | re.IGNORECASE)


def is_vcard(start: str) -> bool:
    return bool(_CARD.match(start.lstrip()))


def read_vcard(text: str) -> UserDictionary:
    return UserDictionary("vCard", "card").read(enumerate(_CARD.split(text)[1:], 1), _row)


def _row(card: str) -> Row | None:
    names: dict[str, str] = {}
    for field, parameters, value in _NAME.findall(card):
        if "QUOTED-PRINTABLE" in parameters.upper():
            value = quopri.decodestring(value.encode()).decode(errors="replace")
        names[field.upper()] = re.sub(r"\n[ \t]", "", value)
    # N is surname, given name and middle name. FN, the name as shown, often has them in the Western order.
    surname, given, middle, *_ = [*names.get("N", "").split(";"), "", ""]
    name = surname + middle + given
    name = name if name and all(map(is_han, name)) else names.get("FN", name)
    return name_row(name, LISTED) if name else None
