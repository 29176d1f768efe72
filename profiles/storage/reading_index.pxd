cimport cython

from ...dicts.codes cimport covers, is_partial, known_part

cdef Py_ssize_t START, _SCANNED


@cython.final
cdef class ReadingIndex:
    cdef readonly Py_ssize_t size
    cdef dict _groups

    cpdef bint has(self, str code) except -1

    @cython.locals(lines=str, known=str, line=str, found=list, at=Py_ssize_t)
    cpdef list matches(self, str code)


@cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t, at=Py_ssize_t)
cdef Py_ssize_t _find(str lines, str wanted) except -2
