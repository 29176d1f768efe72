cimport cython

from .codes cimport part_of

cdef double _LEAST, _BEST_SECOND


@cython.final
cdef class Names:
    cdef object _search
    cdef dict _parts

    @cython.locals(surnames=list, firsts=list)
    cpdef bint may_start(self, str code) except -1

    @cython.locals(surnames=list, firsts=list, seconds=list, given=dict, names=list)
    cpdef list find(self, str code)

    @cython.locals(name=str, parts=list)
    cdef list _part(self, str place, str code, Py_ssize_t at)

    @cython.locals(parts=list, record=str, field=str)
    cdef list _read(self, str name)
