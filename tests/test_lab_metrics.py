"""The talks' metrics, on the slides' worked examples and on small cases worked out in the comments."""

from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from rapidfuzz.distance import Levenshtein
from shunshou import benchmarks as lab
from shunshou.benchmarks.adaptation import Step, steps_at


def entry(words, guess, final=None, picks=()):
    text = words.replace(" ", "")
    return lab.Entry(lab.Clause(tuple(words.split()), ("ㄊㄚ",) * len(text)), guess, final or text, 0, tuple(picks))


def test_the_slides_string_distance():
    # "quick" → "quixck" and "brown" → "brwn" align in one way only, in 20 columns.
    assert lab.string_distance("the quick brown fox", "the quixck brwn fox") == (2, 20)
    assert lab.msd_error_rate([("the quick brown fox", "the quixck brwn fox")]) == approx(2 / 20)


def test_mean_length_is_over_all_optimal_alignments():
    # Two substitutions in two columns, or a deletion and an insertion in three, either way round.
    assert lab.string_distance("ab", "ba") == (2, approx(8 / 3))


@settings(max_examples=50, derandomize=True)
@given(st.text("abc", max_size=7), st.text("abc", max_size=7))
def test_distance_agrees_with_the_library(one, other):
    distance, length = lab.string_distance(one, other)
    assert distance == Levenshtein.distance(one, other)
    assert max(len(one), len(other)) <= length <= len(one) + len(other)


def test_the_slides_unified_metrics():
    counts = lab.Counts(correct=16, left=1, fixed=1, fixing_keys=1)
    assert (counts.total_error_rate, counts.msd_error_rate, counts.kspc) == approx((2 / 18, 1 / 17, 19 / 17))
    assert counts.amortized_cost == approx(3 / 16)
    assert counts.cost_bounds == approx((2 / 16, 4 / 16))


def test_counts_tell_fixed_from_left_and_forgive_variant_forms():
    entries = [entry("她 在 台北", "他再臺北", "她再臺北", [lab.Pick(2, 7, 6)])]
    assert lab.counts_of(entries) == lab.Counts(correct=3, left=1, fixed=1, fixing_keys=6)


def test_a_dropped_character_is_one_error():
    assert lab.counts_of([entry("今天 天氣 好", "今天氣好", "今天氣好")]).left == 1


def test_maximally_amortized_cost():
    assert (lab.hick_time(7), lab.fitts_time(), lab.fitts_time(3)) == approx((0.45, 0.1, 0.2))
    entries = [entry("她 在 台北", "他再台北", picks=[lab.Pick(2, 7, 6)]), entry("很 好", "很好")]
    # Two errors among six characters, the farther one four steps from the cursor.
    assert lab.maximally_amortized_cost(entries) == approx(2 / 4 + (0.15 * log2(8) * 2 + 0.1 * 4) / 4)


def test_error_ratio():
    before, after = [entry("她 在 家", "他再家")], [entry("她 在 家", "她在加")]
    assert lab.error_ratio(before, after) == 0.5
    assert lab.error_ratio(before, before) is None


def test_efforts_follow_each_chunk_from_its_first_correction():
    learned = [entry("她", guess) for guess in "她他他她她她他她"]
    never = [entry("它", "他"), entry("它", "他", "他"), entry("它", "他")]
    once = [entry("牠", "他")]
    assert lab.efforts_of(learned + never + once) == ([2], [2], [3])


def test_reuse_counts_words_seen_before():
    curve = lab.reuse_curve(["咖啡", "好", "咖啡"])
    assert [(point["kb"] * 1024, point["share"]) for point in curve] == [(6, 0), (9, 0), (15, 1)]


def aligned(reference, hypothesis):
    return lab.steps_of(reference.split(), hypothesis.split())


ADAPTATION = aligned("i saw the dog by the river", "i saw a the dog bite river")
TEST = aligned("i dug a hole by the river", "i a dog a hole by river")


def test_the_slides_classes():
    right = dict.fromkeys(["i", "saw", "the", "dog", "river"], "correctly seen")
    assert lab.classes_of(ADAPTATION, False) == right | {
        "a": "incorrectly seen",
        "bite": "incorrectly seen",
        "by": "missed",
    }
    assert lab.classes_of(ADAPTATION, True) == dict.fromkeys([*right, "by"], "seen")


def test_the_slides_test_alignment():
    columns = [("i", "i"), ("", "a"), ("dug", "dog"), ("a", "a"), ("hole", "hole"), ("by", "by"), ("the", "")]
    drawn = [Step(wanted, guess, wanted == guess) for wanted, guess in [*columns, ("river", "river")]]
    table = lab.score_by_class(ADAPTATION, drawn, supervised=False)
    # Insertions, false positives, correct, deletions, substitutions.
    assert {name: [round(7 * percent / 100) for percent in score] for name, score in table.items()} == {
        "correctly seen": [0, 1, 2, 1, 0],
        "incorrectly seen": [1, 0, 1, 0, 0],
        "missed": [0, 0, 1, 0, 0],
        "unseen": [0, 0, 1, 0, 1],
        "total": [1, 1, 5, 1, 1],
    }
    # Our aligner may take another of the equally good alignments.
    total = lab.score_by_class(ADAPTATION, TEST, supervised=False)["total"]
    assert total == table["total"]
    assert (total.wer, total.coverage) == approx((300 / 7, 100))


@pytest.mark.parametrize(
    ("level", "wrong"), [("character", Step("她", "他", False)), ("syllable", Step("ㄊㄚ", "ㄊㄚ", False))]
)
def test_below_the_word(level, wrong):
    assert [step for step in steps_at(level, [entry("她 好", "他好")], list) if not step.right] == [wrong]
