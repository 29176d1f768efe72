"""Import and export. libchewing 0.5.1 and 0.9.1 and librime 1.8.5 wrote the samples in data/profiles."""

import json
import random
import stat
import struct
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from mutations import with_a_value_changed, with_bytes_changed, with_text_changed
from shunshou.benchmarks.drivers.chewing import Chewing
from shunshou.dicts.codes import code_of, reading_of
from shunshou.engine import Engine, FileError, OptionError
from shunshou.profiles.entry import ANYWHERE, BLOCKED, EPOCH, IMPORTED, LEARNED, Evidence, UserEntry
from typist import correct

SAMPLES = Path(__file__).parent / "data/profiles"
CHEWING_CLI = Path.home() / ".cache/zhuyin-peers/chewing/usr/bin/chewing-cli"
NAME, NAME_READING = "霖軒", "ㄌㄧㄣˊ ㄒㄩㄢ"
FARM, FARM_READING = "綠芽莊", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ"
BOTH = {(NAME, NAME_READING): IMPORTED, (FARM, FARM_READING): IMPORTED}
WRITTEN = ["chewing-0.5.sqlite3", "chewing-0.9.sqlite3", "chewing.dat", "rime-export.txt", "terra_pinyin.userdb.txt"]
LISTS = {
    "McBopomofo": "# 自訂詞\n霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ\n綠芽莊\tㄌㄩˋ-一ㄚˊ-ㄓㄨㄤˉ\n",
    "vChewing": "# 𝙵𝙾𝚁𝙼𝙰𝚃\n霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ -2.5 #𝙽𝚎𝚠\n綠芽莊 ㄌㄩˋ-ㄧㄚˊ-ㄓㄨㄤ\n",
    "Microsoft New Phonetic": "霖軒  ㄌㄧㄣˊ ㄒㄩㄢ　\n綠芽莊 ㄌㄩ　ˋ 　ㄧㄚˊ ㄓㄨㄤˉ  \n",
    "libchewing text": "霖軒 7 ㄌㄧㄣˊ ㄒㄩㄢ # 同事\n\n綠芽莊 1 ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ\n",
    "libchewing text, CSV": '# dc:title,詞庫\n霖軒,7,ㄌㄧㄣˊ　ㄒㄩㄢ\n"綠芽莊","1","ㄌㄩˋ,ㄧㄚˊ,ㄓㄨㄤ"\n',
    "libchewing text, spreadsheet": "霖軒,7.0,ㄌㄧㄣˊ　ㄒㄩㄢ\n綠芽莊,1.0,ㄌㄩˋ　ㄧㄚˊ　ㄓㄨㄤ\n",
    "chewing-editor": '{"userphrase": [{"phrase": "霖軒", "bopomofo": "ㄌㄧㄣˊ ㄒㄩㄢ"},\n'
    '{"bopomofo": "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ", "phrase": "綠芽莊"}]}',
    "Rime table": "霖軒\txup6vm0\t1\n綠芽莊\tlv ya zhuang\n",
    "Rime snapshot": "lin xuan \t霖軒\tc=2 d=1 t=1\nlv4 ya2 zhuang1\t綠芽莊\n",
    "Rime dictionary": "---\nname: mine\ncolumns:\n  - text\n  - weight\n  - code\n...\n"
    "霖軒\t900\tlin2 xuan1\n綠芽莊\n",
    "hime": "霖軒 ㄌㄧㄣ2 ㄒㄩㄢ 0\n綠芽莊 ㄌㄩ4 ㄧㄚ2 ㄓㄨㄤ 12\n",
    "KeyKey": "MJSR version 1.0.0\n霖軒\tㄌㄧㄣˊ,ㄒㄩㄢ\t-1.0\t0.0\n綠芽莊\tㄌㄩˋ,ㄧㄚˊ,ㄓㄨㄤ\t-1.0\t0.0\n"
    "<database>\n0a1b\n</database>\n",
    "Gboard": "# Gboard Dictionary version:1\nㄌㄧㄣˊㄒㄩㄢ\t霖軒\tzh-TW\nㄌㄧㄓ\t綠芽莊\tzh-TW\n",
    "list": "霖軒;ㄌㄧㄣˊ ㄒㄩㄢ\n;\n綠芽莊;ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ;\n",
    "table": '常用詞\n編號,詞彙,備註,注音\n1,霖軒,同事,ㄌㄧㄣˊ ㄒㄩㄢ\n,,,\n2,綠芽莊,"農場,\n宜蘭",\n',
    "word list": "霖軒\n\n綠芽莊\t12\n",
    "vCard": "BEGIN:VCARD\nFN:霖軒\nEND:VCARD\nBEGIN:VCARD\nFN:綠芽莊\nEND:VCARD\n",
}


