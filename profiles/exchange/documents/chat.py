"""One person's messages in a chat that LINE exported.

A phone writes "time<TAB>name<TAB>message", and quotes a message of several lines. The desktop program writes
"time name message". In both, a line with the date stands before each day.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator

_TIME = r"(?:[上下]午 ?|[AP]M ?)?\d\d?:\d\d(?: ?[AP]M)?"
_DATE = r"(?:\w{3}, )?\d{1,4}[/.]\d\d?[/.]\d{1,4}(?: ?[（(][^\n)）]{1,9}[)）]| ?星期.| ?週.| [A-Z][a-z]+day)?"
_CHAT = re.compile(rf"\A\s*\[LINE\]|^{_DATE}\n+{_TIME}\t.*\t|\A\s*\d{{4}}\.\d\d\.\d\d \w+\n{_TIME} \S+ ", re.MULTILINE)
_MESSAGE_START = re.compile(rf"^(?:{_DATE}$|{_TIME}(?=[\t ]))", re.MULTILINE)
_NOT_TYPED = re.compile(
    r"\[[^\]\n]{1,20}\].*|☎.*|貼圖|圖片|照片|影片|語音訊息|未接來電|取消通話|無人接聽|通話時間.*|Stickers|Photos|Videos"
    r"|(?:已收回訊息|已?加入(?:群組|聊天)|已?(?:退出|離開)(?:群組|聊天))。?",
    re.DOTALL,
)
_EMOJI = re.compile(r"\([a-z][a-z ]{1,30}\)")  # LINE's own are written as (smile) or (emoji)
_NAMES_SHOWN = 8


def is_line_chat(start: str) -> bool:
    return bool(_CHAT.search(start))


def line_prose(text: str, authors: Collection[str]) -> str:
    """Raises ValueError unless one of the `authors` wrote in the chat."""
    messages = list(_messages(text, authors))
    own = [message for name, message in messages if name in authors]
    if not own:
        names = ", ".join(name[:40] for name, _ in Counter(name for name, _ in messages).most_common(_NAMES_SHOWN))
        raise ValueError(f"a LINE chat, so name yourself with --author; in it write: {names}")
    return "\n".join(_EMOJI.sub("", message) for message in own if not _NOT_TYPED.fullmatch(message))


def _messages(text: str, authors: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each sender's name and message."""
    longest_first = sorted(authors, key=len, reverse=True)
    for entry in _MESSAGE_START.split(text)[1:]:
        separator, rest = entry[:1], entry[1:].rstrip()
        if separator == "\t":
            name, _, message = rest.partition("\t")
            if "\n" in message and message[0] == message[-1] == '"':
                message = message[1:-1].replace('""', '"')
        elif separator == " ":  # a name may hold spaces, so only a known one can be told from its message
            name = next((name for name in longest_first if rest.startswith(name + " ")), rest.partition(" ")[0])
            message = rest[len(name) + 1 :]
        else:
            continue
        if name and message:
            yield name, message
