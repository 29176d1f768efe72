cimport cython

from ..dicts.lexicon cimport Word

cdef double CHARACTERS, WORDS, FREQUENCY, READING, PER_WORD, ENDING


cdef class History:
    cdef public object word_state, char_state
    cdef public int near, middle, far


@cython.final
cdef class Scorer:
    cdef object _score_word, _score_char, _new_state, _word_start, _char_start, _no_context, _unused
    cdef bytes _affinities
    cdef int _classes
    cdef double _unknown, _near, _middle, _far, _neutral

    cpdef void begin(self, History into)

    @cython.locals(score=double)
    cpdef double alone(self, Word word) except? 1

    @cython.locals(frequency=double)
    cpdef double guess(self, Word word) noexcept

    @cython.locals(table=cython.p_const_uchar, classes=int, row=Py_ssize_t)
    cpdef double affinity(self, History history, int group) except? 1

    @cython.locals(group=int, characters=double, words=double, score=double, char=str)
    cpdef double follow(self, History history, Word word, History into) except? 1

    @cython.locals(characters=double)
    cpdef double ending(self, History history) except? 1
