cimport cython

from ..dicts.lexicon cimport Word


@cython.final
cdef class Climate:
    cdef public dict shifts
    cdef object _commits
    cdef Py_ssize_t _length
    cdef dict _words, _characters

    @cython.locals(score=double, count=double, expected=double, char=str)
    cpdef double score(self, Word word) except? 1
