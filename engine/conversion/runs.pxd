cimport cython

from ...dicts.lexicon cimport Lexicon, Word
from .pronunciation cimport Pronunciation

cdef Py_ssize_t _MAX_RUNS


@cython.final
cdef class Run:
    cdef Word word, usual
    cdef double score
    cdef bint is_word, several, is_open
    cdef Pronunciation pronunciation
    cdef str following
    cdef list children


@cython.final
cdef class Runs:
    cdef Lexicon _lexicon
    cdef object _lock
    cdef dict _characters
    cdef Py_ssize_t _size
    cdef Run _dead_end

    @cython.locals(run=Run)
    cpdef Run first(self, str char)

    @cython.locals(char=str, at=Py_ssize_t, child=Run)
    cpdef Run longer(self, Run run, str text, Py_ssize_t first, Py_ssize_t end)

    @cython.locals(readings=list, following=str)
    cdef Run _look_up(self, str part)

    cdef void _count(self)


@cython.locals(run=Run)
cpdef Run new_run(list readings, str following)
