"""The estimator against oracles, and training as a user does it."""

import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import kenlm
import numpy as np
import pytest
from mutations import with_bytes_changed
from shunshou.dicts.wordlists import read_word_list
from shunshou.engine import Engine, FileError, ModelError
from shunshou.lm.model import FILES, load_model
from shunshou.lm.training import Recipe, Text, WordList, read_recipe, train
from shunshou.lm.training.corpus import Corpus
from shunshou.lm.training.counts import count_ngrams
from shunshou.lm.training.fitting import fit_weights, read_clauses
from shunshou.lm.training.mixing import fit_factors
from shunshou.lm.training.numerals import spell, spell_some_numbers
from shunshou.lm.training.pruning import most_useful
from shunshou.lm.training.trainer import write_ngrams


def model_of(path, sentences, order, *, budget=10**9, reduce=True, weights=None):
    """Our estimate for lists of words, as KenLM loads it."""
    words = ["</s>", "<unk>", *sorted({word for sentence in sentences for word in sentence})]
    symbols = [0] + [words.index(word) for sentence in sentences for word in [*sentence, "</s>"]]
    corpus = Corpus(np.array(symbols, np.int32), np.array(weights or [1] * len(sentences), np.float32))
    write_ngrams(path, corpus, words, np.full(len(words), 1 / len(words)), order, budget, reduce)
    return kenlm.Model(str(path)), words


def probability(model, word, *history):
    state = kenlm.State()
    model.NullContextWrite(state)
    for earlier in history:
        state, before = kenlm.State(), state
        model.BaseScore(before, earlier, state)
    return 10 ** model.BaseScore(state, word, kenlm.State())


def zipf_sentences(seed, count=600):
    rng, words = random.Random(seed), [f"w{rank}" for rank in range(300)]
    return [
        rng.choices(words, [1 / (rank + 1) ** 1.2 for rank in range(300)], k=rng.randint(1, 9)) for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("order", "budget", "reduce"), [(2, 10**9, True), (3, 900, True), (4, 1500, True), (3, 900, False)]
)
def test_probabilities_sum_to_one_after_any_history(tmp_path, order, budget, reduce):
    sentences, rng = zipf_sentences(order), random.Random(0)
    weights = [rng.choice([0.3, 1, 9]) for _ in sentences]
    model, words = model_of(tmp_path / "lm", sentences, order, budget=budget, reduce=reduce, weights=weights)
    for sentence in sentences[:12]:
        history = ["<s>", *sentence][: rng.randint(0, 4)]
        assert sum(probability(model, word, *history) for word in words) == pytest.approx(1, abs=1e-3)


