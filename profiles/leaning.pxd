cimport cython

cdef double USE_WEIGHT, USE_SCALE, USE_PRIOR, MOST_USE, PAIR_WEIGHT


@cython.final
cdef class Leaning:
    cdef readonly object memory
    cdef public double anywhere
    cdef readonly double most
    cdef double _hope
    cdef dict _after, _before, _between

    @cython.locals(left=str, right=str, then=double, kept=double, weight=double, uses=double, expected=double)
    cdef _weigh(self, dict evidence, double frequency, double clock)

    cpdef double after(self, str left) except? 1

    @cython.locals(between=dict)
    cpdef double before(self, str left, str right) except? 1

    @cython.locals(between=dict)
    cpdef double hope(self, str left) except? 1
