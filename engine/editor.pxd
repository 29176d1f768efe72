cimport cython

from .line cimport Line
from .spellers cimport Speller


@cython.final
cdef class Editor:
    cdef readonly object desk, anchor
    cdef readonly Speller speller
    cdef readonly Line line
    cdef public str committed, notice

    cpdef spell(self, str key)
    cdef _begin(self)
