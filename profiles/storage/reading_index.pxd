cimport cython

from ...dicts.codes cimport covers, is_partial, known_part
from .blocks cimport starting_with


@cython.final
cdef class ReadingIndex:
    cdef public list blocks

    cpdef bint has(self, str code) except -1

    @cython.locals(lines=list, line=bytes)
    cpdef list matches(self, str code)
