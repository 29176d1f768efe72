"""Texts and word lists in, a model folder out."""

import os
import tempfile
from collections.abc import Callable, Sequence
from math import log
from pathlib import Path

import numpy as np

from ...dicts.errors import FileError
from ...dicts.lexicon import write_lexicon
from ...dicts.syllables import split_tone
from ...dicts.textfiles import files_under, read_text
from .. import model
from ..scorer import PERSON, RARE, UNSEEN
from ..weights import Weights, write_weights
from .arpa import compact, write_arpa
from .arrays import Floats, Ints, sums
from .classes import cluster, guess_classes
from .corpus import Corpus, clauses_of, corpus_of, joined
from .counts import count_ngrams
from .entries import entries, tone_slips
from .estimator import estimate
from .fitting import fit_weights, read_clauses
from .mining import mine
from .mixing import fit_factors
from .network import train_network
from .pruning import most_useful
from .recipe import Recipe, Text
from .rows import Rows, rows_for
from .segmenter import Segmenter
from .vocabulary import RESERVED, Vocabulary

STEPS = 9
MAX_CHARACTERS = 1_000_000_000  # positions are 32-bit
_CORPUS_SHARE = 0.7  # of a word's frequency; the word lists give the rest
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
            # By rename: a running engine has the old files mapped.
            for name in (*model.write_manifest(work), model.MANIFEST):
                os.replace(os.path.join(work, name), model.path_in(folder, name))
    except OSError as error:
        raise FileError(f"{error.filename or folder}: {error.strerror}") from error


def _train(recipe: Recipe, work: Path, step: Report, skip: Report) -> None:
    step("Reading texts")
    tuning = [clause for text in recipe.tuning for clause in read_clauses(Path(text.path), text.weight)]
    characters, text_of = _read_texts(recipe.texts, recipe, skip)
    titles = [_read_texts(recipe.titles, recipe, skip)[0]] if recipe.titles else []
    step("Reading word lists")
    vocabulary = Vocabulary(recipe, skip)
    step("Choosing words")
    corpus = characters.without_spelling()
    frequency = _choose_words(corpus, vocabulary)
    step("Segmenting")
    segmenter = Segmenter(vocabulary.words)
    corpus = segmenter.segment(corpus, np.log(frequency))
    if tuning:
        wanted = corpus_of((vocabulary.typed(clause.text) for clause in tuning), (clause.weight for clause in tuning))
        factors = fit_factors(corpus, text_of, segmenter.segment(wanted, np.log(frequency)), vocabulary.prior)
        weights = corpus.weights * factors[text_of].astype(np.float32)
        corpus, characters = corpus._replace(weights=weights), characters._replace(weights=weights)
    frequency = _frequency(corpus, vocabulary.prior)
    if recipe.word_ngrams:
        _write_word_model(work / model.WORDS, corpus, vocabulary, frequency, recipe)
    step("Clustering words")
    corpus, rows = _classify(corpus, vocabulary, frequency, recipe)
    step("Training the network")
    (work / model.NETWORK).write_bytes(train_network(corpus, rows, recipe.network_width, recipe.network_passes))
    del corpus
    step("Writing the lexicon")
    words = list(entries(vocabulary, frequency, rows.of_word, recipe.rare_forms))
    inherits_names = recipe.shipped_lexicon and not recipe.surnames
    names = (
        model.load_model().lexicon.name_records() if inherits_names else vocabulary.people.records(vocabulary.readings)
    )
    write_lexicon(str(work / model.LEXICON), words, tone_slips(words), names, PERSON)
    del words
    step("Estimating character n-grams")
    _write_character_model(work / model.CHARACTERS, joined([characters, *titles]), vocabulary, recipe)
    step("Fitting the weights")
    write_weights(str(work / model.WEIGHTS), Weights())
    if tuning:
        files = model.map_files(str(work), model.write_manifest(str(work)))
        del files[model.WEIGHTS]  # Windows cannot write a file that is mapped
        write_weights(str(work / model.WEIGHTS), fit_weights(model.Model(str(work), files), tuning))


def _read_texts(texts: list[Text], recipe: Recipe, skip: Report) -> tuple[Corpus, Ints]:
    """The texts as one corpus, and the number of the text that each clause is from."""
    corpora, numbers = list[Corpus](), list[int]()
    size = 0
    for number, text in enumerate(texts):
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
                numbers.append(number)
                if (size := size + len(corpora[-1].symbols)) > MAX_CHARACTERS:
                    raise FileError(f"{path}: the texts pass the limit of {MAX_CHARACTERS:,} characters")
    if not corpora:
        raise FileError("no Chinese text to train on")
    return joined(corpora), np.repeat(np.array(numbers, np.int32), [len(corpus.weights) for corpus in corpora])


