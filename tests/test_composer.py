"""The search, on a model so small that each score can be worked out by hand.

A sentence scores the sum of its words' frequencies, plus half of its characters' n-gram scores. Each character has -2,
but for 試 after 考, which has -0.2.
"""

import random

import pytest
from shunshou.dicts.codes import code_of
from shunshou.dicts.lexicon import Word, write_lexicon
from shunshou.engine import Engine
from shunshou.engine.conversion.composer import start
from shunshou.engine.conversion.dictionary import Dictionary
from shunshou.engine.conversion.lattice import Lattice
from shunshou.engine.conversion.nodes import Pin
from shunshou.engine.input.decoder import decoder_for, syllable_stroke
from shunshou.lm import model
from shunshou.lm.scorer import PERSON, UNSEEN
from shunshou.lm.weights import Weights, write_weights
from shunshou.profiles.profile import Profile

WORDS = {
    "是": ("ㄕˋ", -1.0),
    "市": ("ㄕˋ", -1.3),
    "試": ("ㄕˋ", -1.5),
    "考": ("ㄎㄠˇ", -1.0),
    "廠": ("ㄔㄤˇ", -1.0),
    "場": ("ㄔㄤˇ", -1.4),
    "市場": ("ㄕˋ ㄔㄤˇ", -1.5),
}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    words = [
        [Word(text, code_of(tuple(reading.split())), frequency, 0.0, UNSEEN, text)]
        for text, (reading, frequency) in WORDS.items()
    ]
    write_lexicon(str(folder / model.LEXICON), words, [], [], PERSON)
    unigrams = [f"-2\t{token}\t0\n" for token in ["<unk>", "<s>", "</s>", *"是市試考廠場"]]
    arpa = f"\\data\\\nngram 1=9\nngram 2=1\n\n\\1-grams:\n{''.join(unigrams)}\n\\2-grams:\n-0.2\t考 試\n\n\\end\\\n"
    (folder / model.CHARACTERS).write_bytes(arpa.encode())
    (folder / model.NETWORK).write_bytes(bytes(3) * (PERSON + 1) + (1).to_bytes(2, "little"))  # one unit, all zero
    weights = dict.fromkeys(Weights._fields, 0.0) | {"frequency": 1.0, "characters": 0.5}
    write_weights(str(folder / model.WEIGHTS), Weights(**weights))
    model.write_manifest(str(folder))
    return folder


def ranked(toy, zhuyin, **options):
    with Engine(model=toy) as engine:
        return [(" ".join(s.words), round(s.score, 2)) for s in engine.rank(zhuyin, limit=8, **options)]


def lattice_of(folder, syllables):
    dictionary = Dictionary(model.load_model(folder), Profile())
    lattice = Lattice(dictionary, decoder_for("daqian"), start(dictionary), {})
    for syllable in syllables:
        lattice.insert(lattice.size(), syllable_stroke(syllable))
    return lattice


def test_homophones_rank_by_frequency(toy):
    assert ranked(toy, "ㄕˋ") == [("是", -2.0), ("市", -2.3), ("試", -2.5)]


def test_the_character_before_can_overrule_frequency(toy):
    assert ranked(toy, "ㄎㄠˇ ㄕˋ")[:2] == [("考 試", -3.6), ("考 是", -4.0)]
    assert ranked(toy, "ㄕˋ", context="考")[:2] == [("試", -1.6), ("是", -2.0)]


def test_each_text_is_listed_once_under_its_best_words(toy):
    expected = [("市場", -3.5), ("是 廠", -4.0), ("市 廠", -4.3), ("是 場", -4.4), ("試 廠", -4.5), ("試 場", -4.9)]
    assert ranked(toy, "ㄕˋ ㄔㄤˇ") == expected


@pytest.mark.parametrize(("pinned", "words"), [("場", ["市場"]), ("廠", ["是", "廠"]), ("😀", ["是", "😀"])])
def test_a_pin_holds_one_character_and_the_rest_is_chosen_around_it(toy, pinned, words):
    lattice = lattice_of(toy, ["ㄕˋ", "ㄔㄤˇ"])
    lattice.pin(1, [Pin(pinned, 1, 1)])
    assert [step.chunk.word.text for step in lattice.best_path()] == words


def test_an_edit_composes_only_the_few_columns_after_it(toy):
    lattice = lattice_of(toy, ["ㄎㄠˇ"] * 30)
    before = [column.hypotheses for column in lattice.columns]
    lattice.delete(10, 11)
    del before[11]
    composed = [at for at, column in enumerate(lattice.columns) if column.hypotheses is not before[at]]
    assert composed[0] == 11 and composed[-1] < 15
    assert lattice.best_path()[-1].score == pytest.approx(29 * -2.0)


def test_edits_end_where_typing_afresh_does(toy):
    chance, sounds = random.Random(0), ["ㄕˋ", "ㄕˋ", "ㄎㄠˇ", "ㄔㄤˇ"]
    syllables = chance.choices(sounds, k=25)
    lattice = lattice_of(toy, syllables)
    for _ in range(150):
        at = chance.randrange(len(syllables))
        if chance.randrange(50) < len(syllables):
            del syllables[at]
            lattice.delete(at, at + 1)
        else:
            syllables.insert(at, chance.choice(sounds))
            lattice.insert(at, syllable_stroke(syllables[at]))
        fresh = lattice.unpinned(lattice.context)
        assert lattice.text() == fresh.text()
        assert lattice.best_path()[-1].score == pytest.approx(fresh.best_path()[-1].score)
