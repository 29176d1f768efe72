cimport cython


@cython.final
cdef class Leaning:
    cdef readonly object memory
    cdef public double anywhere
    cdef readonly double most
    cdef double _hope
    cdef dict _after, _before, _between

    cpdef double after(self, str left) except? 1

    @cython.locals(between=dict)
    cpdef double before(self, str left, str right) except? 1

    @cython.locals(between=dict)
    cpdef double hope(self, str left) except? 1
