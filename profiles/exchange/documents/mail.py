"""What the sender of an e-mail wrote, without headers, attachments, signature or the mail that it answers."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from email import message_from_bytes, policy

from .lines import unwrapped, without_trailing_spaces
from .markup import html_prose

_HEADERS = re.compile(
    rb"\s*+(?:From .*\n)?(?:[-\w]++:.*+\n(?:[ \t].*+\n)*+)*?(?i:MIME-Version|Content-Type|Message-ID|Received):"
)
# What mail programs mean by these names.
_SUPERSETS = {"us-ascii": "utf-8", "big5": "cp950", "gb2312": "gb18030"}
_MAILBOX = re.compile(rb"^From \S+ +\w{3} \w{3} .*\d{4}\r?\n", re.MULTILINE)
# From here on, a mail is a signature or is quoted without > marks.
_END = re.compile(
    r"^(?:--$|-{2,} ?(?:Original Message|Forwarded message|原始郵件|原始訊息|轉寄的?郵件|轉寄的?訊息)"
    r"|_{10,}$|(?:From|寄件者|寄件人) ?[:：].*\n"
    r"(?:Sent|Date|To|Subject|寄件日期|已傳送|傳送時間|日期|收件者|主旨) ?[:：]"
    r"|Sent from my |從我的 ?\S+ ?傳送$)",
    re.MULTILINE | re.IGNORECASE,
)
# A quoted line, or the one that introduces it, which may be wrapped before its last word.
_QUOTED = re.compile(r"^(?:[ \t]*+>.*|(?=.*[\d@]).*\n?.{0,40}(?:wrote|寫道) ?[:：] *$)", re.MULTILINE)


def is_mail(start: bytes) -> bool:
    return bool(_HEADERS.match(start))


def mail_prose(data: bytes, charset: str = "") -> str:
    """Of one mail, or of each in a mailbox. `charset` is that of an unencoded body, whatever the headers say."""
    data = data.removeprefix(BOM_UTF8).lstrip()
    return "\n".join([_prose(mail, charset) for mail in (_MAILBOX.split(data)[1:] if _MAILBOX.match(data) else [data])])


def _prose(data: bytes, charset: str) -> str:
    body = message_from_bytes(data, policy=policy.default).get_body(("plain", "html"))
    if body is None or not isinstance(content := body.get_payload(decode=True), bytes):
        return ""
    if not charset or str(body.get("Content-Transfer-Encoding")).strip().lower() in ("base64", "quoted-printable"):
        charset = body.get_content_charset("us-ascii")
    try:
        text = content.decode(_SUPERSETS.get(charset, charset), "replace")
    except LookupError:
        raise ValueError(f"a mail in the unknown encoding {charset[:40]!r}") from None
    is_html = body.get_content_subtype() == "html"
    text = html_prose(text) if is_html else without_trailing_spaces(text.replace("\r\n", "\n").replace("\r", "\n"))
    own = _QUOTED.sub("", _END.split(text, 1)[0])
    return own if is_html else "\n".join(unwrapped(own.split("\n")))