def _frequency(corpus: Corpus, prior: Floats) -> Floats:
    counts = sums(corpus.symbols, corpus.weight_at(), len(prior))
    counts[0] = 0
    return _CORPUS_SHARE * counts / counts.sum() + (1 - _CORPUS_SHARE) * prior


def _choose_words(corpus: Corpus, vocabulary: Vocabulary) -> Floats:
    """Add mined words to the vocabulary, drop those that earn nothing, and return the frequencies of the rest."""
    segmenter = Segmenter(vocabulary.words)
    frequency = _frequency(segmenter.segment(corpus.sample(_SAMPLE), np.log(vocabulary.prior)), vocabulary.prior)
    corpus = segmenter.segment(corpus, np.log(frequency))
    frequency = _frequency(corpus, vocabulary.prior)
    levels = count_ngrams(corpus, len(frequency), 4)
    found = mine(levels, vocabulary.words)
    added = vocabulary.add(list(found))
    counts = np.array([found[word] for word in added])
    frequency = np.append(frequency, _CORPUS_SHARE * counts / len(corpus.symbols))
    return frequency[vocabulary.prune(frequency, np.append(levels[0].seen, counts) > 0)]


def _classify(corpus: Corpus, vocabulary: Vocabulary, frequency: Floats, recipe: Recipe) -> tuple[Corpus, Rows]:
    """The corpus as rows of the network, and those rows."""
    names = vocabulary.names(frequency)
    corpus = corpus._replace(symbols=np.where(names[corpus.symbols], np.int32(PERSON), corpus.symbols))
    unigrams, bigrams = count_ngrams(corpus, len(frequency), 2)
    class_of = cluster(bigrams, unigrams.seen, recipe.classes)
    class_of[names] = PERSON
    guess_classes(vocabulary.words, unigrams.seen, class_of)
    rows = rows_for(vocabulary, frequency, unigrams.seen, class_of, recipe)
    return corpus._replace(symbols=rows.of_word[corpus.symbols]), rows


def _write_word_model(path: Path, corpus: Corpus, vocabulary: Vocabulary, frequency: Floats, recipe: Recipe) -> None:
    # The lexicon rounds frequencies, and the scorer must agree with us on which words are rare.
    common = np.rint(np.log10(frequency) * 20) / 20 >= RARE
    common[:RESERVED] = True
    number = np.where(common, np.cumsum(common) - 1, UNSEEN).astype(np.int32)
    words = [word for word, is_common in zip(vocabulary.words, common, strict=True) if is_common]
    prior = sums(number, vocabulary.prior, len(words))
    corpus = corpus._replace(symbols=number[corpus.symbols])
    write_ngrams(path, corpus, words, prior, recipe.word_order, recipe.word_ngrams, recipe.reduce)
    compact(path, recipe.word_order, recipe.bits)


def _write_character_model(path: Path, corpus: Corpus, vocabulary: Vocabulary, recipe: Recipe) -> None:
    # The word lists join the text, so that the model can spell words that the text lacks.
    listed = corpus_of(vocabulary.listed, ((1e6 * prior) ** 0.5 for prior in vocabulary.listed.values()))
    corpus = joined([corpus, listed])
    code_points = np.union1d(np.flatnonzero(np.bincount(corpus.symbols)), [UNSEEN])
    number = np.zeros(code_points[-1] + 1, np.int32)
    number[code_points] = np.arange(len(code_points))
    words = vocabulary.words[: UNSEEN + 1] + [chr(code) for code in code_points[UNSEEN + 1 :]]
    prior = sums(number[listed.symbols], listed.weight_at() ** 2, len(words)) + 1e-3
    corpus = corpus._replace(symbols=number[corpus.symbols])
    order, budget, sounds = recipe.character_order, recipe.character_ngrams, _sounds(words, vocabulary)
    write_ngrams(path, corpus, words, prior / prior.sum(), order, budget, recipe.reduce, sounds)
    compact(path, recipe.character_order, recipe.bits)


def _sounds(characters: list[str], vocabulary: Vocabulary) -> Ints:
    """A number for each character, the same for those that sound alike but for the tone."""
    readings = (vocabulary.readings.standard(char) if len(char) == 1 else [] for char in characters)
    sounds = [split_tone(found[0][0])[0] if found else char for char, found in zip(characters, readings, strict=True)]
    return np.unique(sounds, return_inverse=True)[1]


def write_ngrams(
    path: Path,
    corpus: Corpus,
    words: Sequence[str],
    prior: Floats,
    order: int,
    budget: int,
    reduce: bool,
    sounds: Ints | None = None,
) -> None:
    """Estimate a model of at most about `budget` n-grams, and write it in ARPA format."""
    levels = [level for level in count_ngrams(corpus, len(words), order) if len(level.word)]
    kept = most_useful(levels, prior, budget, reduce=reduce, sounds=sounds)
    write_arpa(path, words, levels, kept, estimate(levels, kept, prior, reduce=reduce))
