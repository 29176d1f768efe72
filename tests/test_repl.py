"""The REPL: its behaviour through `Pad` and `draw`, and the whole of it in a real terminal."""

import os
import signal
import sys
from contextlib import contextmanager

import pexpect
import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shunshou.engine import Engine
from shunshou.engine.input.layouts import TABLES
from shunshou.frontends.repl.guide import chart
from shunshou.frontends.repl.pad import ACTIONS, SESSION_KEYS, SWITCHES, Pad
from shunshou.frontends.repl.rows import CURSOR, width_of
from shunshou.frontends.repl.screen import draw
from shunshou.frontends.settings import default_profile, update_settings

DOWN, LEFT = "\x1b[B", "\x1b[D"


class Terminal:
    def __init__(self, child):
        self.child, self.screen = child, pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)

    def row(self, y):
        return "".join(self.screen.buffer[y][x].data for x in range(self.screen.columns)).rstrip()

    def send(self, keys, until):
        self.child.send(keys)
        while not until():
            self.stream.feed(self.child.read_nonblocking(1 << 16, 30))

    def shows(self, text):
        return lambda: any(text in self.row(y) for y in range(self.screen.lines))

    def printed(self):
        """What follows the return to the shell's screen."""
        self.child.expect(pexpect.EOF)
        assert "\x1b[?1049l" in self.child.before
        return self.child.before.rpartition("\x1b[?1049l")[2]


@contextmanager
def repl(ending=""):
    command = ["-c", f'exec "$0" -m shunshou.frontends {ending}', sys.executable]
    with pexpect.spawn("sh", command, env=os.environ | {"TERM": "xterm"}, encoding="utf-8") as child:
        child.delaybeforesend = None
        terminal = Terminal(child)
        terminal.send("", terminal.shows("quit"))
        yield terminal


def press(pad, *groups):
    """Capitalised words are key names; anything else is typed key by key."""
    for group in groups:
        for key in [group] if group[0].isupper() and len(group) > 1 else group:
            pad.press(key)
    return pad


def picture(pad, width=80, height=24):
    return "\n".join("".join(text for _, text in row) for row in draw(pad, width, height))


@pytest.fixture
def pad(engine):
    return Pad(engine, {})


@pytest.mark.posix
def test_a_running_repl_follows_the_settings_file():
    with repl() as terminal:
        update_settings({"layout": "pinyin"})
        terminal.send("ni3hao3\r", terminal.shows("你好"))
        terminal.child.send("\x04")
        assert terminal.printed().strip().endswith("你好")


@pytest.mark.posix
def test_a_correction_in_a_terminal_is_learned():
    with repl() as terminal:
        screen = terminal.screen
        terminal.send("su3c", lambda: terminal.row(0) == "你ㄏ" and (screen.cursor.x, screen.cursor.y) == (4, 0))
        assert screen.buffer[0][0].underscore and terminal.shows("sㄋ")()
        terminal.send("l3" + LEFT, lambda: terminal.row(0) == "你好" and (screen.cursor.x, screen.cursor.y) == (2, 0))
        terminal.send(DOWN, terminal.shows("1 你好"))
        terminal.send("\x1b", lambda: not terminal.shows("1 你好")())
        terminal.send("\t\r", lambda: not screen.buffer[0][0].underscore and terminal.shows("^R")())
        text = terminal.row(0)
        terminal.child.send("\x04")
        assert text != "你好" and text in terminal.printed()
    with Engine(default_profile()) as engine:
        assert engine.convert_keys("su3cl3") == text


