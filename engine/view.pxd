cimport cython


@cython.final
cdef class Candidate:
    cdef readonly str text, original
    cdef readonly object group
    cdef readonly Py_ssize_t start, end
