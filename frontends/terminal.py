"""Keeps users' text from being taken for commands by a terminal."""

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_REORDERING = (*range(0x2028, 0x202F), *range(0x2066, 0x206A))  # line separators and bidirectional overrides
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROLS + _REORDERING}


def safe(text: str) -> str:
    """The text on one line, with each control character written as an escape such as \\x1b."""
    return text if text.isprintable() else text.translate(_ESCAPES)
