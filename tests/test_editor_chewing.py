"""The `chewing` preset beside the real libchewing, on seeded runs of editing keys.

Conversion is held equal by comparing each character's syllable. docs/typing.md lists the keys that differ on purpose.
"""

import random

import pytest
from shunshou.benchmarks.drivers.chewing import Chewing

pytestmark = pytest.mark.linux_program

# No two of these make a word, even with a tone changed, or share a character.
SYLLABLES = {"ji3": "我", "cp3": "很", "gp ": "身", "xu;3": "兩", "2j/ ": "東", "b.4": "肉"}
MARKS = "<>?!:[]{}'\"\\()@#$%~_ "
HANDLERS = {"Escape": "Esc", "Delete": "Del", "CapsLock": "Capslock", " ": "Space"}
EDITS = ["Left", "Left", "Right", "Home", "End", "Backspace", "Delete", "Escape", "Enter"]


def some_keys(rng):
    kind, syllable = rng.random(), rng.choice(list(SYLLABLES))
    if kind < 0.3:
        return list(syllable)
    if kind < 0.4:  # editing keys while a syllable is open
        return [*syllable[:-1], rng.choice([*EDITS[:5], "Delete", "Enter", "Down"]), syllable[-1]]
    if kind < 0.5:
        return [*syllable[:2], *rng.choice((["Escape"], ["Backspace", "Backspace"]))]
    if kind < 0.55:
        return ["CapsLock", *rng.choices("aZ1, ", k=2), "CapsLock"]
    if kind < 0.6:
        return ["End", *syllable, "Down", *rng.choices([" ", "Left", "Right", "Home", "Delete"], k=2), "Up"]
    return [rng.choice(MARKS if kind < 0.7 else EDITS)]


@pytest.mark.parametrize("seed", range(3))
def test_the_same_keys_give_the_same_text(engine, tmp_path, seed):
    rng, session, peer = random.Random(seed), engine.session(keys="chewing", learn=False), Chewing(tmp_path)
    lib, context, sent = peer.lib, peer.context, ""
    lib.chewing_set_autoLearn(context, 1)  # which turns it off
    homophones = {}
    for keys, char in SYLLABLES.items():
        other = engine.session()
        for key in keys:
            other.press(key)
        homophones |= {ord(c.text): char for c in other.candidates(0) if c.reading}
    for _ in range(400):
        for key in some_keys(rng) + (["Enter"] if len(session.view.preedit) > 30 else []):
            view = session.press(key)
            sent += view.commit if view.handled or len(key) > 1 else key
            if len(key) > 1 or key == " ":
                getattr(lib, f"chewing_handle_{HANDLERS.get(key, key)}")(context)
            else:
                lib.chewing_handle_Default(context, ord(key))
            if lib.chewing_commit_Check(context):
                peer.sent += lib.chewing_commit_String_static(context)
            assert view.syllable == lib.chewing_bopomofo_String_static(context).decode(), key
            assert (view.page is not None) == (lib.chewing_cand_TotalChoice(context) > 0), key
        assert (sent + view.preedit).translate(homophones) == peer.text().translate(homophones)
        assert view.cursor == lib.chewing_cursor_Current(context)
    peer.close()
