cimport cython

from ...dicts.lexicon cimport Word

cdef Py_ssize_t _LONGEST, _LEAST_SIGHTINGS


@cython.locals(word=Word, words=dict, uses=dict, parts=list, clauses=list)
cpdef vocabulary_of(reverse, str text)


@cython.locals(
    word=Word, words=list, distinct=dict, parts=set, bound=set, runs=dict, counts=dict, text=str, has_bound=bint,
    start=Py_ssize_t, end=Py_ssize_t, times=Py_ssize_t, count=Py_ssize_t,
)
cpdef list repeated_words(list clauses)


@cython.locals(word=Word, part=Word, words=list, text=str, at=Py_ssize_t, end=Py_ssize_t, last=Py_ssize_t)
cdef list _joined(list parts, dict new, set starts)
