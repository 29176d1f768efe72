cimport cython


@cython.final
cdef class KeySet:
    cdef readonly list ordered

    @cython.locals(at=Py_ssize_t)
    cpdef bint has(self, str key) except -1
