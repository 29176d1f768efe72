cimport cython


@cython.final
@cython.no_gc
cdef class Candidate:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end
