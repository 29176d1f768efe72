"""What holds for any keys, in any layout, under any options."""

import itertools
import random
import sys

import pytest
from shunshou.engine import Engine, Options, ShunshouError
from shunshou.engine.editing import keymap
from shunshou.engine.editing.editor import BUFFER_LIMIT
from shunshou.engine.input.layouts import TABLES, layout_named

MODES = [
    dict(zip(("toneless", "fuzzy", "mixed"), on, strict=True)) for on in itertools.product((False, True), repeat=3)
]
SOUNDS = ["ㄋㄧ", "ㄏㄠ", "ㄕ", "ㄐㄧㄣ", "ㄊㄧㄢ", "ㄧ", "ㄒㄧㄢ", "ㄇㄠ", "ㄓㄨㄥ", "ㄉㄜ", "ㄢ", "ㄌㄩ", "ㄅㄩ"]
NAMED = [*keymap.COMPOSING, *keymap.SELECTING, *keymap.ALWAYS, "Down", "Left", "Left", "Ctrl+,", "Shift+1", "2", "`"]
NAMED += [*[*keymap.KEYPAD][::3], "KeypadEnter", "j"]
ODD = [
    "",
    "\ud800",
    "\ud800好",
    "\0",
    "\n",
    "Ctrl+",
    "Shift+",
    "Shift+Shift+a",
    "F13",
    "é",
    "好",
    "😀",
    "ㄅ",
    "ab",
    "²",
]
ERASING = {"Backspace", "Shift+Backspace", "Delete", "Escape"}
MOVES = {"Left", "Right", "Home", "End", "Shift+Left", "Shift+Right", "Down", "Up"}


def some_keys(rng, layout):
    kind = rng.random()
    if kind < 0.5:
        return layout.spellings(rng.choice(SOUNDS))[0] + rng.choice([*layout.tones, ""])
    return [rng.choice(NAMED if kind < 0.8 else ODD) if kind < 0.85 else chr(rng.randrange(32, 127))]


def check_candidates(session, rng):
    before = session.view
    position = rng.randrange(-1, len(before.preedit) + 1)
    candidates = session.candidates(position)
    assert all(0 <= c.start <= position < c.end <= len(before.preedit) for c in candidates)
    assert len(set(candidates)) == len(candidates)
    assert all(len(c.reading) in (0, len(c.text)) and c.score < 10 for c in candidates[:12])
    if 0 <= position < len(before.preedit) and not before.cursor - len(before.syllable) <= position < before.cursor:
        assert candidates or before.syllable  # a word may reach across the open syllable
    if candidates:
        chosen = rng.choice(candidates[: rng.choice((4, 10_000))])
        after = session.choose(chosen)
        assert session.options.simplified or chosen.text in after.preedit


def some_options(rng):
    """All that can be listed but the ways of decoding, which the caller goes through."""
    table = {name: option.values for name, option in Options.table().items() if option.values}
    options = {
        name: rng.choice(table[name]) for name in table if name not in ("layout", *MODES[0]) and rng.random() < 0.4
    }
    return options | {"selection_keys": rng.choice(("1234567890", "asdfghjkl", "1"))}


def check_configure(session, rng):
    before = session.view
    change = some_options(rng) | rng.choice(({}, rng.choice(MODES), {"layout": rng.choice(list(TABLES))}))
    after = session.configure(**change | {"simplified": session.options.simplified})
    assert (after.english, after.full_width) == (before.english, before.full_width)
    if not (before.syllable or session.options.simplified):
        assert after.commit + after.preedit == before.preedit


def wander(session, rng, steps):
    editor = session._editor
    for _ in range(steps):
        if rng.random() < 0.04:
            check_configure(session, rng)
        if rng.random() < 0.04:
            session.pick(rng.randrange(-1, 11))
        layout = layout_named(session.options.layout, session.options.keyboard)
        if rng.random() < 0.1:
            check_candidates(session, rng)
        if rng.random() < 0.01:
            session.reconvert("銀行，ok" * rng.choice((1, 9)))
        for key in some_keys(rng, layout):
            before, size = session.view, editor.lattice.size()
            view = session.press(key)
            assert len(view.syllable) <= view.cursor <= len(view.preedit)
            assert view.preedit[: view.cursor].endswith(view.syllable)
            assert view.mark is None or 0 <= view.mark[0] <= view.mark[1] <= len(view.preedit)
            assert view.page is None or view.page.highlight < len(view.page.items) == len(view.page.labels)
            if session.options.single_character and before.page:  # its keys change and commit the character
                continue
            if not view.handled or (key in MOVES and not before.syllable):
                assert (view.preedit, view.commit) == (before.preedit, "")
            if key in ("Enter", "KeypadEnter") and not (before.page or before.mark or before.syllable):
                assert view.commit == before.preedit
            elif not (view.commit or before.syllable or key in ERASING or key in layout.tones):
                assert editor.lattice.size() >= size
        live = editor.lattice
        assert sum(step.prefix.span for step in live.best_path()) == live.size()
        if rng.random() < 0.15 and not session.options.learn:
            fresh = live.unpinned(live.context)
            fresh.repin(live.pins())
            assert fresh.text() == live.text()


def run(layout, mode, seed, steps):
    rng = random.Random(f"{layout}{mode}{seed}")
    with Engine() as engine:
        engine.add_shortcut("台北市\n信義路", "ㄋㄧˇ")
        engine.add_shortcut("just so", "j")
        wander(engine.session(layout=layout, **mode, **some_options(rng)), rng, steps)


@pytest.mark.parametrize("layout", TABLES)
def test_any_keys(layout):
    for mode in MODES:
        run(layout, mode, 0, 30)


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_overflow_loses_nothing(engine, mode):
    session = engine.session(learn=False, **mode)
    sent = "".join(session.press(key).commit for key in "rup wu0 wu0 fu4cp3cl3<" * 16)
    assert sent
    assert len(session.view.preedit) >= 39
    assert sent + session.commit() == "今天天氣很好，" * 16


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"layout": "hsu"}, "b"),
        ({"layout": "pinyin"}, "a"),
        ({}, "<"),
        ({"toneless": True}, "c"),
        ({"fuzzy": True}, "3"),
        ({"mixed": True}, "a"),
        ({"toneless": True, "layout": "eten26", "learn": False}, "d"),
    ],
)
@pytest.mark.parametrize("at_home", [False, True])
def test_a_held_key_costs_no_more_with_time(watched_engine, options, key, at_home):
    engine, work = watched_engine
    session, calls, blocks = engine.session(**options), [], []
    for first in ("A", "Home") if at_home else ():
        session.press(first)
    for _ in range(3):
        work.start()
        assert all(len(session.press(key).preedit) <= 2 * BUFFER_LIMIT for _ in range(300))
        calls.append(work.calls)
        blocks.append(sys.getallocatedblocks())
    assert calls[2] <= 1.3 * calls[1]
    assert blocks[2] <= blocks[1] + 1000  # keeping every key's hypotheses would add several thousand


def test_a_stale_candidate_is_refused_and_changes_nothing(engine):
    session = engine.session()
    for key in "g4":
        session.press(key)
    stale = session.candidates(0)[1]
    for key in ("Backspace", *"su3c"):
        view = session.press(key)
    with pytest.raises(ShunshouError, match="not a candidate"):
        session.choose(stale)
    assert session.view == view


def test_tab_comes_round_and_leaves_no_trace(engine):
    session = engine.session()
    first = [session.press(key) for key in "su3cl3"][-1].preedit
    seen = [session.press("Tab").preedit for _ in session.candidates(1)]
    assert seen[0] != first
    assert first in seen
