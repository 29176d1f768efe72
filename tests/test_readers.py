"""What every reader of users' files has in common: encodings, damage and size limits."""

import lzma
import random
from pathlib import Path

import pytest
from mutations import with_a_value_changed, with_bytes_changed, with_text_changed
from shunshou.benchmarks.clauses import read_clauses
from shunshou.benchmarks.logs import read_logs
from shunshou.dicts.textfiles import MAX_LINES, read_text
from shunshou.dicts.wordlists import read_word_list
from shunshou.engine import Engine, FileError, ShunshouError
from shunshou.frontends.settings import read_settings
from shunshou.lm.training import read_recipe
from shunshou.lm.training.corpus import clauses_of

ROUNDS = 100


def imported(path):
    with Engine() as engine:
        engine.import_phrases(path)
        return engine.phrases()


READERS = {
    "dictionary": (imported, "霖軒 ㄌㄧㄣˊ-ㄒㄩㄢ\n桌子 ㄓㄨㄛ-ㄗ˙\n"),
    "test set": (read_clauses, "霖軒\tㄌㄧㄣˊ ㄒㄩㄢ\n桌子\tㄓㄨㄛ ㄗ˙\n"),
    "prose": (read_clauses, "今天去散步，天氣很好。\n我們寫了 3 個程式。\n"),
    "word list": (lambda path: read_word_list(path, print), "霖軒,ㄌㄧㄣˊ ㄒㄩㄢ,12\n桌子 1.5e3\n"),
    "corpus": (lambda path: clauses_of(read_text(path), {"臺": "台"}), "臺北有 3 家 cafe。\n天氣很好。\n"),
    "log": (
        read_logs,
        '{"format": "shunshou log 1", "engine": "mine", "k": 2, "rho": 0.5}\n'
        '{"text": "她好", "guess": "他好", "words": ["她", "好"], "picks": [{"rank": 2, "choices": 9, "keys": 5}]}\n',
    ),
    "settings": (lambda path: read_settings(str(path)), "page_size = 5\nlayout = 'hsu'\nprofile = '詞庫'\n"),
    "recipe": (read_recipe, "bits = 8\nspellings = {'臺' = '台'}\ntexts = [{path = '文章', weight = 2}]\n"),
}
SAVINGS = {
    "Big5": lambda text: text.replace("\n", "\r\n").encode("cp950"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "joined by copy": lambda text: b"".join(line.encode("utf-8-sig") for line in text.splitlines(True)) + b"\x1a",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "input"


def read(reader, file, content):
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return READERS[reader][0](file)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("reader", READERS)
def test_files_as_people_save_them(reader, saving, file):
    text = READERS[reader][1]
    assert read(reader, file, SAVINGS[saving](text)) == read(reader, file, text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("今天天氣很好\n".encode() * 6 + b"\xff", "line 7: not text"),
        ("今天天氣很好\n".encode("cp950") * 6 + b"\xff", "line 7: not text"),
        ("今天天氣很好\n".encode("utf-16-le"), "with a BOM"),
        ("这个周末我们去看电影\n".encode("gb18030"), "line 1: not text"),
        (rb"{\rtf1\ansi \'a4\'a4}", "RTF"),
    ],
)
def test_what_is_not_text_is_named(file, data, cause):
    file.write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_text(file)


@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_file_is_read_or_refused_by_name(reader, file):
    text, chance, taken = READERS[reader][1], random.Random(ROUNDS), 0
    for _ in range(ROUNDS):
        mutants = [with_bytes_changed(text.encode(), chance), with_text_changed(text, chance)]
        for data in mutants + ([with_a_value_changed(text, chance)] if reader == "log" else []):
            try:
                read(reader, file, data)
                taken += 1
            except ShunshouError as error:
                assert str(error).startswith(str(file)) and "\n" not in str(error)
    assert taken


@pytest.mark.parametrize("reader", ["dictionary", "test set", "word list", "log"])
def test_too_many_lines_are_refused(reader, file):
    with pytest.raises(FileError, match=r"limit of .* lines"):
        read(reader, file, "x\n" * (MAX_LINES + 1))


def test_the_size_limit_is_on_what_an_archive_unpacks_to(tmp_path):
    (path := tmp_path / "text.xz").write_bytes(lzma.compress(b"x" * 2**20, preset=0))
    assert len(read_text(path, limit_mb=1)) == 2**20
    path.write_bytes(path.read_bytes() * 10_000)
    with pytest.raises(FileError, match="limit of 1 MB"):
        read_text(path, limit_mb=1)


def test_a_long_corpus_is_cut_only_at_line_ends():
    assert clauses_of("今天天氣很好啊\n" * 300_000, {}) == {"今天天氣很好啊": 300_000}


def test_a_word_list_names_a_count_that_would_spoil_the_model(file):
    file.write_text(f"桌子 {'9' * 400}\n霖軒，12\n桌子 {'9' * 400}x\n", "utf-8")
    skipped = []
    assert read_word_list(file, skipped.append) == [("霖軒", (), 12)]
    assert "input:1: the count" in skipped[0]
    assert "input:3: expected" in skipped[1]  # a careless pattern takes minutes over this one


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('texts = [{path = "C:\\Users"}]', "single quotes"),
        ('bits = 8\ntexts = [{path = "a"}, {path = "C:\\texts"}]', "'texts': entry 2: .*single quotes"),
        ("texts = 'a.txt'", "give a list"),
        ("a = " + "[" * 10_000, "not valid TOML"),
        ("a." * 100_000 + "a = 1", "too many parts"),
    ],
    ids=lambda text: text[:20],
)
def test_a_recipes_mistakes(file, text, cause):
    with pytest.raises(FileError, match=cause):
        read("recipe", file, text)


def test_a_recipes_path_may_start_at_home(file):
    assert read("recipe", file, "texts = [{path = '~/a'}]").texts[0].path == Path.home() / "a"
