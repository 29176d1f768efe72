"""`shunshou bench` runs and reports. Nothing here depends on how fast."""

import json
import math
import sys

import pytest
from click.testing import CliRunner
from shunshou.benchmarks import installed_peers, measure_speed, read_clauses
from shunshou.benchmarks.speed import GROUPS, QUICK
from shunshou.benchmarks.speed.figures import spread
from shunshou.benchmarks.speed.workbench import Workbench
from shunshou.engine import OptionError
from shunshou.frontends.commands.bench import command


def test_the_default_run_reports_ranking_start_up_and_memory():
    report = json.loads(CliRunner().invoke(command, ["--json", "--first", "5", "--scale", "0.01"]).stdout)
    key = report["ranking"]["key"]
    assert 0 < key["p50"] <= key["p99"] and key["samples"] > 2 * report["syllables"]
    assert report["ranking"]["candidate list"]["samples"] == report["ranking"]["sentence"]["samples"] == 5
    assert report["start"]["first character, no profile"]["value"] > 0


def test_tables_by_default():
    assert "key, hsu" in CliRunner().invoke(command, ["--group", "layouts", "--first", "2"]).stdout


@pytest.fixture(scope="module")
def other_groups():
    return dict(measure_speed([name for name in GROUPS if name not in QUICK], read_clauses(first=6), 0.002))


def test_every_group_gives_figures(other_groups):
    assert len(other_groups) == len(GROUPS) - len(QUICK)
    for group, figures in other_groups.items():
        assert figures or (group == "memory" and sys.platform != "linux"), group  # only Linux tells
        assert len({figure.name for figure in figures}) == len(figures), group
        assert all(math.isfinite(figure.value) for figure in figures), group


def test_the_floor_sees_the_model_being_called(other_groups):
    assert other_groups["floor"][0].value > 1


def test_peers_get_the_same_keys(other_groups):
    samples = {figure.name: figure.samples for figure in other_groups["peers"]}
    assert len({samples[f"key, {name}"] for name in ["shunshou", *installed_peers()[0]]}) == 1


def test_drawn_text_does_not_repeat(tmp_path):
    texts = [clause.text for clause in Workbench([], tmp_path, 1).drawn(5000)]
    assert len("".join(texts)) >= 5000 and len(set(texts)) > 0.99 * len(texts)


def test_percentiles():
    assert spread("", [1000 * n for n in range(200, 0, -1)])[2:] == (100.5, 101, 199, 200)


def test_an_unknown_group_is_refused():
    with pytest.raises(OptionError, match="the groups are"):
        next(measure_speed(["everything"]))
