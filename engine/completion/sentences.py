"""What a sentence is, and which ones look too private to keep."""

from __future__ import annotations

from ...dicts.han import is_han

ENDS = "。！？!?"
SHORTEST = 4  # characters; less leaves nothing to propose
LONGEST = 300  # a longer one is stored in parts

_SENTENCE = rf"[^{ENDS}\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]+[{ENDS}]?"
_PASSAGE = r"(?:[^。！？!?\r\n]++|(?<=[!-~])[!?](?=[!-~]))++[。！？!?]?"
_SPELT_NUMBER = "[〇○零一二三四五六七八九]{7}"
_DATE = r"(?<![\d-])(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d(?![\d-])"
_IDENTIFIER = "|".join(
    [
        r"\d(?:[-‐–—_. ()]{0,3}\d){6}",  # phones, cards, accounts, national IDs
        r"[A-Za-z]-?\d{5}",  # passports, orders, licences
        r"[\w.]@[A-Za-z0-9-]+\.[A-Za-z]",
        r"(?i:帳號|帳戶|账号|卡號|密碼|密码|驗證碼|[末後][三四五]碼|password|\bPIN|(?<![a-z])ID)[\s:=是為为「]{0,4}[!-~]{3}",
        _SPELT_NUMBER,
    ]
)


def sentences_of(text: str) -> list[str]:
    """Cut after 。！？!? and at line ends. Control characters cut too, so that no proposal can hold one."""
    import re

    return [sentence for found in re.findall(_SENTENCE, text) if (sentence := found.strip())]


def passages_of(text: str) -> list[str]:
    """Like sentences, but not cut at a ! or ? between ASCII characters, which may be part of a password or a link."""
    import re

    return re.findall(_PASSAGE, text)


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


def holds_identifier(sentence: str) -> bool:
    """Whether it has what looks like an ID, a phone or account number, an e-mail address or a password."""
    import re
    from unicodedata import normalize

    return re.search(_IDENTIFIER, re.sub(_DATE, "日", normalize("NFKC", sentence))) is not None


def may_keep_typed(sentence: str) -> bool:
    """Stricter than for documents: two digits or letters could be a secret, however they are spaced."""
    import re

    if not SHORTEST <= len(sentence) <= LONGEST or sum([c.isalnum() and not is_han(c) for c in sentence]) > 1:
        return False
    return any(map(is_han, sentence)) and re.search(_SPELT_NUMBER, sentence) is None
