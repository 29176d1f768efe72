cimport cython

from ...dicts.lexicon cimport Lexicon
from .readings cimport ReadingResolver


@cython.final
cdef class _RowConverter:
    cdef ReadingResolver _resolver
    cdef Lexicon _lexicon
    cdef object _file
    cdef dict _heaviest
    cdef readonly object contents

    @cython.locals(text=str, written=str, kind=str, state=str, readings=list, codes=list)
    cpdef tuple _convert(self, row)

    @cython.locals(text=str, kind=str)
    cpdef tuple _standing(self, row, str code)
