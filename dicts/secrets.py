"""The parts of a text that may be a PIN, an account or a password, and so are never stored or proposed.

The rule looks at their form alone, never at the words around them, so no wording can get a secret past it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern

    from .lexicon import Lexicon

Span = tuple[int, int]  # where a part of a text starts and ends

SHORTEST_RUN = 4  # numerals: the shortest PIN
_WORD_MARGIN = 2  # characters by which a word may reach past its numerals, as 十萬八千里 does

# 么, 洞 and 拐 are 1, 0 and 7 when a number is read out.
CHINESE_NUMERALS = "〇○零一二三四五六七八九十廿卅百千萬万億亿兩两壹貳贰參叁参肆伍陸陆柒捌玖拾佰仟么幺洞拐"

# For use in character classes.
_NUMERALS = rf"\d{CHINESE_NUMERALS}⓪①-⒛❶-➓㈠-㈩〡-〩⁰¹²³⁴-⁹"
_LETTERS = "A-Za-zÀ-ÖØ-öø-ԯḀ-ỿＡ-Ｚａ-ｚ\U0001d400-\U0001d7cb"  # Latin, Greek and Cyrillic
_SYMBOLS = "!-/:-@\\[-`{-~¡-¿€＃-＆＊＋－-／＝＠＾＿\u200b-\u200d\u2060"  # but for the full-width marks of prose

_RUN = rf"[{_NUMERALS}](?:(?:[^\w\n○]|[_之槓杠]){{0,3}}[{_NUMERALS}]){{{SHORTEST_RUN - 1},}}"
_TOKEN = rf"[{_LETTERS}\d{_SYMBOLS}]{{2,}}"
_WORD = f"[{_LETTERS}]+"
_OPENING, _CLOSING = "([\"'", ")]\"',.:;"  # around a word these are punctuation, and no part of it
_patterns: dict[str, Pattern[str]] = {}


def secret_spans(text: str, lexicon: Lexicon) -> list[Span]:
    """The parts of a text that may not be stored, in order and apart from each other.

    They are the runs of four or more numerals, with any separators between them, that are not in a word of the
    lexicon, and the tokens that mix letters with digits or symbols.
    """
    spans = [run.span() for run in _compiled(_RUN).finditer(text) if not _is_in_word(text, run.span(), lexicon)]
    spans += [token.span() for token in _compiled(_TOKEN).finditer(text) if _is_mixed(token[0])]
    return _merged(spans) if spans else spans


def latin_spans(text: str) -> list[Span]:
    """The words in letters. Any of them may be a password, until several sentences have had it."""
    return [word.span() for word in _compiled(_WORD).finditer(text)]


def replaced(text: str, spans: list[Span], gap: str) -> str:
    """A text with `gap` in place of each of some spans, which are in order."""
    edges = [0, *[edge for span in spans for edge in span], len(text)]
    return gap.join([text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)])


def _compiled(pattern: str) -> Pattern[str]:
    """`re` is slow to import, and its own cache takes longer to ask than a clause takes to search."""
    if pattern not in _patterns:
        import re

        _patterns[pattern] = re.compile(pattern)
    return _patterns[pattern]


def _is_in_word(text: str, run: Span, lexicon: Lexicon) -> bool:
    start, end = run
    return text[start:end].isalpha() and any(
        lexicon.readings(text[first:last])
        for first in range(max(0, start - _WORD_MARGIN), start + 1)
        for last in range(end, end + _WORD_MARGIN + 1)
    )


def _is_mixed(token: str) -> bool:
    core = token.lstrip(_OPENING).rstrip(_CLOSING)
    return not core.isalpha() and any(map(str.isalpha, core))


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
