cimport cython

from ..dicts.lexicon cimport Word

cdef double USE_WEIGHT, USE_SCALE, USE_PRIOR, MOST_USE, PAIR_WEIGHT, PRONOUN_CHANGE
cdef double RECENT_CHARACTER, RECENT_WORD, RECENT_SINGLE, RECENT_SCALE, RECENT_FLOOR, MOST_COUNTED


@cython.final
cdef class Preference:
    cdef readonly object entry
    cdef readonly double anywhere, context_free, upper_bound
    cdef double _most_before
    cdef dict _after, _before, _between

    cpdef double after(self, str left) except? 1

    @cython.locals(between=dict)
    cpdef double before(self, str left, str right) except? 1

    @cython.locals(between=dict)
    cpdef double lookahead(self, str left) except? 1

    @cython.locals(left=str, right=str, kept=double, weight=double, uses=double, expected=double)
    cdef _weigh(self, double frequency, double clock)


@cython.final
cdef class UserModel:
    cdef readonly str pronoun
    cdef object _profile, _model, _commits
    cdef Py_ssize_t _length, _pronoun_age
    cdef dict _biases, _words, _characters

    cpdef Preference preference(self, entry, Word word)

    @cython.locals(score=double, count=double, expected=double, weight=double, char=str, at=Py_ssize_t)
    cpdef double score(self, Word word) except? 1

    @cython.locals(word=Word, char=str)
    cdef _count(self, list words, Py_ssize_t step)


cpdef str context_name(Word word)
cpdef double agreement(str earlier, str pronoun) except? 1
cpdef bint beats(double lead, double base_lead) except -1


@cython.locals(count=Py_ssize_t)
cdef _step(dict counts, str name, Py_ssize_t step)
