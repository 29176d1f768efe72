cimport cython

from .buffer cimport Buffer
from .decoder cimport Decoder, Stroke
from .dictionary cimport Dictionary
from .layouts cimport Layout
from .line cimport Line


cdef class Speller:
    cdef readonly Decoder decoder
    cdef readonly Dictionary dictionary
    cdef readonly Layout layout
    cdef readonly str keys, shown
    cdef readonly bint stuck
    cdef bint _toned

    cpdef bint takes(self, str key) except -1

    @cython.locals(layout=Layout)
    cpdef type(self, Line line, str key)

    cpdef clear(self)
    cpdef Buffer closed_part(self, Line line)
    cdef _open(self, str keys)

    @cython.locals(keys=str, stroke=Stroke)
    cdef _close(self, Line line, str key)


cdef class KeySpeller(Speller):
    cdef bint _joins

    cpdef bint takes(self, str key) except -1

    @cython.locals(layout=Layout, starts_anew=bint, closes=bint)
    cpdef type(self, Line line, str key)

    cpdef clear(self)
    cpdef Buffer closed_part(self, Line line)

    @cython.locals(buffer=Buffer)
    cdef _follow(self, Line line, str keys)
