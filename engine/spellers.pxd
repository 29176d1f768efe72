cimport cython

from .decoder cimport Decoder, Stroke
from .dictionary cimport Dictionary
from .line cimport Line


cdef class Speller:
    cdef readonly Decoder decoder
    cdef readonly Dictionary dictionary
    cdef readonly object layout
    cdef readonly str keys, shown
    cdef readonly bint stuck
    cdef bint _toned

    cpdef bint takes(self, str key) except -1
    cpdef type(self, Line line, str key)
    cpdef clear(self)
    cdef _open(self, str keys)

    @cython.locals(keys=str, stroke=Stroke)
    cdef _close(self, Line line, str key)


cdef class KeySpeller(Speller):
    cdef bint _joins

    cpdef bint takes(self, str key) except -1
    cpdef type(self, Line line, str key)
    cpdef clear(self)
