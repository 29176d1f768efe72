cimport cython

from ..dicts.lexicon cimport Word

cdef double CHARACTERS, WORDS, FREQUENCY, READING, PER_WORD, LONE_WORD, ENDING, ENDING_NEAR, ENDING_MIDDLE, _MOST_PAIR_LIFT


cdef class History:
    cdef public object word_state, char_state
    cdef public int near, middle, far
    cdef public double end_weight


@cython.final
cdef class Scorer:
    cdef object _score_word, _score_char, _new_state, _word_start, _char_start, _no_context, _unused
    cdef bytes _affinities
    cdef int _classes
    cdef double _unknown, _near, _middle, _far, _neutral

    cpdef void begin(self, History into)

    @cython.locals(score=double)
    cpdef double context_free(self, Word word) except? 1

    @cython.locals(frequency=double)
    cpdef double estimate(self, Word word) noexcept

    @cython.locals(table=cython.p_const_uchar, classes=int, row=Py_ssize_t)
    cpdef double affinity(self, History history, int word_class) except? 1

    @cython.locals(word_class=int, characters=double, words=double, score=double, char=str)
    cpdef double advance(self, History history, Word word, History into, double least) except? 1

    @cython.locals(characters=double, table=cython.p_const_uchar, near=int, middle=int)
    cdef double _clause_end(self, History history) except? 1

    @cython.locals(score=double)
    cpdef double end_score(self, History history) except? 1

    @cython.locals(characters=double)
    cpdef double preview(self, History history, str char, int word_class) except? 1
