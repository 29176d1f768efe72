cimport cython


@cython.final
cdef class Candidate:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end
