"""What scenarios cannot say: a session's methods, shortcuts in the profile, and threads."""

import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from shunshou.engine import Engine, OptionError, ShunshouError


def typed(session, keys):
    return [session.press(key) for key in keys][-1]


def test_a_candidate_has_its_reading_and_score(engine):
    session = engine.session(toneless=True)
    typed(session, "sucl")
    first, *others = session.candidates(0)
    assert (first.text, first.reading) == ("你好", ("ㄋㄧˇ", "ㄏㄠˇ"))
    singles = [c for c in others if c.end == 1 and c.reading]
    session.reset()
    assert singles[0].score > singles[-1].score > -99
    assert {c.reading for c in singles} >= {("ㄋㄧˇ",), ("ㄋㄧˊ",)}
    copy = pickle.loads(pickle.dumps(first))
    assert (copy, copy.reading, copy.score) == (first, first.reading, first.score)


def test_the_lamp_sets_the_language_and_the_case(engine):
    for keys, wanted in (("shunshou", "你Ok"), ("chewing", "你oK"), ("microsoft", "你OK")):
        session = engine.session(keys=keys)
        typed(session, "su3")
        assert session.set_mode(caps_lock=True).english
        assert typed(session, "oK").preedit == wanted
        assert not session.set_mode(caps_lock=False).english


def test_a_click_picks_from_the_page_or_the_associations(engine):
    session = engine.session(associations=True)
    assert not session.pick(0).handled
    page = typed(session, ["w", "9", "6", "Down", "PageDown"]).page
    assert not session.pick(9).handled
    assert session.pick(2).preedit == page.items[2]
    session.reset()
    offered = typed(session, ["w", "9", "6", "Enter"]).associations
    assert session.pick(1).commit == offered[1]


def test_own_symbol_groups(engine):
    session = engine.session(symbols={"標點": "★ ☆", "公司": ["順手 有限公司"]})
    assert typed(session, "`1").page.items == ("★", "☆")
    page = typed(session, ["Escape", "`", "PageUp"]).page
    session.pick(page.items.index("公司"))
    assert session.pick(0).preedit == "順手 有限公司"


@pytest.mark.parametrize(
    "bad",
    [{"keys": "rime"}, {"selection_keys": "aa"}, {"selection_keys": "a b"}, {"symbols": "★"}, {"symbols": {"a": []}}],
)
def test_a_bad_option_changes_nothing(engine, bad):
    session = engine.session()
    before = typed(session, "su3c")
    with pytest.raises(OptionError, match=next(iter(bad))):
        session.configure(fuzzy=True, **bad)
    assert (session.view, session.options.fuzzy) == (before, False)


@pytest.mark.posix
def test_a_time_can_be_picked_after_the_clock_has_moved(engine, monkeypatch):
    session = engine.session()
    typed(session, "vu04y94")
    shown = next(c for c in session.candidates(0) if ":" in c.text)
    monkeypatch.setenv("TZ", "XXX-3:17")
    time.tzset()
    try:
        assert shown not in session.candidates(0)
        assert session.choose(shown).preedit == shown.text
    finally:
        monkeypatch.undo()
        time.tzset()


def test_shortcuts_are_kept_listed_and_erased(tmp_path):
    with Engine(tmp_path / "p") as engine:
        engine.add_shortcut("陳怡君\r\n0912", "ㄉㄧㄢˋㄏㄨㄚˋ")
        engine.add_shortcut("secret@example.com", "Mail")
        engine.add_shortcut("other", "mail")
    with Engine(tmp_path / "p") as engine:
        assert engine.shortcuts()[1:] == [("mail", "secret@example.com"), ("ㄉㄧㄢˋ ㄏㄨㄚˋ", "陳怡君\n0912")]
        engine.forget("secret@example.com")
        assert engine.remove_shortcut("MAIL") == 1
        engine.clear()
        assert engine.shortcuts() == []
    assert not any(b"secret" in path.read_bytes() for path in tmp_path.glob("p*"))


@pytest.mark.parametrize(
    ("text", "trigger"), [("", "a"), ("\x1b[2J", "a"), ("x", ""), ("x", "a b"), ("x", "ㄅㄩ"), ("x", "好")]
)
def test_a_bad_shortcut_is_refused(engine, text, trigger):
    with pytest.raises(ShunshouError):
        engine.add_shortcut(text, trigger)


def test_simplified_takes_a_lone_surrogate(engine):
    session = engine.session(simplified=True)
    assert session.reconvert("臺灣\ud800土著").preedit == "台湾\ud800土著"
    assert session.press("Enter").commit == "台湾\ud800土著"
    assert engine.convert("ㄊㄨˇ ㄓㄨˋ", simplified=True) == "土著"


def test_associations_beside_a_thread_that_learns(engine):
    def commit():
        session = engine.session(associations=True)
        return all(typed(session, ["w", "9", "6", "Enter"]).associations for _ in range(15))

    def save(first, count):
        for number in range(first, first + count):
            engine.add_phrase("台" + chr(0x4E00 + number), "ㄊㄞˊ ㄧ")

    save(0, 100)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor() as pool:
            committing, saving = pool.submit(commit), pool.submit(save, 100, 60)
            assert committing.result()
            saving.result()
    finally:
        sys.setswitchinterval(interval)