def test_with_nothing_pruned_it_is_modified_kneser_ney(tmp_path):
    """Against the textbook's formulas, written out."""
    sentences = zipf_sentences(7)
    model, words = model_of(tmp_path / "lm", sentences, 3)
    padded = [("<s>", *sentence, "</s>") for sentence in sentences]
    raw = Counter(s[at : at + n] for s in padded for n in (1, 2, 3) for at in range(len(s) - n + 1))
    extensions = Counter(gram[1:] for gram in raw if len(gram) > 1)
    following = defaultdict(dict)
    for gram in raw.keys() - {("<s>",)}:
        following[gram[:-1]][gram[-1]] = extensions[gram] or raw[gram]

    def expected(word, history):
        shorter = expected(word, history[1:]) if history else 1 / len(words)
        n = Counter(count for h, counts in following.items() if len(h) == len(history) for count in counts.values())
        discount = [0] + [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
        counts = following[history]
        count, left = counts.get(word, 0), sum(discount[min(3, count)] for count in counts.values())
        return (count - discount[min(3, count)] + left * shorter) / sum(counts.values())

    for sentence in padded[:15]:
        for word in (sentence[2], "w5"):
            assert probability(model, word, *sentence[:2]) == pytest.approx(expected(word, sentence[:2]), rel=1e-3)


def test_a_repeated_phrase_does_not_make_its_end_likely_elsewhere(tmp_path):
    """British Rail Enquiries: 台灣 鐵路 管理局 a thousand times, and 鐵路 with other words now and then."""
    others = [[kind, "鐵路", rest] for kind in ("高速", "森林", "地下", "觀光", "海線") for rest in ("工程", "沿線")]
    sentences = [["台灣", "鐵路", "管理局"]] * 1000 + others
    plain, _ = model_of(tmp_path / "plain", sentences, 3, reduce=False)
    reduced, _ = model_of(tmp_path / "reduced", sentences, 3)
    assert probability(plain, "管理局", "鐵路") > 0.95
    assert probability(reduced, "管理局", "鐵路") < probability(reduced, "工程", "鐵路")
    assert probability(reduced, "管理局", "台灣", "鐵路") > 0.99


WORDS = "word,reading,count\n鉍桉,ㄅㄧˋ ㄢ,5\n\n必,ㄅㄧˋ,90\n安,ㄢ,90\n好,ㄏㄠˇ,90\n很,ㄏㄣˇ,90\n壞掉,ㄏㄨㄞˋ,1\n"
TEXT = "鉍桉很好。\n很好，鉍桉好。\n"


def train_small(folder, *, encoding="utf-8", newline="\n"):
    (folder / "texts").mkdir(parents=True)
    (folder / "texts/a.txt").write_text(TEXT, encoding, newline=newline)
    (folder / "texts/photo.png").write_bytes(b"\x89PNG\0\xff\xfe\x80")
    (folder / "words.csv").write_text(WORDS, encoding, newline=newline)
    recipe = Recipe([Text(folder / "texts")], [WordList(folder / "words.csv", weight=1)], False, classes=16)
    skipped = []
    train(recipe, folder / "model", skip=skipped.append)
    return folder / "model", skipped


def test_a_trained_model_loads_and_what_was_skipped_is_named(tmp_path):
    folder, skipped = train_small(tmp_path)
    assert Engine(model=folder).convert("ㄅㄧˋ ㄢ ㄏㄣˇ ㄏㄠˇ") == "鉍桉很好"
    places = [os.path.basename(line.split(": ")[0]) for line in skipped]
    assert places == ["photo.png, line 1", "words.csv:1", "words.csv:8"]


def test_a_damaged_model_file_is_named(tmp_path):
    folder, chance = train_small(tmp_path)[0], random.Random(0)
    for path in [folder / name for name in FILES] * 20:
        sound = path.read_bytes()
        if (damaged := chance.choice([with_bytes_changed(sound, chance), sound[:-1], b""])) != sound:
            path.write_bytes(damaged)
            with pytest.raises(ModelError, match=path.name):
                Engine(model=folder)
            path.write_bytes(sound)


def test_training_needs_no_outside_program(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", "")
    folder, _ = train_small(tmp_path)
    assert (folder / "characters.lm").read_text("utf-8").startswith("\\data\\")
    assert Engine(model=folder).convert("ㄅㄧˋ ㄢ") == "鉍桉"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp950", "\r")])
def test_files_as_people_save_them_give_the_same_model(tmp_path, encoding, newline):
    clean, _ = train_small(tmp_path / "clean")
    saved, _ = train_small(tmp_path / "saved", encoding=encoding, newline=newline)
    assert (saved / "model.txt").read_text() == (clean / "model.txt").read_text()  # the checksums


@pytest.mark.parametrize("count", ["\t12,500", ',"12,500"', ";12\xa0500", " 1.25E+04", ",12500.0", " 12500 nz"])
@pytest.mark.parametrize("reading", ["", " ㄅㄧˋ ㄢ"])
def test_counts_as_spreadsheets_and_segmenters_write_them(tmp_path, reading, count):
    (tmp_path / "words").write_text(f"鉍桉{reading}{count}\n必,12,500\n", "utf-8")
    skipped = []
    assert read_word_list(tmp_path / "words", skipped.append) == [("鉍桉", tuple(reading.split()), 12500)]
    assert len(skipped) == 1 and "words:2: " in skipped[0]  # one count, or two columns?


def test_paths_may_be_strings_and_an_overlong_word_is_named(tmp_path):
    (tmp_path / "text").write_text(TEXT, "utf-8")
    (tmp_path / "words").write_text(WORDS + "很好" * 6, "utf-8")
    recipe, skipped = Recipe([Text(f"{tmp_path}/text", 1e-50)], [WordList(f"{tmp_path}/words")], False, classes=16), []
    train(recipe, tmp_path / "model", skip=skipped.append)
    assert "很好" * 6 + " is longer" in skipped[-1]


def test_the_lab_measures_a_trained_model(tmp_path):
    folder, _ = train_small(tmp_path)
    (tmp_path / "test.tsv").write_text("鉍桉很好\tㄅㄧˋ ㄢ ㄏㄣˇ ㄏㄠˇ\n", "utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "shunshou.frontends", *map(str, arguments), tmp_path / "test.tsv", "--json"]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    engines = json.loads(run("--model", folder, "eval", "--engine", "shunshou").stdout)["engines"]
    assert engines[f"shunshou={folder}"]["error_percent"] == 0 < engines["shunshou"]["error_percent"]
    done = run("simulate", "--model", folder, "-k", 6, "--rho", 100, "--no-adaptation", "--save", tmp_path / "logs")
    assert json.loads(done.stdout)["unadapted_car"] == 1
    assert [log.suffix for log in (tmp_path / "logs").iterdir()] == [".jsonl"] * 2
    refused = run("--model", folder, "bench")
    assert refused.returncode and "--model has no effect" in refused.stderr


def test_a_failed_training_keeps_the_old_model(tmp_path):
    folder, _ = train_small(tmp_path)
    (tmp_path / "english.txt").write_text("No Chinese here.")
    with pytest.raises(FileError, match="no Chinese"):
        train(Recipe([Text(tmp_path / "english.txt")]), folder)
    with pytest.raises(FileError, match="no word has a reading"):
        train(Recipe([Text(tmp_path / "texts")], shipped_lexicon=False), folder)
    assert Engine(model=folder).convert("ㄅㄧˋ ㄢ") == "鉍桉"


def train_on(folder, text, words, **settings):
    """A model of a text and of rows of "word reading count", with no other source."""
    (folder / "text").write_text(text, "utf-8")
    (folder / "words").write_text(words.replace("; ", "\n"), "utf-8")
    lists = [WordList(folder / "words", weight=1), *settings.pop("lists", [])]
    train(Recipe([Text(folder / "text")], lists, shipped_lexicon=False, **{"classes": 16} | settings), folder / "model")
    return folder / "model"


def test_a_model_folder_of_format_2_still_loads():
    with Engine(model=Path(__file__).parent / "data/model-2") as engine:
        assert engine.convert("ㄅㄧˋ ㄢ ㄏㄣˇ ㄏㄠˇ") == "鉍桉很好"
        assert engine.convert("ㄏㄠˇ ㄏㄣˇ") == "好狠"


def test_a_recipe_may_ask_for_word_ngrams(tmp_path):
    folder = train_on(tmp_path, TEXT, "鉍桉 ㄅㄧˋ ㄢ; 必 ㄅㄧˋ; 安 ㄢ; 很 ㄏㄣˇ; 好 ㄏㄠˇ", word_ngrams=100)
    assert Engine(model=folder).convert("ㄅㄧˋ ㄢ ㄏㄣˇ ㄏㄠˇ") == "鉍桉很好"
    (folder / "words.lm").write_text("damage")
    with pytest.raises(ModelError, match=r"words\.lm"):
        Engine(model=folder)


def test_the_network_looks_further_back_than_the_ngrams(tmp_path):
    rng, between = random.Random(0), "一二三四五"
    pairs = [("吃", "雞"), ("開", "機")] * 150
    text = "\n".join(verb + "".join(rng.choices(between, k=4)) + noun for verb, noun in pairs)
    words = "吃 ㄔ; 開 ㄎㄞ; 雞 ㄐㄧ; 機 ㄐㄧ; 一 ㄧ; 二 ㄦˋ; 三 ㄙㄢ; 四 ㄙˋ; 五 ㄨˇ"
    engine = Engine(model=train_on(tmp_path, text, words, character_order=2, network_width=16, network_passes=100))
    for verb, wanted in [("ㄔ", "雞"), ("ㄎㄞ", "機")]:
        for middle in ["ㄦˋ ㄙㄢ ㄙˋ ㄨˇ", "ㄨˇ ㄨˇ ㄦˋ ㄙㄢ"]:
            assert engine.convert(f"{verb} {middle} ㄐㄧ")[-1] == wanted


def test_names_are_put_together_from_surnames_and_given_names(tmp_path):
    (tmp_path / "surnames").write_text("曾 3\n蔡 5\n", "utf-8")
    (tmp_path / "given").write_text("欣怡\n品妤\n", "utf-8")
    words = "曾 ㄘㄥˊ 90; 增 ㄗㄥ 90; 蔡 ㄘㄞˋ 1; 菜 ㄘㄞˋ 90; 心 ㄒㄧㄣ 90; 於 ㄩˊ 90; "
    words += "欣 ㄒㄧㄣ 1; 妤 ㄩˊ 1; 怡 ㄧˊ 1; 品 ㄆㄧㄣˇ 9"
    names = {"surnames": [WordList(tmp_path / "surnames")], "given_names": [WordList(tmp_path / "given")]}
    folder = train_on(tmp_path, "菜\n心\n於\n增\n", words, **names)
    texts = [
        [s.text for s in Engine(model=folder).rank(f"{surname} ㄒㄧㄣ ㄩˊ", limit=3)] for surname in ("ㄘㄞˋ", "ㄗㄥ")
    ]
    assert "蔡欣妤" in texts[0] and "曾欣妤" in texts[1]
    lexicon = load_model(folder).lexicon
    assert lexicon.name_score("蔡欣妤") > -2 and lexicon.name_score("菜欣妤") == -np.inf


def test_a_list_of_variants_gives_no_standard_reading(tmp_path):
    (tmp_path / "spoken").write_text("阿嬤 ㄚ ㄇㄚˇ\n", "utf-8")
    folder = train_on(tmp_path, "阿嬤\n", "阿嬤 ㄚ ㄇㄚ", lists=[WordList(tmp_path / "spoken", standard=0)])
    first, *others = load_model(folder).lexicon.readings("阿嬤")
    assert first.standard and others and not any(word.standard for word in others)
    assert Engine(model=folder).read("阿嬤") == "ㄚ ㄇㄚ"


def test_fitting_follows_the_even_lines_of_the_tuning_clauses(tmp_path):
    """The list makes 機 commoner, the text has 吃雞, and the tuning clauses say which to believe."""
    model = load_model(train_on(tmp_path, "吃雞\n機\n機吃\n機機\n", "吃 ㄔ 1; 雞 ㄐㄧ 1; 機 ㄐㄧ 50"))
    fitted = {}
    for even, odd in ["雞機", "機雞"]:
        (tmp_path / "tuning").write_text(f"吃{odd}\tㄔ ㄐㄧ\n吃{even}\tㄔ ㄐㄧ\n" * 30, "utf-8")
        fitted[even] = fit_weights(model, read_clauses(tmp_path / "tuning", 1))
    assert fitted["雞"].frequency < model.weights.frequency < fitted["機"].frequency


@pytest.mark.parametrize("line", ["吃雞\tㄔ", "吃雞", "吃雞\tchi ji"])
def test_a_bad_tuning_line_is_named(tmp_path, line):
    (tmp_path / "tuning").write_text(f"\n{line}\n", "utf-8")
    with pytest.raises(FileError, match="tuning:2"):
        read_clauses(tmp_path / "tuning", 1)


def test_an_empty_tuning_file_is_named(tmp_path):
    (tmp_path / "tuning").write_text("\n")
    with pytest.raises(FileError, match="tuning: no clause"):
        read_clauses(tmp_path / "tuning", 1)


def corpus_of_numbers(*clauses):
    return Corpus(np.array([0, *(n for clause in clauses for n in [*clause, 0])]), np.ones(len(clauses), np.float32))


def test_the_text_that_is_like_the_tuning_clauses_gains_weight():
    corpus = corpus_of_numbers(*[[1, 2]] * 50, *[[1, 3]] * 50)
    factors = fit_factors(corpus, np.repeat([0, 1], 50), corpus_of_numbers(*[[1, 3]] * 99), np.full(4, 0.25))
    assert factors[0] < 0.8 and factors[1] > 1.2


def test_pruning_keeps_the_pair_that_decides_between_homophones():
    levels = count_ngrams(corpus_of_numbers(*[[1, 2]] * 20, *[[3, 4]] * 15, *[[5]] * 15), 6, 2)
    pairs = list(zip(levels[1].prefix.tolist(), levels[1].word.tolist(), strict=True))
    kept = most_useful(levels, np.full(6, 1 / 6), 3, sounds=np.array([0, 1, 2, 3, 4, 4]))[1]
    assert kept[pairs.index((3, 4))] and not kept[pairs.index((1, 2))]


def test_some_numbers_are_spelt_out():
    assert " ".join(map(spell, (7, 10, 25, 110, 205, 2030))) == "七 十 二十五 一百一十 兩百零五 兩千零三十"
    lanes = [spell_some_numbers(f"路{n}巷") for n in range(11, 99)]
    assert 10 < sum("十" in lane for lane in lanes) < 40
    assert all(spell_some_numbers(f"3.{n}倍") == f"3.{n}倍" for n in range(99))


@pytest.mark.parametrize(
    ("recipe", "named"),
    [
        ("ordr = 3", "ordr"),
        ("word_order = 9", "word_order.*2 to 6"),
        ("lists = [{path = ''}]", "path"),
        ("texts = [{weight = 1}]", "path"),
        ("\nx = ", "line 2"),
    ],
)
def test_a_bad_recipe_names_the_cause(tmp_path, recipe, named):
    (tmp_path / "recipe.toml").write_text(recipe + "\n")
    with pytest.raises(FileError, match=f"recipe.toml.*{named}"):
        read_recipe(tmp_path / "recipe.toml")
