cimport cython

from ...dicts.codes cimport reading_of
from ...dicts.lexicon cimport Word


@cython.locals(tokens=list, readings=dict, at=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, word=Word, part=Word, text=str)
cpdef list tokens_of(list words)

cdef Py_ssize_t _end_of_run(list words, Py_ssize_t at) except -1


@cython.locals(word=Word)
cdef bint _is_alphanumeric(list words, Py_ssize_t at) except -1
