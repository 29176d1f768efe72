cimport cython

cdef double _ESCAPE


@cython.final
cdef class Match:
    cdef readonly str rest, before
    cdef readonly Py_ssize_t length, at, count, number, agreed
    cdef readonly double likeness, weight, vote


@cython.locals(
    match=Match, matches=list, numbers=list, longer=list, fresh=list, text=str, context=str, pairs=list, pair=str, at=Py_ssize_t,
    length=Py_ssize_t, left=double, total=double,
)
cpdef list matches_of(index, str fragment, list contexts)


@cython.locals(match=Match, path=str, at=Py_ssize_t, votes=dict)
cpdef str consensus(list matches)


@cython.locals(shared=Py_ssize_t, pair=str)
cdef double _likeness(str text, list pairs) except -1


@cython.locals(length=Py_ssize_t, most=Py_ssize_t)
cdef Py_ssize_t _shared_end(str text, Py_ssize_t end, str context) except -1
