"""The sentences in a profile: how documents and typing add to them, and their limits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ...dicts.errors import ShunshouError
from ...dicts.records import NamedTuple
from ...profiles.forgetting import Tombstones
from ...profiles.profile import Profile
from .sentences import LONGEST, SHORTEST, holds_identifier, is_plain, passages_of, sentences_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_SENTENCES = 200_000
MAX_CHARACTERS = 10_000_000
MAX_SEEN = 20_000


class Learned(NamedTuple):
    sentences: int  # stored, counting repeats
    skipped: int  # for what looks like an ID, a phone or account number, or for a forgotten phrase


def counts_in(profile: Profile) -> dict[str, int]:
    """The stored sentences and how often each was written."""
    with profile.lock:
        stored = dict(profile.sentences.all())
    return usable(stored)


def usable(stored: dict[str, Any]) -> dict[str, int]:
    """An imported profile may hold anything."""
    return {text: count for text, count in stored.items() if isinstance(count, int) and count > 0 and is_plain(text)}


def add_document(profile: Profile, text: str) -> Learned:
    found, private = Counter[str](), set[str]()
    for passage, times in Counter(passages_of(text)).items():
        sentences = [sentence for sentence in sentences_of(passage) if len(sentence) >= SHORTEST]
        found.update(sentences * times)
        if holds_identifier(passage):
            private.update(sentences)
    allowed = _unforgotten(profile, [sentence for sentence in found if sentence not in private])
    with profile.changing(wait=True):
        stored = profile.sentences.all()
        for sentence in allowed:
            for at in range(0, len(sentence), LONGEST):
                part = sentence[at : at + LONGEST]
                profile.sentences.set(part, stored.get(part, 0) + found[sentence])
        _keep_within_limits(profile)
    kept = sum([found[sentence] for sentence in allowed])
    return Learned(kept, found.total() - kept)


def add_typed(profile: Profile, sentence: str) -> None:
    """The first time leaves only a hash. Call inside a transaction."""
    if not _unforgotten(profile, [sentence]):
        return
    if count := profile.sentences.get(sentence):
        profile.sentences.set(sentence, count + 1)
    elif profile.seen.get(mark := _mark(profile, sentence)) is not None:
        profile.seen.set(mark, None)
        profile.sentences.set(sentence, 2)
        _keep_within_limits(profile)
    else:
        profile.seen.set(mark, profile.clock)
        seen = profile.seen.all()
        if len(seen) > MAX_SEEN:
            for old in sorted(seen, key=seen.__getitem__)[: MAX_SEEN // 10]:
                profile.seen.set(old, None)


def take_back_typed(profile: Profile, sentence: str, was_stored: bool) -> None:
    """Undo `add_typed`, before which the sentence was stored or not. Call inside a transaction."""
    count = profile.sentences.get(sentence)
    if count and was_stored:
        profile.sentences.set(sentence, count - 1 or None)
    elif count:
        profile.sentences.set(sentence, None)
        profile.seen.set(_mark(profile, sentence), profile.clock)
    else:
        profile.seen.set(_mark(profile, sentence), None)


def remove(profile: Profile, sentence: str) -> None:
    """Erase one sentence. Unlike a forgotten phrase, it can be learned again."""
    with profile.changing(wait=True):
        if not profile.sentences.get(sentence):
            raise ShunshouError(f"no such sentence is stored: {sentence[:40]!r}")
        profile.sentences.set(sentence, None)
        profile.scrub()


def remove_all(profile: Profile) -> None:
    with profile.changing(wait=True):
        profile.sentences.clear()
        profile.seen.clear()
        profile.scrub()


def _unforgotten(profile: Profile, sentences: Iterable[str]) -> list[str]:
    marks = Tombstones(profile.forgotten.all())
    return [sentence for sentence in sentences if not marks.found_in([sentence])]


def _mark(profile: Profile, sentence: str) -> str:
    import hashlib

    return hashlib.sha256(profile.salt() + sentence.encode()).hexdigest()[:12]


def _keep_within_limits(profile: Profile) -> None:
    """Past a limit, the least repeated go until a tenth is free."""
    stored = profile.sentences.all()
    characters = sum(map(len, stored))
    if len(stored) > MAX_SENTENCES or characters > MAX_CHARACTERS:
        for sentence in sorted(stored, key=stored.__getitem__):
            if len(stored) <= MAX_SENTENCES * 0.9 and characters <= MAX_CHARACTERS * 0.9:
                break
            profile.sentences.set(sentence, None)
            characters -= len(sentence)
