"""The neural reranker. All but the last tests use a tiny BERT that likes some characters wherever they stand."""

import json
import os
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file
from shunshou.engine import Engine, ModelError
from shunshou.lm.neural import installation

GONG_SHI = "ej/ g4"  # ㄍㄨㄥ ㄕˋ
SIZE = 16


def write_checkpoint(folder, liked):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##a", *dict.fromkeys("的得，。公式工事攻勢示視" + liked)]
    shapes = {
        "bert.embeddings.word_embeddings.weight": (len(tokens), SIZE),
        "bert.embeddings.position_embeddings.weight": (512, SIZE),
        "bert.embeddings.token_type_embeddings.weight": (2, SIZE),
    }
    layer = "bert.encoder.layer.0."
    parts = ["attention.self.query", "attention.self.key", "attention.self.value", "intermediate.dense"]
    outputs = [layer + "attention.output", layer + "output", "cls.predictions.transform"]
    for name in [layer + part for part in parts] + [output + ".dense" for output in outputs]:
        shapes |= {name + ".weight": (SIZE, SIZE), name + ".bias": (SIZE,)}
    for name in ["bert.embeddings", *outputs]:
        shapes |= {name + ".LayerNorm.weight": (SIZE,), name + ".LayerNorm.bias": (SIZE,)}
    noise = np.random.default_rng(0)
    tensors = {name: noise.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}
    tensors["cls.predictions.bias"] = np.array([20 if token in liked else 0 for token in tokens], np.float32)
    folder.mkdir()
    save_file(tensors, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(tokens) + "\n", "utf-8")
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    return folder


def typed(session, keys):
    return "".join([session.press(key).commit for key in keys]) + session.view.preedit


def pick(session, text):
    return session.choose(next(c for c in session.candidates(0) if c.text == text))


