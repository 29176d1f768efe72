cimport cython

from ..dicts.codes cimport known_part, matching

cdef Py_ssize_t START


@cython.final
cdef class KeySet:
    cdef readonly Py_ssize_t size
    cdef dict _packed, _groups

    cpdef bint has(self, str key) except -1

    @cython.locals(group=list, known=str)
    cpdef list matches(self, str key)

    @cython.locals(group=list, at=Py_ssize_t)
    cdef bint _holds(self, str key) except -1

    @cython.locals(group=list)
    cdef list _group(self, str start)
