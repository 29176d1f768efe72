"""The desktop core by itself, under events in any order."""

import subprocess
from contextlib import closing
from random import Random

import pytest
from shunshou.frontends.desktop import Delivery, Field, FieldKind, KeyEvent
from shunshou.frontends.desktop.menu import SETUP, walk
from shunshou.frontends.live import LiveSettings

KEYS = [*"su3cl3ji3g4 ,<", "Down", "Left", "Home", "End", "Enter", "PageDown", "Other"]


@pytest.fixture
def field(tmp_path):
    (tmp_path / "settings.toml").touch()
    with closing(LiveSettings({"settings": str(tmp_path / "settings.toml"), "no_profile": True})) as settings:
        yield Field(settings)


@pytest.mark.parametrize("seed", range(5))
def test_every_character_reaches_the_application_exactly_once(field, seed):
    """Q stands for the user's text, since nothing converts it. No key here erases or picks."""
    random, typed, received = Random(seed), 0, ""
    items = [item.id for item in walk(field.menu) if item.id in ("InputMode", "toneless", "fuzzy", "learn")]
    items += ["layout=hsu", "layout=daqian", "layout=eten"]
    for _ in range(400):
        match random.randrange(14):
            case 0:
                delivery = random.choice(list(Delivery))
                received += field.display.preedit.text if delivery is Delivery.HOST else ""
                field.end(delivery)
                field.focus(on_loss=Delivery.NOBODY)
                if field.display.candidates.texts:
                    assert field.press(KeyEvent("Tab"))
            case 1:
                field.set_kind(FieldKind(*random.choices([False, True], [4, 1], k=3)))
            case 2:
                field.activate(random.choice(items))
            case 3:
                field.set_surroundings(random.choice([None, "", "今天"]), selected=False)
            case 4 | 5:
                typed += 1
                handled = field.press(KeyEvent("Q", shift=True))
                received += "" if handled else "Q"
            case _ if not field.display.candidates.texts:
                event = KeyEvent(random.choice(KEYS))
                wanted, before = field.wants(event), field.display
                assert (not field.press(event) and field.display == before) or wanted
        received += field.take_commit()
    field.end(Delivery.OURS)
    assert (received + field.take_commit()).count("Q") == typed


def test_the_menu_opens_the_setup_page_on_the_same_files(field, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **streams: started.append((command, streams["stdout"])))
    field.activate(SETUP)
    [(command, output)] = started
    assert command[-3:] == ["setup", f"--settings={tmp_path / 'settings.toml'}", "--no-profile"]
    assert output == subprocess.DEVNULL
