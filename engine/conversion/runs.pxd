cimport cython

from ...dicts.lexicon cimport Lexicon, Word
from .pronunciation cimport Pronunciation

cdef Py_ssize_t _MAX_RUNS


@cython.final
cdef class Run:
    cdef Word word, usual
    cdef double score
    cdef bint is_word, is_phrase, several
    cdef Pronunciation pronunciation
    cdef str following, dead_ends
    cdef list children


@cython.final
cdef class Runs:
    cdef Lexicon _lexicon
    cdef object _lock
    cdef dict _characters
    cdef Py_ssize_t _size

    @cython.locals(run=Run)
    cpdef Run first(self, Py_UCS4 char)

    @cython.locals(char=Py_UCS4, at=Py_ssize_t, child=Run)
    cpdef Run longer(self, Run run, str text, Py_ssize_t first, Py_ssize_t end)

    @cython.locals(readings=list, following=str)
    cdef Run _look_up(self, str part)

    cdef void _count(self)


@cython.locals(run=Run)
cpdef Run new_run(list readings, str following)
