cimport cython

from ..dicts.lexicon cimport Word

cdef double RECENT_CHARACTER, RECENT_WORD, RECENT_SINGLE, RECENT_SCALE, RECENT_FLOOR, MOST_COUNTED


@cython.final
cdef class Climate:
    cdef public dict shifts
    cdef object _commits
    cdef Py_ssize_t _length
    cdef dict _words, _characters

    @cython.locals(score=double, count=double, expected=double, char=str, at=Py_ssize_t)
    cpdef double score(self, Word word) except? 1

    @cython.locals(word=Word, char=str)
    cdef _count(self, list words, Py_ssize_t step)


@cython.locals(count=Py_ssize_t)
cdef _step(dict counts, str name, Py_ssize_t step)
