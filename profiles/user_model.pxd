cimport cython

from ..dicts.lexicon cimport Lexicon, Word
from ..lm.scorer cimport Scorer

ctypedef float[::1] Floats

cdef str CHINESE_NUMERALS, LEARNED, SAVED, IMPORTED
cdef Py_ssize_t _CODE_POINTS, EPOCH, HALF_LIFE
cdef double WORDS_PER_CHARACTER, LEAST_EXPECTED_SOON, NEARBY_SPAN, HEAD_START, LEAST_EXPECTED, RARE, LEAST_HABIT, PRONOUN_CHANGE


@cython.final
cdef class Preference:
    cdef readonly str state
    cdef readonly double anywhere, context_free, upper_bound
    cdef double most_right
    cdef dict left, right, between

    cpdef bint has_neighbours(self) noexcept
    cpdef double after(self, str left) except? 1

    @cython.locals(score=double)
    cpdef double before(self, str left, str right) except? 1

    cpdef double lookahead(self, str left) except? 1

    @cython.locals(rights=dict)
    cpdef add(self, str left, str right, double weight)


@cython.final
cdef class UserModel:
    cdef readonly object weights
    cdef object _profile, _model
    cdef Lexicon _lexicon
    cdef Scorer _scorer
    cdef double _use, _recent, _nearby, _margin, _epoch, _imported
    cdef Py_ssize_t _committed, _erasures, _bias_revision
    cdef Floats _characters
    cdef str _habit_starts
    cdef bint _has_scores
    cdef dict _biases, _habits, _last_seen, _pronouns, _runs, _older_runs

    @cython.locals(score=double, char=Py_UCS4)
    cpdef double score(self, Word word) except? 1

    cpdef bint beats(self, double lead, double base_lead) except -1

    @cython.locals(preference=Preference, left=str, right=str, weight=double, uses=double, clock=double, age=double, kept=double, habit=double, forgiven=double, state=str, is_used=bint)
    cpdef Preference preference(self, entry, Word word, bint unrivalled=*)

    cpdef Preference habitual(self, Word word)

    @cython.locals(bias=double, biases=dict)
    cpdef bint refresh(self) except -1

    @cython.locals(score=double, text=str, char=Py_UCS4, at=Py_ssize_t)
    cdef double _habit_score(self, Word word) except? 1

    @cython.locals(word=Word, char=str)
    cpdef note_commit(self, list words)

    @cython.locals(oldest=Py_ssize_t, seen=Py_ssize_t, char=str, bias=double, scores=Floats)
    cdef _score_characters(self)

    @cython.locals(rate=double, expected=double, expected_since=double, often=double, soon=double)
    cdef double _use_score(self, Word word, double uses, double age) except? 1

    @cython.locals(floor=double, frequency=double, lift=double, contested=bint, rival=Word)
    cdef _weigh_imported(self, Preference preference, Word word, bint unrivalled, double forgiven)

    cdef double _estimate_at(self, Word word, double frequency) except? 1


@cython.locals(first=cython.Py_UCS4)
cpdef str context_name(Word word)
cpdef double agreement(str earlier, str pronoun) except? 1