def load(engine, path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return engine.import_phrases(path)


def dump(engine, path, format="shunshou"):
    engine.export_phrases(path, format)
    return path


def rows(engine):
    return {(entry.text, " ".join(reading_of(entry.code))): entry.state for entry in engine.profile.entries()}


def everything(engine):
    profile = engine.profile
    return profile.entries(), {topic: dict(counts.all()) for topic, counts in profile.counts.items()}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "words.txt"


@pytest.fixture
def used():
    engine = Engine()
    correct(engine, NAME_READING, NAME)
    correct(engine, f"ㄨㄛˇ ㄓㄠˇ {NAME_READING} ㄔ ㄈㄢˋ", f"我找{NAME}吃飯")
    engine.add_phrase(FARM, FARM_READING)
    engine.add_phrase('a "b"\\ c', "ㄟ")
    engine.forget("垃圾")
    with engine.profile.changing():
        engine.profile.sentences.set(f"我找{NAME}吃飯。", 2)
    return engine


@pytest.mark.parametrize("name", WRITTEN)
def test_files_that_other_engines_wrote(engine, name):
    before = sorted(SAMPLES.iterdir())
    result = load(engine, SAMPLES / name)
    assert not result.skipped + result.repaired
    assert set(rows(engine).values()) <= {IMPORTED, LEARNED}
    assert {("為什麼", "ㄨㄟˋ ㄕㄣˊ ㄇㄜ˙"), ("為什麼", "ㄨㄟˋ ㄕㄣˊ ㄇㄛ˙"), ("策略", "ㄘㄜˋ ㄌㄩㄝˋ")} < rows(
        engine
    ).keys()
    assert [engine.convert(NAME_READING), engine.convert(FARM_READING)] == [NAME, FARM]
    once = everything(engine)
    load(engine, SAMPLES / name)
    assert everything(engine) == once
    assert sorted(SAMPLES.iterdir()) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize("format", LISTS)
def test_each_text_format_is_told_by_itself(engine, file, format, encoding):
    text = LISTS[format].replace("\n", "\r\n").replace("ˉ", "" if encoding == "cp950" else "ˉ")
    result = load(engine, file, text.encode(encoding, "ignore"))
    assert result.format == format.partition(",")[0] or (format, encoding) == ("vChewing", "cp950")
    assert not result.skipped + result.repaired
    assert rows(engine) == BOTH


def test_odd_rows_are_taken_and_bad_ones_named(engine, file):
    good = [
        "iPhone 15 ㄞˋ-ㄈㄥˋ",
        "第 一 ㄉㄧˋ-一",
        "麼 ˙ㄇㄛ",
        "一 一",
        "註 ㄓㄨˋ # 又讀 ㄓㄨ-ㄓㄨ",
        "卡拉OK ㄎㄚˇ-ㄌㄚ-ㄡ-ㄎㄟ",
    ]
    bad = ["， _punctuation_,", "壞字 ㄅㄩ-ㄗˋ", "\x1b[2J ㄅㄚ", "長" * 33 + " ㄔㄤˊ" * 33, "測試 ㄘㄜˋ-shi4"]
    result = load(engine, file, "\n".join(["我的詞庫", *bad, *good]))
    assert [remark.partition(":")[0] for remark in result.skipped] == [f"line {n}" for n in range(1, 7)]
    assert {("麼", "ㄇㄛ˙"), ("一", "ㄧ"), ("註", "ㄓㄨˋ"), ("卡拉OK", "ㄎㄚˇ ㄌㄚ ㄡ ㄎㄟ")} <= rows(engine).keys()
    assert engine.shortcuts() == [("ㄉㄧˋ ㄧ", "第 一"), ("ㄞˋ ㄈㄥˋ", "iPhone 15")]


@pytest.mark.parametrize("between", ["　", "，", "：", "|", "", ",7,", "\t1,200\t"])
@pytest.mark.parametrize("joiner", ["-", " ", "　"])
def test_whatever_stands_between_a_phrase_and_its_reading(engine, file, between, joiner):
    text = f"{FARM} ㄌㄩˋ-ㄧㄚˊ-ㄓㄨㄤ\n" * 2 + NAME + between + NAME_READING.replace(" ", joiner)
    result = load(engine, file, text)
    assert not result.skipped + result.repaired
    assert rows(engine) == BOTH


def test_another_column_never_joins_the_phrase_in_silence(engine, file):
    lines = ["1,霖軒,ㄌㄧㄣˊ-ㄒㄩㄢ", "霖軒,同事,ㄌㄧㄣˊ-ㄒㄩㄢ", "1 霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ", "綠芽莊，ㄌㄩˋ ㄧㄚˊ"]
    lines += ["您好： ㄋㄧㄣˊ-ㄏㄠˇ", '"a,b",ㄟ-ㄅㄧ', "c,d ㄒㄧ-ㄉㄧ", "， ㄉㄡˋ", 'say "hi" ㄏㄞˋ']
    result = load(engine, file, "\n".join(lines))
    assert [remark[:6] for remark in result.skipped] == ["line 1", "line 2"]
    assert [remark[:6] for remark in result.repaired] == ["line 3", "line 4", "line 5"]
    assert {"a,b", "c,d", "，", "您好：", 'say "hi"'} < {text for _, text in engine.shortcuts()}
    assert not rows(engine)
    result = load(engine, file, "詞\t編碼\n桌子\tzhuo1 zi5\t1,200\n")
    assert (result.counts, [remark[:6] for remark in result.skipped]) == ({"imported": 1}, ["line 1"])


def test_what_would_take_quadratic_time_is_refused(engine, file):
    mark = '{{"topic": "forgotten", "name": "{}:2:0", "value": 1}}\n'
    for text in (
        "".join(f"{chr(0x4E00 + number)} ㄚˋ\n" for number in range(10_001)),
        '{"shunshou": 1}\n' + "".join(map(mark.format, range(101))),
    ):
        with pytest.raises(FileError, match="more than"):
            load(engine, file, text)
    assert not rows(engine)


def test_libchewings_misaligned_and_malformed_rows_are_named(engine, file):
    result = load(engine, file, "霖軒 1 ㄌㄧㄣˊ ㄒㄩㄢ\n綠芽莊 1 ㄌㄩˋ ㄧㄚˊ\nㄅ 1 ㄅ\n")
    assert [remark[:6] for remark in result.skipped] == ["line 2", "line 3"]
    result = load(engine, file, '{"userphrase": [{"phrase": 1}, [], {"phrase": "莊", "bopomofo": "ㄓㄨㄤ"}]}')
    assert [remark[:7] for remark in result.skipped] == ["entry 1", "entry 2"]


def test_rimes_codes(engine, file):
    table = "# no comment\n#一\tyi1\n花兒\thua1 r5\n欸\teh4\n略過\tlüe guo\nme@example.org\tyou2 xiang1\n"
    assert not load(engine, file, table).skipped
    assert {("花兒", "ㄏㄨㄚ ㄦ˙"), ("欸", "ㄝˋ"), ("略過", "ㄌㄩㄝˋ ㄍㄨㄛˋ")} <= rows(engine).keys()
    assert engine.shortcuts() == [("ㄧ", "#一"), ("ㄧㄡˊ ㄒㄧㄤ", "me@example.org")]


def test_exclusions_demotions_and_deletions(engine, file, tmp_path):
    first = engine.convert("ㄕˋ ㄕˊ")
    assert load(engine, file, f"# 𝙵\n{first} ㄕˋ-ㄕˊ -114.514\n").counts == {"demoted": 1}
    assert engine.convert("ㄕˋ ㄕˊ") != first
    load(engine, tmp_path / "exclude-phrases.txt", "台灣 ㄊㄞˊ-ㄨㄢ\n")
    assert rows(engine)["台灣", "ㄊㄞˊ ㄨㄢ"] == BLOCKED
    assert "blocked" in load(engine, file, "台灣 ㄊㄞˊ-ㄨㄢ\n").skipped[0]
    load(engine, SAMPLES / "terra_pinyin.userdb.txt")
    assert load(engine, file, "# Rime user dictionary\nlin2 xuan1 \t霖軒\tc=-1 d=0 t=5\n").counts == {"deleted": 1}
    assert not engine.profile.named(NAME)
    load(engine, tmp_path / "chewing-deleted.dat", (SAMPLES / "chewing.dat").read_bytes())
    assert rows(engine)["策略", "ㄘㄜˋ ㄌㄩㄝˋ"] == BLOCKED


@pytest.mark.parametrize(
    "content",
    [
        "今天天氣很好。\n",
        '{"a": 1}',
        '{"a": ' + "[" * 100_000,
        '{"shunshou": 3}',
        b"\0\1\2\xff",
        b"SQLite format 3\0...",
    ],
    ids=lambda content: ascii(content[:12]),
)
def test_other_files_are_refused(engine, file, content):
    with pytest.raises(FileError, match=r"words\.txt"):
        load(engine, file, content)
    assert not rows(engine)


def test_our_export_is_lossless_private_and_does_not_double(used, file, tmp_path):
    file.touch(0o644)
    dump(used, file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 or sys.platform == "win32"
    original = everything(used)
    for engine in (Engine(tmp_path / "other"), Engine(tmp_path / "other"), used):
        assert not load(engine, file).skipped
        assert everything(engine) == original


def test_an_export_of_the_first_release_imports_whole(engine):
    result = load(engine, SAMPLES / "export-1.jsonl")
    assert not result.skipped
    assert [engine.convert(NAME_READING), engine.convert(FARM_READING)] == [NAME, FARM]
    assert engine.shortcuts() == [("ㄒㄧㄣˋ ㄒㄧㄤ", "me@example.com")]
    assert rows(engine)["垃圾", "ㄌㄜˋ ㄙㄜˋ"] == BLOCKED
    assert engine.sentences() == {"明天下午到農場開會。": 1}


def test_a_damaged_export_names_what_is_missing(used, engine, file):
    lines = dump(used, file).read_text("utf-8").splitlines()
    lines[2] = '{"text": "錯", "reading": "ㄘㄨㄛˋ", "state": "learned", "evidence": [["", "", NaN, 1, 1]]}'
    lines[3] = '{"topic": "profile", "name": "clock", "value": "late"}'
    skipped = load(engine, file, "\n".join(lines[:-1])).skipped
    assert [remark.partition(":")[0] for remark in skipped] == ["line 3", "line 4", "the end"]


def test_two_machines_merge_and_entries_keep_their_age(tmp_path):
    def machine(text, clock, uses):
        engine, key = Engine(), code_of(("ㄇㄚ",))
        with engine.profile.changing():
            engine.profile.totals.set("clock", clock)
            engine.profile.put(UserEntry(key, text, LEARNED, {ANYWHERE: Evidence(1.0, 1.0, clock - EPOCH)}))
            engine.profile.put(UserEntry(key, "媽", LEARNED, {ANYWHERE: Evidence(0.0, uses, clock - EPOCH)}))
        return engine

    old, new = machine("嬤", 1000 * EPOCH, 3.0), machine("螞", 2 * EPOCH, 4.0)
    files = dump(old, tmp_path / "old"), dump(new, tmp_path / "new")
    for engine in (old, new):
        for file in files * 2:
            load(engine, file)
        found = {m.text: m.evidence[ANYWHERE] for m in engine.profile.entries()}
        assert {text: (uses, engine.profile.clock - clock) for text, (_, uses, clock) in found.items()} == {
            "嬤": (1.0, EPOCH),
            "螞": (1.0, EPOCH),
            "媽": (4.0, EPOCH),
        }


def test_an_older_export_does_not_undo_a_contradiction(used, file):
    dump(used, file)
    entry = used.profile.named(NAME)[0]
    weaker = entry._replace(
        evidence={c: Evidence(found.weight / 2, found.uses / 2, found.clock) for c, found in entry.evidence.items()}
    )
    with used.profile.changing():
        used.profile.put(weaker)
        used.profile.totals.set("clock", used.profile.clock + 50)
    load(used, file)
    assert used.profile.named(NAME) == [weaker]


def test_a_merge_does_not_bring_back_what_was_forgotten(used, file, tmp_path):
    dump(used, file)
    used.forget(NAME)
    used.unblock("垃圾")
    after = everything(used)
    assert any("forgotten" in remark for remark in load(used, file).skipped)
    assert load(used, tmp_path / "list", LISTS["McBopomofo"]).skipped == [f"line 2: it was forgotten: '{NAME}'"]
    assert everything(used) == after
    assert not set(NAME) & set(dump(used, file).read_text("utf-8"))


def test_forgetting_travels_with_an_export_but_spares_saved_phrases(used, engine, file):
    load(engine, dump(used, file))
    used.forget(NAME)
    used.forget(FARM)
    assert FARM in load(engine, dump(used, file)).skipped[0]
    assert NAME not in repr(everything(engine))
    assert engine.convert(FARM_READING) == FARM


def test_exports_for_other_engines(used, file):
    lines = dump(used, file, "mcbopomofo").read_text("utf-8").splitlines()
    assert {"霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ", "綠芽莊 ㄌㄩˋ-ㄧㄚˊ-ㄓㄨㄤ", 'a "b"\\ c ㄟ'} <= set(lines)
    assert not [line for line in lines if line.startswith(("垃圾", "吃飯", "我"))]
    assert {line[:2] for line in dump(used, file, "mcbopomofo-exclude").read_text("utf-8").splitlines()} == {"垃圾"}
    for format, name in (("libchewing", "libchewing text"), ("chewing-editor", "chewing-editor")):
        assert used.export_phrases(file, format).skipped == ['a "b"\\ c']
        assert load(other := Engine(), file).format == name
        assert BOTH.keys() <= rows(other).keys()
    with pytest.raises(OptionError):
        dump(used, file, "rime")


@pytest.mark.linux_program
def test_an_export_has_the_same_effect_in_libchewing(engine, file, tmp_path):
    """benchmarks/data/install-peers.sh installs it."""
    wanted = {"ㄍㄨㄥ ㄕˋ": "宮室", "ㄕ ㄧˋ": "詩意", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ": FARM}
    for reading, text in wanted.items():
        engine.add_phrase(text, reading)
    load(engine, file, "大佳 ㄉㄚˋ-ㄐㄧㄚ")
    command = [CHEWING_CLI, "init-database", dump(engine, file, "libchewing"), tmp_path / "chewing.dat"]
    subprocess.run(command, check=True, capture_output=True)
    with closing(Chewing(tmp_path)) as chewing:
        for reading, text in (wanted | {"ㄉㄚˋ ㄐㄧㄚ": "大家", "ㄌㄠˇ ㄕ ㄧˋ ㄐㄧㄢˋ": "老師意見"}).items():
            assert chewing.type(reading.split()) == text
            chewing.reset()


@pytest.mark.linux_program
def test_libchewing_takes_the_rows_for_chewing_editor(used, file, tmp_path):
    with closing(Chewing(tmp_path)) as chewing:
        for row in json.loads(dump(used, file, "chewing-editor").read_text("utf-8"))["userphrase"]:
            # The call that chewing-editor makes for each row.
            assert chewing.lib.chewing_userphrase_add(chewing.context, row["phrase"].encode(), row["bopomofo"].encode())
        assert chewing.type(NAME_READING.split()) == NAME


def test_the_profile_itself_is_neither_source_nor_target(tmp_path):
    with Engine(path := tmp_path / "me") as engine:
        engine.add_phrase(FARM)
        for action in (dump, load):
            with pytest.raises(FileError, match="the profile itself"):
                action(engine, path)


def test_a_trie_that_loops_is_refused(engine, file):
    index = struct.pack(">IHH", 1, 2, 0) + struct.pack(">IHH", 1, 2, 10268) * 2
    body = b"\x0c\x04CHEW\x02\x01\x00\x30\x00\x04" + bytes([len(index)]) + index + b"\x30\x00"
    with pytest.raises(FileError, match="damaged"):
        load(engine, file, b"\x30" + bytes([len(body)]) + body)


def test_mutated_files_import_or_are_refused(used, file, rounds=15):
    chance = random.Random(rounds)
    samples = [(SAMPLES / name).read_bytes() for name in [*WRITTEN, *["chewing.dat"] * 20]]
    samples += [text.encode() for text in LISTS.values()] + [dump(used, file).read_bytes()] * 3
    refused = 0
    mutants = [with_bytes_changed(data, chance) for data in samples * rounds]
    mutants += [with_text_changed(text, chance) for text in [*LISTS.values()] * rounds]
    for data in mutants:
        engine = Engine()
        try:
            load(engine, file, data)
        except FileError:
            refused += 1
            assert not rows(engine)
        assert engine.convert(NAME_READING)
    assert 0 < refused < len(mutants)


def test_no_value_in_an_export_spoils_the_profile(used, file, tmp_path, rounds=40):
    chance, text = random.Random(rounds), dump(used, file).read_text("utf-8")
    for number in range(rounds):
        with Engine(path := tmp_path / str(number)) as engine, suppress(FileError):
            load(engine, file, with_a_value_changed(text, chance))
        with Engine(path) as engine:
            correct(engine, "ㄕˋ ㄕˊ", "適時")
            assert engine.convert(NAME_READING)
            engine.complete("我找")
            assert load(Engine(), dump(engine, file)).counts
            assert engine.warning is None


def test_a_preview_reports_what_the_import_then_does(used, file, tmp_path):
    with Engine(path := tmp_path / "me") as engine:
        engine.add_phrase(NAME, NAME_READING)
        for content in ("芷昀\n霖軒\nOK\n", dump(used, file).read_text("utf-8")):
            file.write_text(content, "utf-8")
            before = everything(engine), path.read_bytes()
            preview = engine.import_phrases(file, preview=True)
            assert (everything(engine), path.read_bytes()) == before
            assert preview.changes.added
            assert engine.import_phrases(file) == preview
            assert engine.import_phrases(file, preview=True).changes == (0, 0, [])
