"""Texts and word lists in, a model folder out."""

import os
import tempfile
from collections.abc import Callable, Sequence
from math import log
from pathlib import Path

import numpy as np

from ...dicts.errors import FileError
from ...dicts.lexicon import write_lexicon
from ...dicts.textfiles import files_under, read_text
from .. import model
from ..scorer import RARE, UNSEEN
from .arpa import compact, write_arpa
from .arrays import Floats, sums
from .classes import affinities, cluster
from .corpus import Corpus, clauses_of, corpus_of, joined
from .counts import count_ngrams
from .estimator import estimate
from .mining import mine
from .pruning import most_useful
from .recipe import Recipe
from .segmenter import Segmenter
from .vocabulary import RESERVED, Vocabulary

STEPS = 9
MAX_CHARACTERS = 1_000_000_000  # positions are 32-bit
_CORPUS_SHARE = 0.8  # of a word's frequency; the word lists give the rest
_LEAST_WEIGHT = 1e-12  # of a text: much less is 0 in 32 bits
_SAMPLE = 1_500_000  # clauses that are enough for a first estimate of word frequencies

Report = Callable[[str], None]


def _ignore(_: str) -> None:
    pass


def train(recipe: Recipe, folder: str | os.PathLike[str], *, step: Report = _ignore, skip: Report = _ignore) -> None:
    """`step` is told as each of the STEPS begins, and `skip` of all input that is left out."""
    folder = os.path.abspath(folder)
    try:
        os.makedirs(folder, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".training") as work:
            _train(recipe, Path(work), step, skip)
            model.write_manifest(work)
            for name in (*model.FILES, model.MANIFEST):  # by rename: a running engine has the old files mapped
                os.replace(os.path.join(work, name), model.path_in(folder, name))
    except OSError as error:
        raise FileError(f"{error.filename or folder}: {error.strerror}") from error


def _train(recipe: Recipe, work: Path, step: Report, skip: Report) -> None:
    step("Reading texts")
    characters = _read_texts(recipe, skip)
    step("Reading word lists")
    vocabulary = Vocabulary(recipe, skip)
    step("Finding new words")
    corpus = characters.without_spelling()
    frequency = _with_new_words(corpus, vocabulary)
    step("Segmenting")
    corpus = Segmenter(vocabulary.words).segment(corpus, np.log(frequency))
    frequency = _frequency(corpus, vocabulary.prior)
    step("Clustering words")
    unigrams, bigrams = count_ngrams(corpus, len(frequency), 2)
    class_of = cluster(bigrams, unigrams.seen, recipe.classes)
    (work / model.AFFINITIES).write_bytes(affinities(corpus, class_of, recipe.classes))
    step("Writing the lexicon")
    write_lexicon(str(work / model.LEXICON), vocabulary.entries(frequency, class_of), [], UNSEEN)
    step("Estimating word n-grams")
    _write_word_model(work / model.WORDS, corpus, vocabulary, frequency, recipe)
    del corpus, unigrams, bigrams
    step("Estimating character n-grams")
    _write_character_model(work / model.CHARACTERS, characters, vocabulary, recipe)
    step("Compacting")
    compact(work / model.WORDS, recipe.word_order, recipe.bits)
    compact(work / model.CHARACTERS, recipe.character_order, recipe.bits)


def _read_texts(recipe: Recipe, skip: Report) -> Corpus:
    corpora: list[Corpus] = []
    size = 0
    for text in recipe.texts:
        for path in files_under([Path(text.path)]):
            try:
                clauses = clauses_of(read_text(path), recipe.spellings)
            except FileError as error:
                if path == Path(text.path):
                    raise
                skip(str(error))
                continue
            if not clauses:
                skip(f"{path}: no Chinese text")
            elif text.weight:
                # A repeated clause is one phrase: it counts once, and weighs only a little more.
                weight = max(text.weight, _LEAST_WEIGHT)
                corpora.append(corpus_of(clauses, (weight * (1 + log(n) / 2) for n in clauses.values())))
                if (size := size + len(corpora[-1].symbols)) > MAX_CHARACTERS:
                    raise FileError(f"{path}: the texts pass the limit of {MAX_CHARACTERS:,} characters")
    if not corpora:
        raise FileError("no Chinese text to train on")
    return joined(corpora)


def _frequency(corpus: Corpus, prior: Floats) -> Floats:
    counts = sums(corpus.symbols, corpus.weight_at(), len(prior))
    counts[0] = 0
    return _CORPUS_SHARE * counts / counts.sum() + (1 - _CORPUS_SHARE) * prior


def _with_new_words(corpus: Corpus, vocabulary: Vocabulary) -> Floats:
    """Add mined words to the vocabulary, and return every word's frequency."""
    segmenter = Segmenter(vocabulary.words)
    frequency = _frequency(segmenter.segment(corpus.sample(_SAMPLE), np.log(vocabulary.prior)), vocabulary.prior)
    corpus = segmenter.segment(corpus, np.log(frequency))
    frequency = _frequency(corpus, vocabulary.prior)
    found = mine(count_ngrams(corpus, len(frequency), 4), vocabulary.words)
    added = vocabulary.add(list(found))
    return np.append(frequency, [_CORPUS_SHARE * found[word] / len(corpus.symbols) for word in added])


def _write_word_model(path: Path, corpus: Corpus, vocabulary: Vocabulary, frequency: Floats, recipe: Recipe) -> None:
    # The lexicon rounds frequencies, and the scorer must agree with us on which words are rare.
    common = np.rint(np.log10(frequency) * 20) / 20 >= RARE
    common[:RESERVED] = True
    number = np.where(common, np.cumsum(common) - 1, UNSEEN).astype(np.int32)
    words = [word for word, is_common in zip(vocabulary.words, common, strict=True) if is_common]
    prior = sums(number, vocabulary.prior, len(words))
    corpus = corpus._replace(symbols=number[corpus.symbols])
    write_ngrams(path, corpus, words, prior, recipe.word_order, recipe.word_ngrams, recipe.reduce)


def _write_character_model(path: Path, corpus: Corpus, vocabulary: Vocabulary, recipe: Recipe) -> None:
    # The word lists join the text, so that the model can spell words that the text lacks.
    listed = corpus_of(vocabulary.words[RESERVED:], np.sqrt(vocabulary.prior[RESERVED:] * 1e6).tolist())
    corpus = joined([corpus, listed])
    code_points = np.union1d(np.flatnonzero(np.bincount(corpus.symbols)), [UNSEEN])
    number = np.zeros(code_points[-1] + 1, np.int32)
    number[code_points] = np.arange(len(code_points))
    words = vocabulary.words[: UNSEEN + 1] + [chr(code) for code in code_points[UNSEEN + 1 :]]
    prior = sums(number[listed.symbols], listed.weight_at() ** 2, len(words)) + 1e-3
    corpus = corpus._replace(symbols=number[corpus.symbols])
    write_ngrams(
        path, corpus, words, prior / prior.sum(), recipe.character_order, recipe.character_ngrams, recipe.reduce
    )


def write_ngrams(
    path: Path, corpus: Corpus, words: Sequence[str], prior: Floats, order: int, budget: int, reduce: bool
) -> None:
    """Estimate a model of at most about `budget` n-grams, and write it in ARPA format."""
    levels = [level for level in count_ngrams(corpus, len(words), order) if len(level.word)]
    kept = most_useful(levels, prior, budget, reduce=reduce)
    write_arpa(path, words, levels, kept, estimate(levels, kept, prior, reduce=reduce))
