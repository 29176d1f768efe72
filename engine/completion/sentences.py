"""What a sentence is."""

from __future__ import annotations

ENDS = "。！？!?"
EDGE = "\n"  # stands before and after a sentence while it is searched
GAP = "□"  # stands for what may be a secret. A proposal stops before it
SHORTEST = 4  # characters; less leaves nothing to propose
LONGEST = 300  # a longer one is stored in parts

_SENTENCE = rf"[^{ENDS}\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]+[{ENDS}]?"


def sentences_of(text: str) -> list[str]:
    """Cut after 。！？!? and at line ends. Control characters cut too, so that no proposal can hold one."""
    import re

    return [sentence for found in re.findall(_SENTENCE, text) if (sentence := found.strip())]


def hidden(text: str, spans: list[tuple[int, int]]) -> str:
    """A text of the same length, with a GAP for each character of some spans."""
    for start, end in spans:
        text = text[:start] + GAP * (end - start) + text[end:]
    return text


def with_single_gaps(text: str) -> str:
    """Even the length of a secret is not stored."""
    while GAP + GAP in text:
        text = text.replace(GAP + GAP, GAP)
    return text


def is_plain(text: str) -> bool:
    """Whether it is free of line ends and control characters."""
    return text.isprintable() or not any([char < " " or "\x7f" <= char <= "\x9f" for char in text])


def open_sentence(text: str) -> str:
    """The end of a text that no mark or line end has closed."""
    text = text[-LONGEST:]
    return text[max(map(text.rfind, ENDS + "\r\n\t")) + 1 :].lstrip()


def shared_start(one: str, other: str) -> str:
    for at, (char, rival) in enumerate(zip(one, other, strict=False)):
        if char != rival:
            return one[:at]
    return min(one, other)
