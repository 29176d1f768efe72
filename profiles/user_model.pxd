cimport cython

from ..dicts.lexicon cimport Lexicon, Word
from ..lm.scorer cimport Scorer

cdef double RECENT_HALF_LIFE, NEARBY_SPAN, HEAD_START, LEAST_EXPECTED, RARE, LEAST_HABIT, PRONOUN_CHANGE


@cython.final
cdef class Preference:
    cdef readonly object entry
    cdef readonly double anywhere, context_free, upper_bound
    cdef double most_right
    cdef dict left, right, between

    cpdef double after(self, str left) except? 1

    @cython.locals(score=double)
    cpdef double before(self, str left, str right) except? 1

    cpdef double lookahead(self, str left) except? 1
    cpdef add(self, str left, str right, double weight)


@cython.final
cdef class UserModel:
    cdef readonly object weights
    cdef object _profile, _model
    cdef Lexicon _lexicon
    cdef Scorer _scorer
    cdef double _use, _recent_word, _recent_character, _nearby, _margin, _epoch, _imported
    cdef Py_ssize_t _committed, _erasures, _bias_revision
    cdef dict _biases, _habits, _last_seen, _pronouns, _runs, _older_runs

    @cython.locals(score=double, text=str, char=str, seen=Py_ssize_t)
    cpdef double score(self, Word word) except? 1

    cpdef bint beats(self, double lead, double base_lead) except -1

    @cython.locals(preference=Preference, left=str, right=str, age=double, kept=double, forgiven=double, is_used=bint)
    cpdef Preference preference(self, entry, Word word, bint unrivalled=*)

    cpdef Preference habitual(self, Word word)

    @cython.locals(bias=double, biases=dict)
    cpdef bint refresh(self) except -1

    @cython.locals(score=double, text=str, char=str, at=Py_ssize_t)
    cdef double _habit_score(self, Word word) except? 1

    @cython.locals(word=Word, char=str)
    cpdef note_commit(self, list words)

    @cython.locals(expected=double, recent=double)
    cdef double _use_score(self, Word word, double uses, double age) except? 1

    @cython.locals(floor=double, frequency=double, lift=double, contested=bint, rival=Word)
    cdef _weigh_imported(self, Preference preference, Word word, bint unrivalled, double forgiven)

    cdef double _estimate_at(self, Word word, double frequency) except? 1


cpdef str context_name(Word word)
cpdef double agreement(str earlier, str pronoun) except? 1
