cimport cython

from .nodes cimport Column, Hypothesis, Prefix


@cython.final
cdef class Splice:
    cdef Py_ssize_t _columns
    cdef dict _successors
    cdef double _shift, _base_shift

    @cython.locals(at=Py_ssize_t, before=Hypothesis, after=Hypothesis)
    cdef compare(self, list old, list fresh)

    @cython.locals(at=Py_ssize_t, origin=Py_ssize_t, column=Column, prefix=Prefix)
    cdef bint is_possible(self, list columns, Py_ssize_t end, Py_ssize_t keys, Py_ssize_t edited) except -1

    @cython.locals(at=Py_ssize_t, column=Column, hypothesis=Hypothesis)
    cdef attach(self, list columns, Py_ssize_t end)

    cdef bint _matches(self, Hypothesis old, Hypothesis fresh) except -1
