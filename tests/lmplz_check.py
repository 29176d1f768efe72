"""Our estimator against KenLM's own. It needs `lmplz`, so only `.ci/lmplz` runs it, which builds that first."""

import subprocess

import kenlm
import pytest
from test_training import model_of, zipf_sentences


def test_it_agrees_with_lmplz(tmp_path):
    sentences = zipf_sentences(7)
    text = "".join(" ".join(sentence) + "\n" for sentence in sentences)
    command = ["lmplz", "-o", "3", "-S", "100M", "-T", tmp_path, "--arpa", tmp_path / "theirs"]
    subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    ours, theirs = model_of(tmp_path / "ours", sentences, 3)[0], kenlm.Model(str(tmp_path / "theirs"))
    for sentence in map(" ".join, zipf_sentences(8, 50)):
        assert ours.score(sentence) == pytest.approx(theirs.score(sentence), abs=0.02)
