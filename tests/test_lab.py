"""Test text, drivers, the typist, logs, and the `eval` and `simulate` commands."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from browsers import chromium
from shunshou import benchmarks as lab
from shunshou.benchmarks.drivers import PEERS, chewing
from shunshou.benchmarks.simulation import cut_as
from shunshou.benchmarks.summary import simulation_summary
from shunshou.engine import FileError, ShunshouError

NAMES = "旖鞍泡了咖啡。秉叡也來了。\n" * 4  # no model guesses these names
ROWS = "你好\tㄋㄧˇ ㄏㄠˇ\n今天很熱\tㄐㄧㄣ ㄊㄧㄢ ㄏㄣˇ ㄖㄜˋ\n"


def shunshou(*arguments):
    program = "from shunshou.frontends.cli import main; main()"
    return subprocess.run([sys.executable, "-c", program, *map(str, arguments)], capture_output=True, encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="text.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def names(saved):
    return lab.read_clauses(saved(NAMES))


class Stubborn(lab.Driver):
    """An outside engine, which writes 他 for every syllable until told otherwise, and never learns."""

    def open(self):
        self.characters = []

    def press(self, key):
        self.characters += "他" * (key in " 6347")

    def text(self):
        return "".join(self.characters)

    def words(self, position):
        return ["他", "它", "她"]

    def choose(self, position, index):
        self.characters[position] = self.words(position)[index]
        return 2

    close = commit = reset = open


def test_every_public_name_resolves_and_importing_loads_none():
    assert all(getattr(lab, name).__name__ == name for name in lab.__all__)
    program = "import sys, shunshou.benchmarks; print([name for name in sys.modules if 'benchmarks' in name])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "['shunshou.benchmarks']"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ROWS.replace("\n", "\r\n"), "utf-8-sig"),
        (ROWS, "utf-16"),
        (ROWS, "cp950"),
        ("測試句\n\n文字,注音\n" + ROWS.replace("\t", ",") + ",\n", "utf-8"),
        ('"' + ROWS.strip().replace("\t", '";"').replace("\n", '"\n"') + '"', "utf-8"),
        (ROWS.replace("\t", "  "), "utf-8"),
        (ROWS.replace("\n", "\ta note\n"), "utf-8"),
        ("「你好」OK？今天很熱！", "utf-8"),
    ],
)
def test_files_as_people_save_them(saved, text, encoding):
    clauses = lab.read_clauses(saved(text, encoding))
    assert "".join(f"{clause.text}\t{' '.join(clause.syllables)}\n" for clause in clauses) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROWS + "你好\tㄋㄧˇ\n", ":3: .* 2 characters but 1"),
        (ROWS + "你\tㄅㄩ\n", ":3: ㄅㄩ is not a syllable"),
        (ROWS + "你好\n", ":3: expected"),
        ("你好\tni3 hao3\n再見\tzai4 jian4\n", ":1: expected"),
        ("only English", "no Chinese"),
        ("", "no Chinese"),
    ],
)
def test_bad_text_is_named(saved, text, message):
    with pytest.raises(FileError, match=message):
        lab.read_clauses(saved(text))


def test_prose_that_mentions_zhuyin_is_prose(saved):
    assert [clause.text for clause in lab.read_clauses(saved("好ㄉ，我知道了"))] == ["好", "我知道了"]


def test_an_outside_engine_is_measured_through_the_protocol(saved):
    clauses = lab.read_clauses(saved("她\tㄊㄚ\n她\tㄊㄚ\n他\tㄊㄚ\n塔\tㄊㄚˇ\n"))
    result = lab.evaluate(clauses, Stubborn)
    assert (result.error_percent, result.clauses_right_percent, result.rank_mean, result.not_corrected) == (
        75,
        25,
        3,
        1,
    )
    assert result.confusions[0][:3] == ("她", "他", 2)
    scores = lab.score_entries(lab.type_text(Stubborn, clauses, lab.Setting()).entries)
    assert (scores["futile_effort_max"], scores["beneficial_effort_mean"]) == (2, None)
    assert scores["kspc"] == (4 * 4 + 2 * 2) / 4  # three keys and Enter for each, and two picks of two keys


@pytest.mark.parametrize(
    "engine", ["shunshou", *[pytest.param(peer, marks=pytest.mark.linux_program) for peer in PEERS]]
)
def test_each_driver_corrects_through_the_window(engine, saved):
    clauses = lab.read_clauses(
        saved("我想吃返\tㄨㄛˇ ㄒㄧㄤˇ ㄔ ㄈㄢˇ\n泥好馬\tㄋㄧˊ ㄏㄠˇ ㄇㄚˇ\n塌們金天\tㄊㄚ ㄇㄣ˙ ㄐㄧㄣ ㄊㄧㄢ")
    )
    entries = lab.type_text(engine, clauses, lab.Setting()).entries
    assert [entry.final for entry in entries] == [clause.text for clause in clauses]
    assert entries[2].picks and all(1 <= pick.rank <= pick.choices and pick.keys for pick in entries[2].picks)


def test_a_missing_peer_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(chewing, "_LIBRARY", "nowhere/libchewing.so.3")
    names, notes = lab.installed_peers()
    assert "chewing" not in names
    assert notes[0].startswith("libchewing") and Path(notes[0].split("bash ")[1]).exists()


def test_the_typist_keeps_to_k_rho_and_the_seed(names):
    def run(*setting, seed=0):
        return lab.type_text("shunshou", names, lab.Setting(*setting), seed).entries

    assert max(len(entry.wanted.words) for entry in run(2)) == 2
    assert not any(entry.picks for entry in run(2, 0.0))
    assert all(entry.final == entry.wanted.text for entry in run(2, 1.0))
    assert run(2, 0.5) == run(2, 0.5) != run(2, 0.5, seed=1)


def test_learning_shows_only_when_it_is_on(names):
    def guesses(learning):
        return [entry.guess for entry in lab.type_text("shunshou", names, lab.Setting(0, 1.0, learning)).entries]

    assert guesses("all")[-2] == names[0].text != guesses("all")[0]
    assert guesses("none")[-2] == guesses("none")[0]


def test_a_clause_longer_than_any_buffer(saved):
    result = lab.evaluate(lab.read_clauses(saved("今天苡安很忙" * 20)))
    assert (result.clauses, result.characters, result.not_corrected) == (1, 120, 0)


def test_logs_give_back_the_run(names, tmp_path):
    run = lab.type_text("shunshou", names, lab.Setting(2, 0.5))
    lab.write_log(run, tmp_path / "logs" / "run.jsonl")
    assert lab.read_logs(tmp_path / "logs") == [run]
    assert cut_as(run, [lab.Clause(tuple(clause.text), clause.syllables) for clause in names]) == names


def test_the_least_log_is_text_and_guess(saved):
    scores = lab.score_runs(lab.read_logs(saved('{"text": "她很好", "guess": "他很好"}\n', name="mei.jsonl")))
    assert (scores["engine"], scores["car"], scores["msd_error_rate"]) == ("mei", *map(pytest.approx, (2 / 3, 1 / 3)))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text", "JSON"),
        ("[1]", "object with 'text'"),
        ('{"text": "好"}', "'guess'"),
        ('{"text": "好", "guess": 1}', "'guess' must be text"),
        ('{"text": "好", "guess": "好", "keys": -1}', "whole number"),
        ('{"text": "好", "guess": "好", "words": ["壞"]}', "must spell"),
        ('{"text": "好", "guess": "好", "picks": [3]}', "'rank'"),
        ('{"text": "好，OK", "guess": "好"}', "only Chinese"),
        ('{"format": "shunshou log 2"}', "this release reads"),
    ],
)
def test_a_bad_log_line_is_named(saved, line, message):
    with pytest.raises(FileError, match=f":2: .*{message}"):
        lab.read_logs(saved('{"text": "好", "guess": "好"}\n' + line))


def test_runs_of_different_texts_are_not_compared(names):
    runs = [lab.type_text("shunshou", text, lab.Setting()) for text in (names, names[1:])]
    with pytest.raises(ShunshouError, match="another text"):
        lab.score_runs(runs)


def test_eval_command(saved):
    path = saved(NAMES)
    result = json.loads(shunshou("eval", path, "--json").stdout)
    assert result["error_percent"] == lab.evaluate(lab.read_clauses(path)).error_percent > 0
    opening, _, tables = shunshou("eval", "--first", 20).stdout.partition("\n\n")
    assert "a hard one" in opening and "wholly right" in opening and "Commonest confusions" in tables
    for arguments, message in ((["--engine", "nobody"], "unknown engine"), (["--report", path], "overwrite")):
        refused = shunshou("eval", path, *arguments)
        assert refused.returncode and message in refused.stderr and refused.stderr.count("\n") == 1


def test_simulate_command_scores_its_own_logs_alike_and_leaves_no_profile(saved, tmp_path):
    logs = tmp_path / "logs"
    done = shunshou("simulate", saved(NAMES), "-k", 6, "--rho", 50, "--jobs", 2, "--save", logs, "--json")
    scores = json.loads(done.stdout)
    assert scores["rho"] == 1 <= scores["beneficial_effort_mean"]
    assert scores["car"] > scores["unadapted_car"] and scores["ac_lower"] <= scores["ac"] <= scores["ac_upper"]
    seen = scores["engines"]["shunshou"]["adaptation"]["supervised"]["character"]
    assert seen["adapted"]["seen"]["wer"] < seen["baseline"]["total"]["wer"]
    assert json.loads(shunshou("simulate", "--log", logs, "--json").stdout) == scores
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_simulate_says_plainly_what_learning_saved(saved):
    shown = shunshou("simulate", saved(NAMES), "--jobs", 1).stdout
    assert shown.startswith("Text: text.txt, 44 characters.\nshunshou guessed")
    assert "Learning saved" in shown and "MAC" not in shown and "a hard one" not in shown


@pytest.mark.parametrize(
    ("guess", "unadapted", "said"),
    [
        ("她很好", "他很好", "no character wrong.\n  Learning saved 100% of the errors: without it, 33.33% were"),
        ("他很好", "她很好", "33% of the characters wrong.\n  Learning added errors"),
        ("她很好", "她很好", "no difference"),
    ],
)
def test_the_summary_is_honest_about_learning(guess, unadapted, said):
    wanted = lab.Clause(("她", "很好"), ("ㄊㄚ", "ㄏㄣˇ", "ㄏㄠˇ"))
    settings = {lab.Setting(): guess, lab.Setting(0, 0.0, "none"): unadapted}
    runs = [lab.Run("mine", setting, [lab.Entry(wanted, text, text, 10)]) for setting, text in settings.items()]
    assert said in "\n".join(simulation_summary(lab.score_runs(runs), "a text"))


@pytest.mark.linux_program
def test_the_report_keeps_text_as_text(names, tmp_path):
    name = "<script>document.title='ran'</script>$\\x$ [/b] 新酷音\x1b[2J"
    log, page = tmp_path / "log.jsonl", tmp_path / "report.html"
    lab.write_log(lab.type_text("shunshou", names, lab.Setting())._replace(engine=name), log)
    shown = shunshou("simulate", "--log", log, "--tables", "--report", page).stdout
    assert "[/b] 新酷音" in shown and "\x1b" not in shown
    html = page.read_text("utf-8")
    assert html.count("<img") == 7 and "<script" not in html and "http" not in html.replace("http-equiv", "")
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto(page.as_uri())
        assert tab.title() == "Input method evaluation" and "</script>$\\x$ [/b] 新酷音" in tab.inner_text("p")
