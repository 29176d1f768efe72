cimport cython

from .codes cimport is_partial, part_of, syllable_number

cdef double _LEAST, _BEST_SECOND


@cython.final
cdef class _Parts:
    cdef str record
    cdef double best


@cython.final
cdef class Names:
    cdef object _search
    cdef dict _parts

    @cython.locals(best=double)
    cpdef bint may_start(self, str code) except -1

    @cython.locals(surnames=_Parts, firsts=_Parts, seconds=_Parts, given=dict, starts=list, ends=list, names=list)
    cpdef list find(self, str code)

    @cython.locals(number=int, name=str, parts=_Parts)
    cdef _Parts _part(self, str code, Py_ssize_t at)

    cdef str _record(self, str name)
