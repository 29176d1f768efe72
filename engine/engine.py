"""The library's entry point: one model, one profile, any number of sessions."""

from __future__ import annotations

from ..dicts.codes import code_of, reading_of
from ..dicts.collector import collector_paused
from ..dicts.errors import OptionError, ProfileError
from ..dicts.secrets import replaced, secret_spans
from ..dicts.syllables import Reading, parse_reading
from ..lm.model import load_model
from ..profiles import forgetting, shortcuts
from ..profiles.profile import Profile
from ..profiles.shortcuts import Shortcut
from .completion.completer import COMPLETION_METHODS, Cluster, Completer, Completion
from .completion.sentences import GAP
from .completion.store import Learned
from .completion.suggester import Suggester
from .conversion.batch import Sentence, convert, in_simplified, rank
from .conversion.dictionary import Dictionary
from .conversion.reverse import ReverseConverter
from .conversion.tokens import Token, tokens_of
from .editing.editor import Editor
from .editing.session import Session
from .learning import listing, phrases
from .learning.explain import Explanation, explain
from .learning.history import Week, weeks
from .learning.learner import catch_up
from .options import Options, checked_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from os import PathLike
    from typing import Self

    from ..lm.neural.reranker import Reranker
    from ..profiles.exchange.results import Exported, Imported
    from .learning.files import LearnedFiles


