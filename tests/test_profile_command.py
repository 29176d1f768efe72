"""`shunshou profile`, as a user runs it."""

import io
import shlex
import sys

import pytest
from shunshou.engine import Engine
from shunshou.frontends.cli import main
from typist import correct


@pytest.fixture
def path(tmp_path):
    return tmp_path / "me.sqlite3"


@pytest.fixture
def run(path, monkeypatch, capsys):
    def run(*arguments, status=0, answer=""):
        monkeypatch.setattr(sys, "argv", ["shunshou", "profile", *map(str, arguments), "--profile", str(path)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        with pytest.raises(SystemExit) as ended:
            main()
        output = "".join(capsys.readouterr())
        assert ended.value.code == status, output
        return output

    return run


def test_looking_creates_no_profile(run, path):
    assert run("path") == f"{path}\n"
    assert "nothing is stored" in run("list")
    assert "saved phrases      0" in run("stats")
    assert not path.exists()


def test_add_list_search_forget_and_unblock(run):
    assert run("add", "綠芽莊") == "Saved 綠芽莊: ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ\n"
    run("add", "霖軒", "ㄌ一ㄣˊ", "ㄒㄩㄢ")
    assert "2 characters but 1" in run("add", "霖軒", "ㄌㄧㄣˊ", status=1)
    assert run("search", "芽") == run("list", "ㄧㄚˊ ㄓ") == "綠芽莊\tㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ\tsaved\t0\n"
    assert "unblock 台灣" in run("forget", "霖軒", "台灣")
    assert run("list", "--blocked").startswith("台灣\t")
    assert "霖軒" not in run("list")
    assert "forgotten phrases  2" in run("stats")
    run("unblock", "台灣")
    assert "nothing matches" in run("list", "--blocked")
    assert "neither blocked" in run("unblock", "台灣", status=1)


def test_why_names_the_cause_and_its_advice_undoes_it(run, path):
    with Engine(path) as engine:
        usual = engine.convert("ㄕˋ ㄕˊ")
        picked = "適時" if usual != "適時" else "事實"
        for _ in range(2):
            correct(engine, "ㄕˋ ㄕˊ", picked)
    output = run("why", "ㄕˋ", "ㄕˊ")
    assert f"{picked}  learned" in output.splitlines()[2]
    assert f"Your profile puts {picked} first" in output
    assert f"profile add {usual}" in run("why", usual)
    for line in output.splitlines():
        if "shunshou profile" in line:
            run(*shlex.split(line.partition("shunshou profile")[2].rstrip(")")))
    assert f"gives {usual}" in run("why", picked)
    assert "neither a reading" in run("why", "abc", status=1)


def test_learn_says_what_it_skipped(run, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "diary.txt").write_bytes("今天去陽明山散步。\r\n我的電話是0912345678。".encode("cp950"))
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff\0\0\x10")
    output = run("learn", folder)
    assert "Learned from 1 file" in output
    assert "of 1 sentence with a possible secret" in output
    assert "0912" not in run("list", "--sentences")
    assert "photo.jpg" in output
    assert "散步" in run("list")
    assert "no text file" in run("learn", folder / "photo.jpg", status=1)


def test_sentences_are_counted_listed_safely_and_forgotten(run, path):
    with Engine(path) as engine, engine.profile.changing():
        engine.profile.sentences.set("明天見霖軒\x1b[2J", 3)
    assert "sentences          1" in run("stats")
    assert run("list", "--sentences") == "明天見霖軒\\x1b[2J\t3\n"
    assert "Erased 1 sentence " in run("forget", "霖軒")


def test_export_clear_and_import(run, path, tmp_path):
    run("add", "綠芽莊")
    run("export", backup := tmp_path / "backup.jsonl")
    assert "--force" in run("export", backup, status=1)
    assert "nothing was erased" in run("clear", answer="n\n", status=1)
    assert "綠芽莊" in run("list")
    run("clear", answer="y\n")
    assert "綠芽莊".encode() not in path.read_bytes()
    (words := tmp_path / "data.txt").write_text("霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ\n壞 ㄅㄩ\n", "utf-8")
    output = run("import", backup, words)
    assert "(Shunshou): 1 saved." in output
    assert "(McBopomofo): 1 imported, 1 skipped." in output
    assert "data.txt: skipped line 2" in output


def test_remarks_are_summed_up_and_a_preview_changes_nothing(run, path, tmp_path):
    rows = ["霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ"] * 30 + ["壞 ㄅㄩ"] * 20 + ["游錫? ㄧㄡˊ-ㄒㄧˊ-ㄎㄨㄣ"]
    (words := tmp_path / "data.txt").write_text("\n".join(rows), "utf-8")
    output = run("import", words, "--preview")
    assert output.count("skipped line") == 6
    assert "skipped 15 more like that" in output
    assert "would add: 1;" in output
    assert not path.exists()
    assert run("import", words, "--verbose").count("skipped line") == 21
    assert run("list", "--imported").startswith("霖軒\t")
    words.write_text("\n".join(rows[25:]), "utf-8")
    assert "21 of its 26 rows" in run("import", words, status=1)


def test_shortcuts_are_added_listed_and_removed(run):
    run("shortcut", "add", "第一行\n第二行", "sign")
    assert "as a shortcut" in run("add", "me@example.com", "ㄒㄧㄣˋ", "ㄒㄧㄤ")
    assert run("shortcut", "list") == "sign\t第一行\\n第二行\nㄒㄧㄣˋ ㄒㄧㄤ\tme@example.com\n"
    assert "removed: 1" in run("shortcut", "remove", "ㄒㄧㄣˋ", "ㄒㄧㄤ")
    assert "no such shortcut" in run("shortcut", "remove", "sign", "--text", "別的", status=1)


def test_backup_and_restore(run, tmp_path):
    run("add", "綠芽莊")
    run("backup", backup := tmp_path / "backup")
    assert "--force" in run("backup", backup, status=1)
    run("add", "霖軒")
    assert "nothing was restored" in run("restore", backup, answer="n\n", status=1)
    run("restore", backup, "--yes")
    assert "綠芽莊" in run("list") and "霖軒" not in run("list")


@pytest.mark.parametrize("command", ["import", "learn", "clear"])
def test_an_interrupted_change_keeps_nothing_and_says_so(run, tmp_path, command):
    run("add", "綠芽莊")
    (words := tmp_path / "words.txt").write_text("芷昀工作室\n", "utf-8")
    before = run("list")

    def interrupt(frame, event, _):
        if event == "call" and frame.f_code.co_name == "commit" and frame.f_locals.get("topics"):
            raise KeyboardInterrupt  # as the changes are about to be written

    sys.setprofile(interrupt)
    try:
        output = run(command, "--yes" if command == "clear" else words, status=130)
    finally:
        sys.setprofile(None)
    assert "nothing of this change was kept" in output
    assert run("list") == before


def test_a_change_that_cannot_be_saved_fails(run, path):
    run("add", "綠芽莊")
    path.chmod(0o400)
    assert "read-only" in run("add", "霖軒", status=1)
    assert "綠芽莊" in run("list")


def test_a_damaged_profile_is_salvaged_but_never_replaces_a_backup(run, path, tmp_path):
    run("add", "綠芽莊")
    run("add", "霖軒")
    run("forget", "柚見茶")
    run("export", backup := tmp_path / "backup")
    path.write_bytes(path.read_bytes().replace(b":3:", b":?:"))  # in the forgotten phrase's hash
    assert "not replaced" in run("export", backup, "--force", status=1)
    assert "霖軒" in backup.read_text("utf-8")
    assert "damaged" in run("export", rest := tmp_path / "rest", status=1)
    assert "綠芽莊" in rest.read_text("utf-8")