def shunshou(*arguments, **options):
    command = [sys.executable, "-m", "shunshou.frontends", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


@pytest.fixture
def usual(engine):
    """What the composer makes of ㄍㄨㄥ ㄕˋ."""
    return engine.convert("ㄍㄨㄥ ㄕˋ")


@pytest.fixture
def liked():
    """What the tiny model prefers."""
    return "攻勢"


@pytest.fixture
def checkpoint(tmp_path, liked, usual):
    assert usual != liked
    return write_checkpoint(tmp_path / "bert", liked)


@pytest.fixture
def neural(checkpoint, tmp_path):
    installation.install(checkpoint)
    with Engine(tmp_path / "profile", neural=True) as engine:
        yield engine


def test_without_it_refining_changes_nothing(engine, usual):
    session = engine.session()
    assert typed(session, GONG_SHI) == session.refine().preedit == usual
    with pytest.raises(ModelError, match="shunshou neural install"):
        Engine(neural=True)


def test_no_key_waits_and_enter_commits_what_is_shown(neural, usual, liked):
    session = neural.session(learn=False)
    assert typed(session, GONG_SHI) == session.press("Enter").commit == usual
    session.reset()
    typed(session, GONG_SHI)
    assert session.refine().preedit == session.refine().preedit == session.press("Enter").commit == liked


def test_its_choice_stays_as_typing_goes_on(neural, liked):
    session = neural.session()
    typed(session, GONG_SHI)
    session.refine()
    assert typed(session, "<su3cl3") == liked + "，你好"


def test_its_choice_gives_way_to_a_longer_word(neural, engine):
    session = neural.session()
    typed(session, GONG_SHI)
    session.refine()
    assert typed(session, "ej/ 104") == engine.convert_keys(GONG_SHI + "ej/ 104")


def test_it_leaves_an_open_window_alone(neural, usual):
    session = neural.session()
    typed(session, GONG_SHI)
    assert session.press("Down") == session.refine()


@pytest.mark.parametrize("wanted", [None, "工事"])
def test_a_pick_holds_and_sticks_at_once(neural, usual, wanted):
    wanted = wanted or usual  # the composer's own first choice has to be learned too
    session = neural.session()
    typed(session, GONG_SHI)
    session.refine()
    assert pick(session, wanted).preedit == session.refine().preedit == session.commit() == wanted
    typed(session, GONG_SHI)
    assert session.refine().preedit == wanted  # now with itself as its context
    with Engine(neural.profile.path, neural=True) as restarted:
        assert neural.convert("ㄍㄨㄥ ㄕˋ") == restarted.convert("ㄍㄨㄥ ㄕˋ") == wanted


def test_saved_and_blocked_phrases_hold(neural, liked):
    neural.forget(liked)
    assert neural.convert("ㄍㄨㄥ ㄕˋ") != liked
    neural.unblock(liked)
    neural.add_phrase("工事")
    assert neural.convert("ㄍㄨㄥ ㄕˋ") == "工事"


def test_it_leaves_english_alone(neural, engine):
    for keys in ("ji3m/4 model ", "ej/ g4final ", "e0 g4"):
        assert re.findall("[ -~]", neural.convert_keys(keys, mixed=True)) == re.findall(
            "[ -~]", engine.convert_keys(keys, mixed=True)
        )


def test_every_clause_of_a_long_text_is_refined(neural, liked):
    assert neural.convert("ㄍㄨㄥ ㄕˋ。" * 150) == (liked + "。") * 150
    assert neural.convert_keys((GONG_SHI + ">") * 30) == (liked + "。") * 30
    assert len(neural.convert("ㄍㄨㄥ ㄕˋ " * 300)) == 600
    assert neural.rank("ㄍㄨㄥ ㄕˋ")[0].text == liked


@pytest.mark.parametrize("options", [{}, {"toneless": True}, {"fuzzy": True}, {"mixed": True}])
def test_any_keys_between_pauses_commit_what_is_shown(neural, options):
    chance, session = random.Random(1), neural.session(learn=False, **options)
    moves = [
        GONG_SHI,
        GONG_SHI,
        "2k7",
        "g4",
        "e",
        "<",
        "A",
        *[[k] for k in ("Left", "Backspace", "Delete", "Tab", "End")],
    ]
    for _ in range(25):
        for keys in chance.choices(moves, k=10):
            for key in keys:
                session.press(key)
            shown = session.refine()
            assert shown.commit == "" and shown.preedit == session.refine().preedit
        assert session.commit() == shown.preedit


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("config.json", None, "no such file"),
        ("config.json", b"[", "not a BERT configuration"),
        ("vocab.txt", b"hello\n", "no BERT for Chinese"),
        ("model.safetensors", b"version https://git-lfs", "cannot be read"),
    ],
)
def test_a_bad_folder_is_named_and_the_old_copy_stays(neural, checkpoint, name, content, cause):
    (checkpoint / name).unlink()
    if content:
        (checkpoint / name).write_bytes(content)
    with pytest.raises(ModelError, match=f"{name}: .*{cause}"):
        installation.install(checkpoint)
    neural.neural = True


def test_the_commands_install_warn_of_damage_and_remove(checkpoint, usual, liked):
    assert shunshou("neural", "install", checkpoint).returncode == 0
    assert shunshou("convert", GONG_SHI).stdout == liked + "\n"
    with (installation.installed_folder() / installation.WEIGHTS).open("r+b") as weights:
        weights.write(b"damage")
    damaged = shunshou("convert", GONG_SHI)
    assert (damaged.returncode, damaged.stdout) == (0, usual + "\n") and "damaged" in damaged.stderr
    assert shunshou("neural", "remove").returncode == 0
    assert not installation.installed_folder().exists()
    assert shunshou("convert", GONG_SHI).stderr == ""


def test_the_real_model_reads_the_context():
    installation.install()
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    texts = ["敵軍在城外修築了堅固的工事", "這一題要先背熟公式才會算", "我妹妹說她明天不去學校", "他用布把鏡子擦乾淨"]
    with Engine(neural=True) as engine:
        assert [engine.convert(engine.read(text)) for text in texts] == texts
        assert engine.convert("ㄍㄨㄥ ㄕˋ", context="士兵連夜修築堅固的") == "工事"