@pytest.mark.posix
def test_paste_resize_and_ctrl_c_lose_nothing_and_restore_the_terminal():
    with repl() as terminal:
        terminal.send("su3\x1b[200~a\x1b]0;x\x07\rb\x1b[201~ji3", lambda: terminal.row(1) == "b我")
        terminal.screen.resize(6, 12)
        terminal.screen.reset()
        terminal.child.setwinsize(6, 12)
        terminal.send("\x07" + DOWN * 99, terminal.shows("text"))  # the end of the help
        terminal.send("a", terminal.shows("b我ㄇ"))
        terminal.child.send("\x03")
        assert "你a\\x1b]0;x\\x07\r\nb我ㄇ" in terminal.printed()
        assert terminal.screen.title == "" and "\x1b[?2004l" in terminal.child.before
        import termios

        modes = termios.tcgetattr(terminal.child.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON and terminal.child.wait() == 0


@pytest.mark.posix
def test_the_cursor_stands_after_wide_characters_and_accents():
    with repl() as terminal:
        screen = terminal.screen
        terminal.send("\x1b[200~字e\u0301x\x1b[201~", lambda: terminal.row(0) == "字éx" and screen.cursor.x == 4)
        terminal.send("\x7f" * 4 + "A", lambda: terminal.row(0) == "A" and (screen.cursor.x, screen.cursor.y) == (1, 0))
        assert not screen.cursor.hidden


@pytest.mark.posix
def test_escape_sequences_are_keys_and_never_zhuyin():
    ctrl_comma, ctrl_stop, shift_enter, keypad_enter = "\x1b[44;5u", "\x1b[27;5;46~", "\x1b[13;2u", "\x1bOM"
    with repl() as terminal:
        keys = f"su3{ctrl_comma}\x1b[57399;9uji3{ctrl_stop}{shift_enter}{keypad_enter}s\x1b[A]"
        terminal.send(keys, terminal.shows("」"))
        assert (terminal.row(0), terminal.row(1)) == ("你，我。", "ㄋ」")


@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_redirected_output_gets_only_the_text_even_when_killed(tmp_path, name):
    with repl(f"> {tmp_path}/note.txt") as terminal:
        terminal.send("su3cl3", terminal.shows("你好"))
        terminal.child.kill(signal.Signals[name])
        terminal.printed()
    assert (tmp_path / "note.txt").read_text(encoding="utf-8") == "你好\n"


def test_a_shortcut_of_several_lines_is_one_item(engine):
    engine.add_shortcut("王小明\n業務部", "sig")
    pad = Pad(engine, {"selection_keys": "jkl"})
    assert "j 王小明↵業務部" in picture(press(pad, "`si"))
    assert press(pad, "j", "Enter").before == "王小明\n業務部"


def test_committed_text_can_be_edited(pad):
    press(pad, "su3cl3", "Enter", "Enter", "ji3", "Enter", "Up", "Delete", "a87", "Enter", "Home", "Right", "Backspace")
    assert (pad.before, pad.after[1:]) == ("", "\n我")


def test_a_paste_closes_the_help(pad):
    press(pad, "Ctrl+g").paste("字")
    assert (pad.before, pad.shows_help) == ("字", False)


def test_backspace_unlearns_a_commit(pad, engine):
    guess = press(pad, "g4ru04").view.preedit
    press(pad, "Tab", "Enter")
    assert engine.convert_keys("g4ru04") == pad.before != guess
    press(pad, "Backspace", "Backspace")
    assert (pad.before, engine.convert_keys("g4ru04")) == ("", guess)


def test_switching_keeps_the_text_and_the_other_modes(pad):
    press(pad, "su3", "Ctrl+w", "Ctrl+e", *SWITCHES, "Ctrl+l", "a")
    assert pad.view.preedit == "你ａ"
    assert "英 全 eten   toneless  fuzzy  mixed  simplified  by character  associations" in picture(pad)
    assert "not learning" in picture(pad)


def test_turning_learning_off_spares_the_unfinished_text(pad, engine):
    text = press(pad, "g4ru04", "Tab").view.preedit
    assert press(pad, "Ctrl+p", "Ctrl+p", "Enter").before == text
    assert engine.phrases() == []


def test_ctrl_punctuation_and_reconversion(pad):
    press(pad, "A", "su3cl3", "Ctrl+o", ".", "Enter", "Ctrl+r")
    assert (pad.before, pad.view.preedit) == ("A", "你好。")
    assert "1 你好" in picture(press(pad, "Left", "Left", "Down"))


def test_marking_saves_and_the_window_forgets(pad):
    press(pad, "su3cl3", "Shift+Left", "Shift+Left")
    assert [text for style, text in draw(pad, 80, 24)[0] if style == "class:chosen"] == ["你", "好"]
    assert "saved 你好" in picture(press(pad, "Enter"))
    assert "forgot 你好" in picture(press(pad, "Down", "Ctrl+u"))


def test_a_completion_is_dim_and_after_the_cursor(pad):
    keys = [*"e03vu,4sup62k7vu,65j4>", "Enter", "Enter"] * 12
    view = next(pad.view for key in keys if press(pad, key).view.completion)
    row = next(row for row in draw(pad, 80, 24) if CURSOR in row)
    assert "".join(text for style, text in row[row.index(CURSOR) :] if style == "class:dim") == view.completion
    assert view.completion in press(pad, "Tab", "Enter").before.split()[-1]


def test_the_warning_is_shown(tmp_path):
    (tmp_path / "file").touch()
    with Engine(tmp_path / "file/profile.sqlite3") as engine:
        assert engine.warning in picture(Pad(engine, {}), 500)


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("width", [30, 80])
def test_the_chart_has_every_symbol(layout, width):
    drawn = "".join(text for row in chart(layout, width) for _, text in row)
    assert set(drawn) >= set(map(chr, range(ord("ㄅ"), ord("ㄩ") + 1))) | set("ˊˇˋ˙")


KEYS = [*"su3cl4 <`A", *SWITCHES, *ACTIONS, *SESSION_KEYS, "Enter", "Down", "Up", "Left", "Backspace", "Shift+Left"]


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.text("字a\n\t\x1b", max_size=99), st.lists(st.sampled_from(KEYS)), st.integers(6, 90), st.integers(1, 30))
def test_any_window_shows_the_cursor_and_no_controls(pasted, keys, width, height):
    with Engine() as engine:
        pad = Pad(engine, {})
        pad.paste(pasted)
        for key in keys:
            pad.press(key)
            rows = draw(pad, width, height)
            assert pad.shows_help or (len(rows) == height and any(CURSOR in row for row in rows))
            assert all(width_of(row) <= width + 1 for row in rows)
            assert not {"\x1b", "\t", "\n"} & {char for row in rows for _, text in row for char in text}
