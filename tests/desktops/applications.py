"""A text field on each desktop, behind one interface. Every action returns what the field then shows."""

import json
from copy import deepcopy
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

from shunshou.benchmarks.desktops import Pime
from shunshou.benchmarks.desktops.sandbox import SHUNSHOU, wait_for
from shunshou.engine import Engine

SHIFT, LOCK, CONTROL, ALT, SUPER = 1, 2, 4, 8, 64
# Each key's X keysym and Windows virtual key. The right Shift, since fcitx5 keeps a tap on the left one for itself.
KEYS = {
    "Enter": (0xFF0D, 0x0D),
    "Backspace": (0xFF08, 0x08),
    "Tab": (0xFF09, 0x09),
    "Escape": (0xFF1B, 0x1B),
    "Left": (0xFF51, 0x25),
    "Down": (0xFF54, 0x28),
    "PageDown": (0xFF56, 0x22),
    "Shift": (0xFFE2, 0x10),
    "CapsLock": (0xFFE5, 0x14),
    "Keypad5": (0xFFB5, 0x65),
    "F5": (0xFFC2, 0x74),
    " ": (0x20, 0x20),
}


def keysym(name):
    return KEYS[name][0] if name in KEYS else ord(name)


class Application:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.state = SimpleNamespace(text="", preedit="", cursor=0, candidates=[], message="", language="")

    def shown(self, handled=None):
        """`text` is what has been committed since the last time, with \\b for each character deleted."""
        shown = SimpleNamespace(**deepcopy(vars(self.state)), handled=handled)
        self.state.text = ""
        return shown

    def key(self, name, modifiers=0):
        down = self.event(name, modifiers, released=False)
        up = self.event(name, modifiers ^ LOCK if name == "CapsLock" else modifiers, released=True)
        up.text, up.handled = down.text + up.text, down.handled
        return up

    def type(self, keys):
        return [self.key(key) for key in keys][-1]

    def guess(self, keys):
        """What the keys give. It is erased again, so that later tests find nothing learned."""
        guess = self.type(keys).preedit
        self.type(["Backspace"] * len(guess))
        return guess

    def correct(self, keys):
        """Commit a candidate other than the guess, and return the guess and the text."""
        guess = self.type(keys).preedit
        candidates = self.key("Down").candidates
        self.key(str(next(at for at, text in enumerate(candidates, 1) if not guess.endswith(text))))
        return guess, self.key("Enter").text

    def stored(self):
        with Engine(self.sandbox.profile) as engine:
            return list(engine.phrases())

    def configure(self, text):
        self.sandbox.write(self.sandbox.settings, text)

    def start_afresh(self):
        self.blur()
        self.configure("")
        self.focus()
        if self.key("F5").language == "英":
            self.key("Shift")


class LinuxApplication(Application):
    def start_afresh(self):
        self.set_kind("plain")
        self.surround("")
        super().start_afresh()


class IBusApplication(LinuxApplication):
    """Written on libibus, so IBus's own code reads what we send."""

    def __init__(self, sandbox, *flags):
        """With flags the engine is started by hand; without, it is installed and the daemon starts it."""
        from shunshou.benchmarks.desktops.ibus import start_daemon

        super().__init__(sandbox)
        if not flags:
            sandbox.shunshou("ibus", "install")
        start_daemon(sandbox)
        wait_for((sandbox.home / "ibus").exists)
        if flags:
            self.engine = sandbox.start(*SHUNSHOU, "ibus", *flags)
        client = ["/usr/bin/python3", Path(__file__).with_name("libibus_client.py")]
        self._client = sandbox.start(*client, stdin=PIPE, stdout=PIPE, text=True)
        assert self.call("select", "shunshou").result

    def call(self, *call):
        print(json.dumps(call), file=self._client.stdin, flush=True)
        self.state = SimpleNamespace(**json.loads(self._client.stdout.readline()))
        return self.shown(self.state.result)

    def event(self, name, modifiers, released):
        return self.call("key", keysym(name), modifiers | released << 30)

    def focus(self):
        return self.call("focus_in")

    def blur(self):
        return self.call("focus_out")

    def reset(self):
        return self.call("reset")

    def surround(self, text):
        return self.call("surround", text)

    def set_kind(self, kind):
        kinds = {"plain": (0, 0), "password": (8, 0), "pin": (0, 1 << 12), "private": (0, 1 << 11)}
        kinds |= {"phone": (4, 0), "email": (6, 0), "latin": (0, 1 << 13), "date": (11, 0)}
        return self.call("set_content_type", *kinds[kind])

    def click(self, index):
        return self.call("click", "candidate_clicked", index, 1, 0)

    def click_next_page(self):
        return self.call("click", "page_down")

    def choose(self, item):
        assert item in self.state.menu
        return self.call("property_activate", item, 1)


