"""What IBus and fcitx5 report and PIME does not: clicks, the kind of a field, and its text."""

import pytest
from applications import ALT, CONTROL


@pytest.fixture
def app(linux_app):
    return linux_app


def test_the_mouse_pages_and_picks(app):
    app.type("u4")
    first, second = app.key("Down").candidates, app.click_next_page().candidates
    assert len(second) == 9 and not set(first) & set(second)
    shown = app.click(2)
    assert (shown.preedit, shown.candidates) == (second[2], [])


def test_the_mouse_picks_an_association(app):
    app.configure("associations = true")
    app.type("su3")
    offered = app.key("Enter").candidates
    assert app.click(1).text == offered[1]


@pytest.mark.parametrize("kind", ["password", "pin"])
def test_secret_fields_get_every_key(app, kind):
    app.set_kind(kind)
    for key in [*"1234su3A<`", "Shift", "Enter"]:
        shown = app.key(key)
        assert (shown.handled, shown.text, shown.preedit, shown.candidates) == (False, "", "", [])
    app.set_kind("plain")
    assert app.type("su3").preedit == "你"


@pytest.mark.parametrize("kind", ["phone", "email", "latin"])
def test_latin_fields_start_in_english_and_leave_the_mode_as_it_was(app, kind):
    app.set_kind(kind)
    assert not any(app.key(key).handled for key in "0912")
    app.key("Shift")
    assert app.type("su3").preedit == "你"
    app.blur()
    assert app.focus().language == "英"
    assert app.set_kind("plain").language == "中"


def test_private_fields_teach_nothing_even_as_they_end(app):
    before = app.stored()
    app.set_kind("private")
    guess, text = app.correct("u4u4")
    assert guess != text
    app.type("g4g4")
    app.key("Down")
    preedit = app.key("4").preedit
    assert app.set_kind("plain").text == preedit and app.stored() == before


def test_surrounding_text_steers_and_is_not_stored(app):
    app.surround("鱷魚戴眼")
    assert app.guess("ru/4") == "鏡"
    app.surround("鱷魚很安")
    assert app.type([*"ru/4", "Enter"]).text == "靜"
    stored = b"".join(path.read_bytes() for path in app.sandbox.profile.parent.iterdir())
    assert not any(word.encode() in stored for word in ("鱷魚", "戴眼", "很安"))


def test_surrounding_text_still_steers_when_the_focus_comes_back(app):
    app.surround("明天要考")
    app.blur()
    app.focus()
    app.surround("明天要考")
    assert app.guess("g4") == "試"


@pytest.mark.parametrize(("text", "key"), [("明天要考了", "Backspace"), ("明天要考", "Down"), ("明天要考", "F5")])
def test_the_context_is_right_after_a_key_that_went_to_the_application(app, text, key):
    app.surround(text)
    app.key(key)
    assert app.guess("g4") == "試"


def test_reconversion_takes_back_only_text_that_the_application_has_reported(app):
    app.type("su3cl3")
    app.key("Enter")
    shown = app.key("r", CONTROL | ALT)
    assert (shown.handled, shown.text) == (False, "")
    app.surround("Hi，你好")
    shown = app.key("r", CONTROL | ALT)
    assert (shown.handled, shown.text, shown.preedit) == (True, "\b\b", "你好")
