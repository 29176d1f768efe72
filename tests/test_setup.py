"""`shunshou setup`, in a real Chromium and over HTTP. The tests share one server, and each starts with it empty."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest
from browsers import chromium
from playwright.sync_api import expect
from shunshou.engine import Engine
from shunshou.frontends.live import LiveSettings
from shunshou.frontends.settings import SETTINGS, read_settings

SCREENS = ["", "try", "phrases", "shortcuts", "sentences", "files", "progress"]
MARKUP = "<img src=x onerror=\"document.title='ran'\">"

expect.set_options(timeout=15_000)


@contextmanager
def served(*flags, **variables):
    command = [sys.executable, "-m", "shunshou.frontends", "setup", *map(str, flags)]
    environment = os.environ | {"LANGUAGE": "en"} | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGTERM)


def ask(link, path="", form=None, **headers):
    """The status and body of a request. A path that starts with / leaves the secret out."""
    with closing(HTTPConnection(urlsplit(link).netloc, timeout=60)) as connection:
        path = path if path.startswith("/") else urlsplit(link).path + path
        if form is None:
            connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            connection.request("POST", path, urlencode(form), headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("setup")
    settings, profile = folder / "settings.toml", folder / "profile.sqlite3"
    settings.touch()
    with served("--no-browser", "--settings", settings, "--profile", profile) as (_, link):
        yield SimpleNamespace(link=link, settings=settings, profile=profile)


@pytest.fixture
def engine(server):
    """Another process's engine on the page's profile."""
    server.settings.write_text("")
    with Engine(server.profile) as engine:
        engine.clear()
        yield engine


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture
def visit(tab, server, engine):
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    yield lambda screen: tab.goto(server.link + screen) and tab
    tab.remove_listener("pageerror", note)
    assert errors == []


def saved(engine):
    return {(phrase.text, " ".join(phrase.reading)) for phrase in engine.phrases() if phrase.state != "learned"}


def agree(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


@pytest.mark.linux_program
def test_a_running_engine_follows_a_changed_setting(visit, server):
    server.settings.write_text("# 我的設定\nlayout = 'daqian'  # 從小用的\n")
    with closing(LiveSettings({"settings": str(server.settings), "no_profile": True})) as desktop:
        page = visit("")
        assert page.locator(".setting").count() == len(SETTINGS)
        page.get_by_label("Layout", exact=True).select_option("hsu")
        expect(page.locator("#keyboard [data-keys=b]")).to_have_text("bㄅ")
        page.get_by_label("Simplified characters").press("Space")
        expect(page.locator("#message")).to_have_text("Saved: Simplified characters.")
        expect(page.get_by_label("Simplified characters")).to_be_focused()
        desktop.refresh()
        assert desktop.engine.session(**desktop.options._asdict()).type_out("tidxm ") == "台湾"
    assert server.settings.read_text().startswith("# 我的設定\nlayout = 'hsu'  # 從小用的\n")
    page.locator("#box").press_sequentially("tidxm ")
    expect(page.locator("#box")).to_have_value("台湾")


@pytest.mark.linux_program
def test_typing_with_the_candidate_window(visit):
    page = visit("try")
    box = page.locator("#box")
    box.press_sequentially("su3cl3\n\n")  # the second Enter is the box's own
    expect(box).to_have_value("你好\n")
    box.press_sequentially("g4")
    box.press("ArrowDown")
    third = page.locator("[data-pick='2']")
    wanted = third.inner_text().removeprefix("3")
    third.click()
    for key in ("Enter", "Shift", "o", "k", "k", "Backspace"):
        box.press(key)
    expect(box).to_have_value(f"你好\n{wanted}ok")
    expect(page.locator("#mode")).to_have_text("English")


@pytest.mark.linux_program
def test_add_find_edit_and_forget_a_phrase_by_keyboard(visit, engine):
    engine.add_phrase("秉叡")
    page = visit("phrases")
    page.get_by_role("button", name="Add a phrase").press("Enter")
    page.get_by_label("Phrase", exact=True).fill("苡樂")
    page.get_by_role("button", name="ㄩㄝˋ").press("Enter")
    expect(page.locator("#reading")).to_have_value("ㄧˇ ㄩㄝˋ")
    page.locator("#reading").press("Enter")
    expect(page.locator("#message")).to_have_text("Saved 苡樂.")
    assert engine.convert("ㄧˇ ㄩㄝˋ") == "苡樂"

    page.get_by_role("searchbox").fill("ㄧ ㄩ")  # the start of each syllable is enough
    expect(page.locator("#rows tbody th")).to_have_text(["苡樂"])
    page.get_by_role("button", name="Why 苡樂").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("ㄧˇ ㄩㄝˋ by itself gives 苡樂")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Edit 苡樂").press("Enter")
    page.locator("#reading").fill("u3xk4")
    page.keyboard.press("Enter")
    expect(page.locator("#rows")).to_contain_text("Nothing matches")
    assert {reading for text, reading in saved(engine) if text == "苡樂"} == {"ㄧˇ ㄌㄜˋ"}

    page.get_by_role("searchbox").fill("苡")
    page.get_by_role("button", name="Forget 苡樂").press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert engine.phrases("苡樂")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_have_text("Forgot 苡樂.")
    assert {text for text, _ in saved(engine)} == {"秉叡"}


@pytest.mark.linux_program
def test_a_dropped_file_is_previewed_and_then_imported(visit, engine):
    page = visit("files")
    transfer = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], '名單.txt')); return data }",
        "霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ\n宥蓁 ㄧㄡˋ-ㄓㄣ\n品妍 ㄆㄧㄣˇ-ㄧㄢˊ\n壞掉 ㄅㄩ-ㄅㄩ\n",
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": transfer})
    expect(page.get_by_role("dialog")).to_contain_text("宥蓁")
    expect(page.get_by_role("dialog")).to_contain_text("line 4")
    assert not engine.phrases()
    agree(page, "Import")
    expect(page.locator("#message")).to_contain_text("Imported 名單.txt. New: 3.")
    assert engine.convert("ㄧㄡˋ ㄓㄣ") == "宥蓁"


@pytest.mark.linux_program
def test_a_backup_brings_back_what_was_erased(visit, engine, tmp_path):
    engine.add_phrase("苡安")
    before, page = saved(engine), visit("files")
    with page.expect_download() as download:
        page.get_by_role("button", name="Back up").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    page.get_by_role("button", name="Erase everything").click()
    agree(page, "Erase everything")
    expect(page.locator("#message")).to_have_text("The profile is empty.")
    assert not engine.phrases()

    page.set_input_files("#restore", {"name": "photo.png", "mimeType": "image/png", "buffer": b"\x89PNG" * 999})
    agree(page, "Restore")
    expect(page.get_by_role("alert")).to_contain_text("photo.png: not a Shunshou profile")
    page.keyboard.press("Escape")
    page.set_input_files("#restore", backup)
    agree(page, "Restore")
    expect(page.locator("#message")).to_contain_text("Restored")
    assert saved(engine) == before


@pytest.mark.linux_program
def test_users_text_stays_text(visit, engine):
    engine.add_shortcut(f"\n{MARKUP}\n</textarea>", "addr")
    page = visit("shortcuts")
    expect(page.locator("#rows")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Edit addr").click()
    page.get_by_label("Reading or abbreviation").fill("地址")
    agree(page, "Save")
    expect(page.locator("#rows tbody th")).to_have_text(["ㄉㄧˋ ㄓˇ"])
    assert engine.shortcuts() == [("ㄉㄧˋ ㄓˇ", f"\n{MARKUP}\n</textarea>")]
    visit("try").locator("#box").press_sequentially("2u453 ")
    expect(page.locator("#candidates")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0


def test_requests_without_the_secret_or_from_elsewhere_are_refused(server, engine):
    engine.add_phrase("苡安")
    link, erase = server.link, {"confirmed": "yes"}
    assert "苡安" in ask(link, "phrases")[1]
    refused = [
        *[ask(link, path) for path in ("/", "/phrases", "/static/page.js", urlsplit(link).path[:-2] + "/phrases")],
        ask(link, "/files/clear", erase),
        ask(link, "phrases", Host="example.org"),
        *[ask(link, "files/clear", erase, Origin=origin) for origin in ("null", "http://127.0.0.1:1")],
    ]
    assert {status for status, _ in refused} == {403}
    assert engine.phrases("苡安")


@pytest.mark.parametrize("path", ["phrases/forget", "sentences/erase", "sentences/erase-all", "files/clear"])
def test_erasing_asks_first(server, engine, path):
    engine.learn_text("謝謝你幫我們烘了這批豆子。" * 2)
    (sentence,) = engine.sentences()
    form = {"text": "豆子" if "phrases" in path else sentence}
    assert ask(server.link, path, form)[0] == 409 and engine.sentences()
    assert ask(server.link, path, form | {"confirmed": "yes"})[0] == 200 and not engine.sentences()


def test_blocking_and_unblocking_a_built_in_word(server, engine):
    ask(server.link, "phrases/forget", {"text": "今天", "confirmed": "yes"})
    assert "今天" in ask(server.link, "phrases/search", {"state": "blocked"})[1]
    assert "今天" not in ask(server.link, "phrases/search", {"state": "saved"})[1]
    assert [ask(server.link, "phrases/unblock", {"text": "今天"})[0] for _ in range(2)] == [200, 400]
    assert not engine.phrases()


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("settings", {"name": "page_size", "value": "11"}, "1 to 10"),
        ("settings", {"name": "selection_keys", "value": "aa"}, "different keys"),
        ("settings", {"name": "model", "value": "nowhere"}, "cannot load the model"),
        ("settings", {"name": "profile", "value": "."}, "not a Shunshou profile"),
        ("settings", {"name": "colour", "value": "red"}, "unknown setting"),
        ("phrases/save", {"text": "苡安", "reading": "ㄧˇ"}, "2 characters but 1"),
        ("phrases/save", {"text": "苡安", "reading": "111"}, "neither Zhuyin"),
        ("phrases/why", {"text": " "}, "Type a word"),
        ("shortcuts/save", {"trigger": "a b", "text": "好"}, "a shortcut needs"),
        ("files/import", {}, "Choose a file"),
        ("files/export", {"format": "pdf"}, "no export format"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(server, engine, path, form, cause):
    status, body = ask(server.link, path, form)
    assert status == 400 and cause in body
    assert not engine.phrases() and not engine.shortcuts() and server.settings.read_text() == ""


def test_a_habit_that_is_set_back_follows_the_next_preset(server, engine):
    for name, value in [("space_opens", ""), ("space_opens", "True"), ("wide_signs", "True"), ("keys", "microsoft")]:
        ask(server.link, "settings", {"name": name, "value": value})
    assert read_settings(str(server.settings)) == {"wide_signs": True, "keys": "microsoft"}


def test_symbol_groups_keep_the_symbols_that_have_spaces(server, engine):
    server.settings.write_text("[symbols]\n'臉' = ['( ^ _ ^ )']\n", "utf-8")
    ask(server.link, "settings", {"name": "symbols", "value": "臉 ( ^ _ ^ )\r\n\r\n星 ★ ☆"})
    assert read_settings(str(server.settings)) == {"symbols": {"臉": ["( ^ _ ^ )"], "星": ["★", "☆"]}}


def test_the_plot_shows_this_weeks_corrections(server, engine):
    session = engine.session()
    for _ in range(50):
        session.type_out("su3cl3")
    status, body = ask(server.link, "progress")
    assert status == 200 and f"<title>{engine.history()[0].start}: 0.0</title>" in body


def test_in_chinese_with_a_broken_settings_file_and_a_browser(tmp_path):
    (settings := tmp_path / "settings.toml").write_text("fuzzy = 3")
    browser = shlex.join([sys.executable, "-c", "print(__import__('sys').argv[1])", "%s"])
    with served("--settings", settings, LANGUAGE="zh_TW", BROWSER=browser) as (process, link):
        opened = process.stdout.readline().strip()
        assert opened != link and [ask(opened)[0] for _ in range(2)] == [302, 403]
        for screen in SCREENS:
            status, body = ask(link, screen)
            assert status == 200 and "學習成果" in body and "fuzzy 必須是 true 或 false" in body


def test_it_exits_when_idle():
    with served("--no-browser", "--no-profile", "--idle", 0.002) as (process, _):
        assert process.wait(60) == 0
