cimport cython

from ..dicts.lexicon cimport Word
from .network cimport Network
from .tables cimport ClassTables

cdef double _RARE
cdef int _BOUNDARY, _NUMBER, _LATIN


cdef class History:
    cdef public object word_state, char_state
    cdef public bytearray units
    cdef public int near, middle, far
    cdef public double end_weight


@cython.final
cdef class Scorer:
    cdef object _score_word, _score_char, _new_state, _word_start, _char_start, _no_context, _unused
    cdef Network _network
    cdef ClassTables _tables
    cdef int _person
    cdef double _unknown, _frequency, _reading, _per_word, _characters, _words, _lift
    cdef double _end_characters, _end_lift, _lone_word

    cpdef void begin(self, History into)

    @cython.locals(score=double)
    cpdef double context_free(self, Word word) except? 1

    @cython.locals(frequency=double)
    cpdef double estimate(self, Word word) noexcept

    @cython.locals(spelling=double, char=str)
    cpdef double spelling_penalty(self, Word word) except? -1

    cpdef double affinity(self, History history, int word_class) except? 1

    @cython.locals(word_class=int, characters=double, words=double, score=double, char=str)
    cpdef double advance(self, History history, Word word, History into, double least) except? 1

    @cython.locals(characters=double)
    cdef double _clause_end(self, History history) except? 1

    @cython.locals(score=double)
    cpdef double end_score(self, History history) except? 1

    @cython.locals(characters=double)
    cpdef double preview(self, History history, str char, int word_class) except? 1
