"""Calls that take much text at once, and a profile of ten years' use."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from statistics import fmean

from ..drivers.driver import keys_for
from .figures import Figure, single, spread, timed
from .keys import commit_clauses, type_clauses
from .processes import start_times
from .workbench import Workbench


def convert(bench: Workbench) -> Iterator[Figure]:
    words = {clause.words[0]: clause.syllables[: len(clause.words[0])] for clause in bench.clauses}
    with bench.engine() as engine:
        yield spread("one word", [timed(engine.convert, " ".join(reading)) for reading in words.values()])
    for size in sorted({bench.size(full) for full in (1_000, 10_000, 100_000)}):
        line = [syllable for clause in bench.drawn(size) for syllable in clause.syllables][:size]
        with bench.engine() as engine:
            yield single(f"a line of {size:,} syllables, each", timed(engine.convert, " ".join(line)) / size, "µs")
    with bench.engine() as engine:
        yield spread(
            "convert_keys, a sentence", [timed(engine.convert_keys, keys_for(c.syllables)) for c in bench.clauses]
        )


def library(bench: Workbench) -> Iterator[Figure]:
    """The other calls, each beside what it should be compared with. pypinyin is timed if it is installed."""
    readings = [" ".join(clause.syllables) for clause in bench.clauses]
    with bench.engine() as typed, bench.engine() as converted:
        session, keys, calls = typed.session(), 0, 0
        for at, clause in enumerate(bench.clauses):
            # They take turns at different clauses, or the second would find its words in the processor's cache.
            keys += sum(type_clauses(session, [clause]))
            calls += timed(converted.convert, readings[at - len(readings) // 2])
    yield Figure("convert, over typing the same syllables", "×", calls / keys)
    with bench.engine() as engine:
        yield spread("rank, five sentences", [timed(engine.rank, reading) for reading in readings])
        yield spread("convert after a context", [timed(partial(engine.convert, context="我想"), r) for r in readings])
        yield spread("annotate, a sentence", [timed(engine.annotate, clause.text) for clause in bench.clauses])
    text = "，".join([clause.text for clause in bench.drawn(bench.size(200_000))])
    with bench.engine() as engine:
        ours = timed(engine.annotate, text)
    yield single(f"annotate, {len(text):,} characters", ours, "s")
    if find_spec("pypinyin"):
        pypinyin = import_module("pypinyin")
        yield Figure(
            "pypinyin on that text, over ours", "×", timed(pypinyin.pinyin, text, pypinyin.Style.BOPOMOFO) / ours
        )


def documents(bench: Workbench) -> Iterator[Figure]:
    for size in (bench.size(20_000), bench.size(200_000)):
        sentences = [clause.text + "。" for clause in bench.drawn(size, 14)]
        with bench.engine() as engine:
            yield single(f"learn_text, {size:,} characters", timed(engine.learn_text, "\n".join(sentences)), "s")
            for kind, texts in (("known", sentences[::-1]), ("new", [clause.text for clause in bench.clauses])):
                starts = [text[: len(text) // 2 + 1] for text in texts[:500]]
                times = [timed(engine.complete, start) for start in starts]
                yield spread(f"complete a {kind} sentence, after {size:,}", times)
            keys, _ = commit_clauses(engine.session(), bench.clauses)
            yield spread(f"key, after {size:,}", keys)


def large_profile(bench: Workbench) -> Iterator[Figure]:
    size, phrases = bench.size(100_000), dict[str, str]()
    while len(phrases) < size:
        phrases |= {clause.text: "-".join(clause.syllables) for clause in bench.drawn(size, 2)}
    source = bench.file("".join([f"{text} {reading}\n" for text, reading in islice(phrases.items(), size)]))
    large, small = bench.path(), bench.path()
    with bench.engine(large) as engine:
        yield single(f"import {size:,} phrases", timed(engine.import_phrases, source), "s")
    yield Figure("its file", "MB", large.stat().st_size / 2**20)
    with bench.engine(small) as engine:
        engine.add_phrase("拾穗烘豆坊")
    with bench.engine(large) as full, bench.engine() as empty:
        sessions, with_it, without = (full.session(), empty.session()), list[int](), list[int]()
        for number, clause in enumerate(bench.clauses):
            for side in (number % 2, 1 - number % 2):  # whoever goes second finds the model in the processor's cache
                (with_it, without)[side].extend(type_clauses(sessions[side], [clause]))
    yield spread("key", with_it)
    yield Figure("key, over an empty profile's", "×", fmean(with_it) / fmean(without))
    with bench.engine(large) as engine:
        yield spread("commit", commit_clauses(engine.session(), bench.clauses)[1])
    _, one_phrase, all_phrases = start_times(bench, [small, large])
    yield single("start-up, more than with one phrase", all_phrases - one_phrase, "ms")
