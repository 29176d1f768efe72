import json
from array import array
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from shunshou.benchmarks.completion import evaluate
from shunshou.benchmarks.completion_fitting import activations, examples, fit, packed
from shunshou.engine import Engine
from shunshou.engine.completion.confidence import chance_of
from shunshou.frontends.commands.complete import command
from shunshou.lm.model import load_model

THANKS = "感謝您的來信，我們會盡快處理。"
LETTERS = "".join(f"{THANKS}您的訂單將於星期{day}出貨。\n" for day in "一二三四五" * 8)


def complete(*arguments, text=""):
    return CliRunner().invoke(command, list(map(str, arguments)), text)


@pytest.fixture
def profile(tmp_path):
    with Engine(tmp_path / "me") as engine:
        engine.learn_text(LETTERS)
    return ["--profile", tmp_path / "me"]


def test_the_protocol_counts_a_key_for_each_acceptance(engine):
    scores = evaluate(engine, f"{THANKS}\n" * 40)
    assert (scores["precision"], scores["proposals"]) == (1, 10)
    assert scores["saved"] == (len(THANKS) - 2 - 1) / len(THANKS)


def test_a_wrong_proposal_counts_wherever_it_stands(engine):
    scores = evaluate(engine, f"{THANKS}\n" * 30 + "感謝您的來電\n" * 10)
    assert (scores["saved"], scores["precision"], scores["proposals"]) == (0, 0, 40)


def test_fitting_tells_right_from_wrong():
    found = list(examples(f"{THANKS}\n" * 6 + "感謝您的支持\n" * 2, load_model(None).lexicon, Random(0)))
    features, labels = (np.array(part, np.float32) for part in zip(*found, strict=True))
    weights = fit(features, labels, 200)
    guesses = activations(weights, features)[-1][:, 0]
    assert guesses[labels == 1].mean() > guesses[labels == 0].mean() + 0.3
    assert chance_of(found[0][0], array("f", packed(weights))) == pytest.approx(guesses[0], abs=0.01)


def test_the_command_completes_by_each_method(profile):
    assert complete(*profile, text="您的訂單\n天氣\n").stdout.replace("\t", "\n").split("\n")[::2] == ["將於星期", ""]
    assert complete(*profile, "--method", "clustering", "感謝您的").stdout == "來信，我們會盡快處理。\t1.00\n"
    assert f"40\t{THANKS}\n" in complete(*profile, "--clusters", 2).stdout


def test_the_command_forgets(profile):
    assert complete(*profile, "--forget", THANKS).exit_code == 0
    again = complete(*profile, "--forget", THANKS)
    assert "no such sentence" in str(again.exception)
    assert complete(*profile, "--forget-all").exit_code == 0
    assert "no sentences are stored" in complete(*profile, "您的訂單").stderr


def test_the_command_evaluates_and_plots(tmp_path):
    (tmp_path / "letters.txt").write_text(LETTERS, "cp950")
    methods = json.loads(complete("--evaluate", tmp_path / "letters.txt", "--json", "--plots", tmp_path).stdout)[
        "engines"
    ]
    assert methods["partial"]["by_threshold"][6]["precision"] > methods["retrieval"]["by_threshold"][6]["precision"]
    assert len(list(tmp_path.glob("*.svg"))) == 4