class Fcitx5Application(LinuxApplication):
    """It is also the panel, which fcitx5 reaches as it does KDE's."""

    def __init__(self, sandbox):
        from shunshou.benchmarks.desktops.bus import DBUS
        from shunshou.benchmarks.desktops.fcitx5 import Fcitx5

        super().__init__(sandbox)
        self.host = Fcitx5(sandbox)
        self.host.bus.call(DBUS, "AddMatch", "s", "interface='org.kde.kimpanel.inputmethod'")
        self.host.bus.call(DBUS, "RequestName", "su", "org.kde.impanel", 0)
        self.menu_updates = 0
        wait_for(lambda: self.key("F5").language)

    def call(self, *call):
        result = self.host.call(*call)
        self.host.call("SetCursorRect", "iiii", 0, 0, 0, 0)  # fcitx5 draws after it has replied
        for name, arguments in self.host.bus.signals:
            self._follow(name, *arguments)
        self.host.bus.signals.clear()
        return self.shown(*result)

    def poll(self):
        return self.call("SetCursorRect", "iiii", 0, 0, 0, 0)

    def _follow(self, name, *arguments):
        state = self.state
        if name == "CommitString":
            state.text += arguments[0]
        elif name == "DeleteSurroundingText":
            state.text += "\b" * -arguments[0]
        elif name == "UpdateFormattedPreedit":
            state.preedit = "".join(text for text, _ in arguments[0])
            state.cursor = len(state.preedit.encode()[: arguments[1]].decode())
        elif name == "UpdateClientSideUI":
            state.panel_preedit = "".join(text for text, _ in arguments[0])
            state.message = "".join(text for text, _ in arguments[2])
            state.candidates = [text for _, text in arguments[4]]
        elif name == "RegisterProperties":
            self.menu_updates += 1
            labels = dict(entry.split(":")[:2] for entry in arguments[0])
            state.language = {"Chinese": "中", "English": "英"}.get(labels.get("/Fcitx/shunshou-InputMode"), "")

    def event(self, name, modifiers, released):
        return self.call("ProcessKeyEvent", "uuubu", keysym(name), 0, modifiers, released, 0)

    def focus(self):
        return self.call("FocusIn")

    def blur(self):
        return self.call("FocusOut")

    def reset(self):
        return self.call("Reset")

    def surround(self, text):
        return self.call("SetSurroundingText", "suu", text, len(text), len(text))

    def set_kind(self, kind):
        from shunshou.benchmarks.desktops.fcitx5 import CAPABILITIES

        kinds = {"plain": 0, "password": 1 << 3, "pin": 1 << 3 | 1 << 8, "private": 1 << 36}
        kinds |= {"phone": 1 << 13, "email": 1 << 7, "latin": 1 << 21, "no preedit": 1 << 1, "commits": 1 << 5}
        return self.call("SetCapability", "t", CAPABILITIES ^ kinds[kind])

    def click(self, index):
        return self.call("SelectCandidate", "i", index)

    def click_next_page(self):
        return self.call("NextPage")

    def choose(self, item):
        from dbus_fast import Message

        panel, updates = ("/org/kde/impanel", "org.kde.impanel"), self.menu_updates
        self.host.bus.connection.send(Message.new_signal(*panel, "TriggerProperty", "s", [f"/Fcitx/shunshou-{item}"]))
        wait_for(lambda: self.poll() and self.menu_updates > updates)
        return self.poll()


class PimeApplication(Application):
    """It treats replies as PIME's DLL does."""

    def __init__(self, sandbox, *command, **arguments):
        super().__init__(sandbox)
        self.host = Pime(sandbox, command, **arguments)
        self._follow(self.host.activation)

    def request(self, method, **fields):
        return self._follow(self.host.request(method, **fields))

    def _follow(self, reply, of_key=False):
        assert reply["success"]
        state = self.state
        for button in reply.get("addButton", []) + reply.get("changeButton", []):
            assert Path(button["icon"]).is_file()
            if button["id"] == "windows-mode-icon":
                state.language = {"chinese": "中", "english": "英"}[Path(button["icon"]).stem]
        assert of_key or not {"showMessage", "candidateList", "commitString", "compositionString"} & reply.keys()
        state.message = reply.get("showMessage", {}).get("message", "" if "hideMessage" in reply else state.message)
        state.candidates = reply.get("candidateList", state.candidates if reply.get("showCandidates", True) else [])
        assert len(reply.get("candidateList", [])) <= len(reply.get("setSelKeys", ""))
        state.text += reply.get("commitString", "")
        state.preedit = reply.get("compositionString", state.preedit)
        state.cursor = reply.get("compositionCursor", state.cursor)
        if "commitString" in reply:
            self.host.request("onCompositionTerminated", forced=False)
        return self.shown(reply.get("return"))

    def event(self, name, modifiers, released, client="1"):
        states = [0] * 256
        for mask, code in ((SHIFT, 0x10), (CONTROL, 0x11), (ALT, 0x12)):
            states[code] = 0x80 if modifiers & mask else 0
        states[0x14] = int(bool(modifiers & LOCK) != (name == "CapsLock" and not released))  # toggled on the way down
        code = KEYS[name][1] if name in KEYS else ord(name.upper()) if name.isascii() and name.isalnum() else 0xBA
        key = {"keyCode": code, "charCode": ord(name) if len(name) == 1 else 0, "keyStates": states}
        return self._follow(self.host.key("Up" if released else "Down", client, isExtended=False, **key), True)

    def focus(self):
        return self.shown()

    def blur(self):
        self.state.text += self.state.preedit
        self.state.preedit, self.state.candidates, self.state.message = "", [], ""
        return self.request("onCompositionTerminated", forced=True)

    reset = blur

    def choose(self, item):
        labels = {"InputMode": ("Chinese", "English"), "layout=hsu": ("Hsu",), "toneless": ("Tones optional",)}
        entries = self.request("onMenu", id="windows-mode-icon").handled
        entries += [child for entry in entries for child in entry.get("submenu", [])]
        return self.request("onCommand", id=next(e["id"] for e in entries if e.get("text") in labels[item]), type=0)
