"""An application behind PIME's launcher, as the back end sees it. PIME itself runs only on Windows."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import count
from subprocess import PIPE
from typing import Any

from ...dicts.errors import ShunshouError
from .sandbox import SHUNSHOU, Sandbox

_ENTER_KEYSYM, _ENTER, _SOME_LETTER = 0xFF0D, 0x0D, 0x41


class Pime:
    def __init__(self, sandbox: Sandbox, command: Sequence[str] = (), **arguments: Any) -> None:
        """The default command names the files, so that they are in the same places on Windows."""
        default = (*SHUNSHOU, "pime", f"--settings={sandbox.settings}", f"--profile={sandbox.profile}")
        self.process = sandbox.start(*(command or default), stdin=PIPE, stdout=PIPE, **arguments)
        self._numbers = count(1)
        self.request("init", id="", isWindows8Above=True, isMetroApp=False, isUiLess=False, isConsole=False)
        self.activation = self.request("onActivate", isKeyboardOpen=True)

    def send(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\r\n".encode())
        self.process.stdin.flush()

    def request(self, method: str, client: str = "1", **fields: object) -> dict[str, Any]:
        number = next(self._numbers)
        self.send(f"{client}|{json.dumps({'method': method, 'seqNum': number, **fields})}")
        assert self.process.stdout
        line = self.process.stdout.readline().decode()
        prefix = f"PIME_MSG|{client}|"
        if not line.startswith(prefix) or (reply := json.loads(line.removeprefix(prefix)))["seqNum"] != number:
            raise ShunshouError(f"the back end answered {method} with {line!r}")
        return reply

    def key(self, direction: str, client: str = "1", **key: object) -> dict[str, Any]:
        """`direction` is Down or Up. As PIME does, this sends the key only after asking twice whether it is wanted."""
        for _ in range(2):
            if not (reply := self.request(f"filterKey{direction}", client, **key))["return"]:
                return reply
        return self.request(f"onKey{direction}", client, **key)

    def press(self, keysym: int) -> bool:
        code, character = (_ENTER, _ENTER) if keysym == _ENTER_KEYSYM else (_SOME_LETTER, keysym)
        code = character if character == ord(" ") else code
        return self.key("Down", keyCode=code, charCode=character, keyStates=[0] * 256)["return"]
