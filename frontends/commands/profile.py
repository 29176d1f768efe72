"""`shunshou profile`: see and change what has been learned."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from ...dicts.codes import key_of, reading_of
from ...dicts.errors import FileError, ShunshouError
from ...dicts.syllables import SYMBOLS, parse_reading
from ...dicts.textfiles import files_under, read_text
from ...engine import Engine
from ...engine.dictionary import Dictionary
from ...engine.exchange import export_phrases, import_phrases
from ...engine.explanation import Ranked, ranking, readings_asked
from ...lm.model import load_model
from ...profiles import forgetting
from ...profiles.exchange import EXPORT_FORMATS, is_profile_file
from ...profiles.forgetting import FORGOTTEN, SENTENCES
from ...profiles.memory import ANYWHERE, BLOCKED, EDGE, LEARNED, SAVED, Evidence, Memory
from ...profiles.profile import Profile
from .common import engine_flags, open_engine, profile_path, report, safe, settings

_STATES = (SAVED, LEARNED, BLOCKED)
_BATCH = 5_000_000  # characters learned at once: a new word shows by being repeated, across files too
_RIVALS, _CONTEXTS = 5, 4  # that `why` shows


@click.group("profile")
@engine_flags
def command() -> None:
    """See, change, import and export what has been learned."""


@command.command()
@engine_flags
def path() -> None:
    """Print where the profile is."""
    _say(_path())


@command.command()
@engine_flags
def stats() -> None:
    """Count what the profile holds."""
    file, profile = _path(), open_engine(read_only=True).profile
    states = Counter(state for state, _ in {(memory.state, memory.text) for memory in profile.memories()})
    rows = {f"{state} phrases": states[state] for state in _STATES} | {
        "forgotten phrases": sum(map(bool, profile.notes(FORGOTTEN).values())),
        "sentences": len(profile.notes(SENTENCES)),
        "characters typed": profile.clock,
        "bytes": sum(os.path.getsize(name) for name in (file, file + "-wal") if os.path.exists(name)),
    }
    _say(f"{'profile':18} {file}", *(f"{name:18} {count:,}" for name, count in rows.items()))


@command.command("list")
@click.argument("query", default="")
@click.option("--saved", is_flag=True, help="Only phrases that you saved.")
@click.option("--learned", is_flag=True, help="Only phrases learned from your typing.")
@click.option("--blocked", is_flag=True, help="Only blocked words.")
@click.option("--sentences", is_flag=True, help="The sentences kept for completion, instead of phrases.")
@click.option("--limit", type=click.IntRange(1), help="At most so many rows.")
@engine_flags
def list_(query: str, sentences: bool, limit: int | None, **only: bool) -> None:
    """List phrases: text, reading, state and uses. QUERY is part of a text or of a reading."""
    profile = open_engine(read_only=True).profile
    rows: list[tuple[str, ...]]
    if sentences:
        found = sorted((-count, text) for text, count in profile.notes(SENTENCES).items() if query in text)
        rows = [(text, str(-count)) for count, text in found[:limit]]
    else:
        states, clock = [state for state in _STATES if only[state]] or _STATES, profile.clock
        memories = [memory for memory in _matching(profile.memories(), query) if memory.state in states]
        memories.sort(key=lambda memory: (_STATES.index(memory.state), -memory.worth(clock)))
        rows = [(m.text, " ".join(reading_of(m.key)), m.state, f"{_uses(m, clock):.0f}") for m in memories[:limit]]
    if rows:
        click.echo("\n".join("\t".join(map(safe, row)) for row in rows))
    else:
        report("nothing matches" if query or any(only.values()) else "nothing is stored yet")


@command.command()
@click.argument("query")
@engine_flags
@click.pass_context
def search(context: click.Context, query: str) -> None:
    """List the phrases whose text or reading holds QUERY."""
    context.invoke(list_, query=query)


@command.command()
@click.argument("text")
@click.argument("reading", nargs=-1)
@engine_flags
def add(text: str, reading: tuple[str, ...]) -> None:
    """Save a phrase. Without a READING in Zhuyin, the lexicon gives one."""
    engine = _writable()
    engine.add_phrase(text, " ".join(reading))
    _check_saved(engine)
    readings = [" ".join(reading_of(memory.key)) for memory in engine.profile.named(text) if memory.state == SAVED]
    _say(f"Saved {text}: {', '.join(readings)}")


@command.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@engine_flags
def forget(texts: tuple[str, ...]) -> None:
    """Erase phrases and the sentences that hold them. A built-in word is blocked too."""
    engine = _writable()
    profile = engine.profile
    for text in texts:
        known, sentences = profile.named(text), len(profile.notes(SENTENCES))
        engine.forget(text)
        _check_saved(engine)
        gone = sentences - len(profile.notes(SENTENCES))
        _say(f"Forgot {text}{'' if known else ' (it was not a phrase in the profile)'}.")
        if gone:
            _say(f"Erased {_count(gone, 'sentence')} that held it.")
        if profile.named(text):
            _say(f"It is built in, so it is blocked. To undo that: shunshou profile unblock {_quoted(text)}")
        elif longer := sorted({m.text for m in profile.memories(text) if text in m.text}):
            _say(f"It remains inside phrases that you saved or blocked: {', '.join(longer)}")


@command.command()
@click.argument("text")
@engine_flags
def unblock(text: str) -> None:
    """Let a blocked or forgotten phrase be offered and imported again."""
    engine = _writable()
    if not engine.unblock(text):
        raise ShunshouError(f"{text[:40]} is neither blocked nor forgotten")
    _check_saved(engine)
    _say(f"Unblocked {text}.")


@command.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@engine_flags
def learn(paths: tuple[Path, ...]) -> None:
    """Learn vocabulary and sentences from your own writing: text files, and folders of them."""
    engine = _writable()
    batch: list[str] = []
    files = size = sentences = withheld = 0
    found = [file for file in dict.fromkeys(files_under(paths)) if not is_profile_file(engine.profile, file)]
    for number, file in enumerate(found, 1):
        try:
            batch.append(read_text(file, 40))  # at most 42 million characters, so a batch is within the engine's limit
            files, size = files + 1, size + len(batch[-1])
        except FileError as error:
            report(f"skipped {error}")
        if batch and (size > _BATCH or number == len(found)):
            kept, skipped = engine.learn_text("\n\n".join(batch))
            batch, size, sentences, withheld = [], 0, sentences + kept, withheld + skipped
    if not files:
        raise FileError("found no text file to learn from")
    _check_saved(engine)
    _say(f"Learned from {_count(files, 'file')}, and kept {_count(sentences, 'sentence')} for completion.")
    if withheld:
        _say(f"Skipped {_count(withheld, 'sentence')} with an ID, phone or account number, or a forgotten phrase.")


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--format", type=click.Choice(EXPORT_FORMATS), default="shunshou", help="Only shunshou's is lossless.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@engine_flags
def export(file: Path, format: str, force: bool) -> None:
    """Write the profile to a file that only you can read."""
    if not os.path.exists(_path()):
        raise FileError(f"there is no profile at {_path()}")
    if file.exists() and not force:
        raise FileError(f"{file} exists; give --force to replace it")
    profile = open_engine().profile
    phrases, skipped = export_phrases(_dictionary(profile), file, format)
    for text in skipped:
        report(f"skipped {text}: that format cannot hold it")
    _say(f"Exported {_count(phrases, 'phrase')} to {file}.")
    if not profile.is_whole:
        raise ShunshouError("the export lacks the parts of the profile that cannot be read")


@command.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@engine_flags
def import_(files: tuple[Path, ...]) -> None:
    """Merge an export, or a user dictionary of libchewing, McBopomofo, vChewing, Rime or Microsoft New Phonetic."""
    engine = _writable()
    dictionary = _dictionary(engine.profile)
    for file in files:
        result = import_phrases(dictionary, file)
        _check_saved(engine)
        for verb, remarks in (("repaired", result.repaired), ("skipped", result.skipped)):
            for remark in remarks:
                report(f"{file}: {verb} {remark}")
        counts = [f"{count:,} {kind}" for kind, count in result.counts.items()] or ["no phrases"]
        counts += [f"{len(result.skipped):,} skipped"] * bool(result.skipped)
        _say(f"{file} ({result.format}): {', '.join(counts)}.")


@command.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@engine_flags
def clear(yes: bool) -> None:
    """Erase everything that the profile holds."""
    engine = _writable()
    if not yes and not click.confirm(f"Erase all that was learned, saved and blocked in {safe(_path())}?"):
        raise ShunshouError("nothing was erased")
    forgetting.clear(engine.profile)
    _check_saved(engine)
    _say("The profile is empty.")


@command.command()
@click.argument("words", metavar="TEXT-OR-READING", nargs=-1, required=True)
@engine_flags
def why(words: tuple[str, ...]) -> None:
    """Show why a word ranks first among its homophones, and how to undo that."""
    query, engine = " ".join(words), open_engine(read_only=True)
    dictionary, plain = _dictionary(engine.profile), _dictionary(Profile())
    for reading in readings_asked(dictionary, query):
        ranked = ranking(dictionary, plain, reading)
        first = engine.convert(" ".join(reading))
        _say(f"{' '.join(reading)} by itself gives {first}.")
        if ranked:
            _say("  total  model  profile  (log10; in a sentence the neighbours count too)")
        for place, row in enumerate(ranked):
            if place < _RIVALS or row.memory or row.text == query:
                _say(*_explained(row, engine.profile.clock))
        _say(*_advice(ranked, first, query, key_of(reading)))


def _explained(row: Ranked, clock: int) -> list[str]:
    memory = row.memory
    if memory and memory.state == BLOCKED:
        return [f"{'-':>7}{row.model:7.2f}{'-':>9}  {row.text}  blocked"]
    lines = [f"{row.model + row.profile:7.2f}{row.model:7.2f}{row.profile:+9.2f}  {row.text}"]
    if memory:
        lines[0] += f"  {memory.state}"
        faded = [(found.faded(clock), context) for context, found in memory.evidence.items()]
        for (weight, uses, _), (left, right) in sorted(faded, reverse=True)[:_CONTEXTS]:
            sides = ["at the start" if left == EDGE else f"after {left}"] * bool(left)
            sides += ["at the end" if right == EDGE else f"before {right}"] * bool(right)
            facts = [f"corrections {weight:+.2f}"] * bool(weight) + [_count(round(uses), "use")] * (uses >= 0.5)
            lines += [f"{'':27}{' and '.join(sides) or 'anywhere'}: {', '.join(facts)}"] * bool(facts)
    return lines


def _advice(ranked: list[Ranked], first: str, query: str, key: str) -> list[str]:
    leader = next((row for row in ranked if row.text == first), None)
    quoted = _quoted(first)
    if leader is None:
        advice = [f"{first} is put together from shorter words; ask why of each."]
    elif leader.memory and leader.profile > 0 and leader.model < max(row.model for row in ranked):
        advice = [f"Your profile puts {first} first. To undo that: shunshou profile forget {quoted}"]
        advice += [f"(If that blocks it as a built-in word, go on with: shunshou profile unblock {quoted})"]
    else:
        advice = [f"To remove {first}: shunshou profile forget {quoted}"]
    for row in ranked:
        if row.memory and row.memory.state == BLOCKED:
            advice.append(f"To offer {row.text} again: shunshou profile unblock {_quoted(row.text)}")
    if query != first and not _is_reading(query):
        advice.append(f"To put {query} first: shunshou profile add {_quoted(query)} {' '.join(reading_of(key))}")
    return advice


def _matching(memories: list[Memory], query: str) -> Iterable[Memory]:
    if not _is_reading(query):
        return (memory for memory in memories if query in memory.text)
    spoken = " " + " ".join(parse_reading(query))  # the last syllable may be unfinished
    return (memory for memory in memories if spoken in " " + " ".join(reading_of(memory.key)) or query in memory.text)


def _is_reading(query: str) -> bool:
    return any(char in SYMBOLS for char in query)


def _uses(memory: Memory, clock: int) -> float:
    return memory.evidence.get(ANYWHERE, Evidence()).faded(clock).uses


def _path() -> str:
    if (file := profile_path()) is None:
        raise click.UsageError("this command needs a profile, so it cannot go with --no-profile")
    return file


def _writable() -> Engine:
    _path()
    return open_engine()


def _check_saved(engine: Engine) -> None:
    """What stays in memory ends with this process. The warning itself is shown as the command ends."""
    if engine.warning:
        raise ShunshouError("the change could not be saved in full")


def _dictionary(profile: Profile) -> Dictionary:
    return Dictionary(load_model(settings().get("model")), profile)


def _quoted(text: str) -> str:
    """For a command that the user may paste."""
    return text if text.isalnum() else shlex.quote(text)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(safe(line))