class Engine:
    """Converts Zhuyin for one person, and learns from them. Threads may share it."""

    def __init__(
        self, profile: str | PathLike[str] | None = None, model: str | PathLike[str] | None = None, neural: bool = False
    ) -> None:
        """Without a `profile` file it learns in memory and writes nothing. `model` is a folder that `train` made."""
        self._model, reranker = load_model(model), _load_reranker() if neural else None
        self.profile = Profile(profile)
        self._dictionary = Dictionary(self._model, self.profile)
        self._dictionary.reranker = reranker
        self._reverse = ReverseConverter(self._dictionary)
        self._phrase_book = listing.PhraseBook(self.profile)
        self._completer = Completer(self._reverse)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the profile. Every commit is saved already, unless `warning` says otherwise."""
        self.profile.close()

    @property
    def warning(self) -> str | None:
        """Why what is learned cannot be saved just now, if so. Front ends should show it."""
        return self.profile.warning

    @property
    def neural(self) -> bool:
        """Whether the neural reranker is on. Turning it on raises ModelError if it is not installed."""
        return self._dictionary.reranker is not None

    @neural.setter
    def neural(self, on: bool) -> None:
        self._dictionary.reranker = _load_reranker() if on else None

    def session(self, **options: object) -> Session:
        """A new text field. The options are the fields of `Options`."""
        self._check_open()
        checked = Options.checked(options)
        return Session(Editor(self._reverse, Suggester(self._completer, checked), checked))

    def convert(
        self, zhuyin: str, *, context: str = "", toneless: bool = False, fuzzy: bool = False, simplified: bool = False
    ) -> str:
        """The likeliest text for Zhuyin that follows the text `context`. It uses the profile and never changes it."""
        self._ready()
        text = convert(self._reverse, checked_text(zhuyin), checked_text(context), toneless, fuzzy)
        if simplified:
            from ..dicts import scripts

            return scripts.simplified(text, self._reverse.syllables)
        return text

    def rank(
        self,
        zhuyin: str,
        limit: int = 5,
        *,
        context: str = "",
        toneless: bool = False,
        fuzzy: bool = False,
        simplified: bool = False,
    ) -> list[Sentence]:
        """The likeliest texts for Zhuyin, best first. The first is the one that `convert` gives."""
        self._ready()
        sentences = rank(self._reverse, checked_text(zhuyin), checked_text(context), toneless, fuzzy, limit)
        return (in_simplified(sentences, self._reverse) if simplified else sentences)[:limit]

    def convert_keys(self, keys: str, /, **options: object) -> str:
        """The text that typing these keys gives. It takes a session's options, and never changes the profile."""
        return self.session(**options | {"learn": False, "complete": False}).type_out(keys)

    def read(self, text: str) -> str:
        """A text's syllables, between spaces. What is not Chinese stays as it is."""
        self._ready()
        syllables = self._reverse.syllables(checked_text(text))
        return " ".join("".join([f" {s} " if s else char for char, s in zip(text, syllables, strict=True)]).split())

    def readings(self, text: str) -> list[Reading]:
        """Each way that the lexicon reads a character or a word, the commonest first."""
        return [reading_of(word.code) for word in self._model.lexicon.readings(checked_text(text))]

    def annotate(self, text: str) -> list[Token]:
        """A text's words, with their standard readings in that context. Their texts join to the whole."""
        self._ready()
        with collector_paused():
            return tokens_of(self._reverse.words(checked_text(text)))

    def segment(self, text: str) -> list[str]:
        """A text cut into words, whatever the profile holds."""
        with collector_paused():
            return [token.text for token in tokens_of(self._reverse.cut(checked_text(text), as_read=True))]

    def add_phrase(self, text: str, reading: str | None = None) -> phrases.Added:
        """Save a phrase, which then wins over its homophones. Without a reading the lexicon supplies one.

        Text that is not Chinese with a syllable to each character, such as an address, becomes a shortcut.
        """
        self._ready()
        return phrases.add_phrase(self._reverse, checked_text(text), checked_text(reading or ""))

    def forget(self, text: str) -> int:
        """Erase a phrase from the profile, and block it if it is built in. `add_phrase` or `unblock` lifts that.

        Returns the number of stored sentences that went with it.
        """
        self._ready()
        return phrases.forget(self._dictionary, checked_text(text))

    def unblock(self, text: str) -> bool:
        """Let a forgotten or blocked phrase be offered and learned again. Returns whether it was barred."""
        self._ready()
        return forgetting.allow(self.profile, checked_text(text))

    def remove_phrase(self, text: str, reading: str) -> None:
        """Drop a phrase under one reading, as when correcting it. Unlike `forget`, this erases nothing else."""
        self._ready()
        with self.profile.changing(wait=True):
            self.profile.delete(code_of(parse_reading(checked_text(reading))), checked_text(text))

    def add_shortcut(self, text: str, trigger: str) -> None:
        """Save any text under a reading or an ASCII abbreviation. It is a candidate, and never enters a sentence."""
        self._ready()
        shortcuts.add(self.profile, checked_text(trigger), checked_text(text))

    def remove_shortcut(self, trigger: str, text: str | None = None) -> int:
        """Erase one text of a trigger, or all of them. Returns how many there were."""
        self._ready()
        return shortcuts.remove(self.profile, checked_text(trigger), None if text is None else checked_text(text))

    def shortcuts(self) -> list[Shortcut]:
        """Every shortcut, in the order of the triggers."""
        self._ready()
        return shortcuts.listing(self.profile)

    def history(self) -> list[Week]:
        """How much was typed, and how often it was corrected, in each week with any typing. The oldest is first."""
        self._ready()
        return weeks(self.profile)

    def clear(self) -> None:
        """Erase all that the profile holds."""
        self._ready()
        self.profile.clear()
        self._dictionary.refresh()  # drops what it remembers of recent typing

    def back_up(self, path: str | PathLike[str]) -> None:
        """Copy the profile to a file, as it is at one moment, whoever else is using it."""
        self._ready()
        self.profile.back_up(path)

    def restore(self, path: str | PathLike[str]) -> None:
        """Replace the profile by a backup. Other engines follow. A file that is no whole profile changes nothing."""
        self._ready()
        self.profile.restore(path)
        self._dictionary.refresh()

    def phrases(self, query: str = "") -> list[listing.Phrase]:
        """The profile's phrases: all, or those whose text or reading holds the query."""
        return list(self.find_phrases(query))

    def find_phrases(self, query: str = "", state: str = "") -> Sequence[listing.Phrase]:
        """As `phrases`, of one `state` if given, for reading a page at a time: `find_phrases("ㄋㄏ")[:50]`."""
        self._ready()
        return self._phrase_book.search(checked_text(query), state)

    def stats(self) -> listing.Stats:
        """Count what the profile holds."""
        self._ready()
        return listing.stats(self.profile)

    def explain(self, query: str) -> list[Explanation]:
        """Why the homophones of a reading, or of each reading of a text, rank as they do."""
        self._ready()
        return explain(self._reverse, Dictionary(self._model, Profile()), checked_text(query))

    def import_phrases(self, path: str | PathLike[str], *, preview: bool = False) -> Imported:
        """Merge an export, a list or another engine's user dictionary. A `preview` only reports what would change."""
        from .learning.importing import import_phrases

        self._ready()
        return import_phrases(self._reverse, path, preview)

    def export_phrases(self, path: str | PathLike[str], format: str = "shunshou") -> Exported:
        """Write the profile to a file: all of it in our format, or its phrases in another engine's."""
        from ..profiles.exchange.export import export_phrases

        self._ready()
        return export_phrases(self.profile, self._model.lexicon, path, format)

    def learn_files(self, *paths: str | PathLike[str], authors: Collection[str] = ()) -> LearnedFiles:
        """`learn_text` for the prose in documents and folders. In a chat, only the lines of the `authors` count."""
        from .learning.files import learn_files

        self._ready()
        return learn_files(self.profile, self.learn_text, paths, [authors] if isinstance(authors, str) else authors)

    def learn_text(self, text: str) -> Learned:
        """Learn vocabulary and sentences from the user's own writing. Returns the sentences kept and skipped."""
        from .learning.documents import learn_vocabulary, vocabulary_of

        self._ready()
        text = checked_text(text)
        text = replaced(text, secret_spans(text, self._model.lexicon), GAP)
        with collector_paused():
            vocabulary = vocabulary_of(self._reverse, text)
            with self.profile.changing(wait=True):
                learn_vocabulary(self.profile, vocabulary)
                return self._completer.store.add_document(text)

    def complete(self, text: str, method: str = "partial") -> list[Completion]:
        """How the last sentence of a text may go on, by what the user wrote before. The best proposal is first.

        The methods "retrieval" and "clustering" give the rest of the most similar sentence, however little that is.
        """
        self._ready()
        if method not in COMPLETION_METHODS:
            raise OptionError(f"method must be one of {', '.join(COMPLETION_METHODS)}, not {method!r}")
        return self._completer.complete(checked_text(text), method)

    def clusters(self) -> list[Cluster]:
        """The stored sentences in groups of similar ones, largest first."""
        self._ready()
        return self._completer.clusters()

    def sentences(self) -> dict[str, int]:
        """The sentences that are kept for completion, and how often each was written."""
        self._ready()
        with self.profile.lock:
            return {text: int(count) for text, count in self.profile.sentences.all().items()}

    def forget_sentence(self, sentence: str) -> None:
        """Erase one stored sentence. Unlike a forgotten phrase, it can be learned again."""
        self._ready()
        self._completer.store.remove(checked_text(sentence))

    def forget_sentences(self) -> None:
        """Erase every stored sentence. Phrases stay."""
        self._ready()
        self._completer.store.remove_all()

    def _ready(self) -> None:
        """Take in what other processes have learned. A session does that as each text begins."""
        self._check_open()
        catch_up(self._dictionary)

    def _check_open(self) -> None:
        if self.profile.closed:
            raise ProfileError("the engine is closed")


def _load_reranker() -> Reranker:
    from ..lm.neural.installation import load_reranker

    return load_reranker()
