cimport cython

from .buffer cimport Buffer, Cell
from .decoder cimport Stroke
from .lattice cimport Path


@cython.final
cdef class Line:
    cdef readonly Buffer buffer
    cdef readonly Py_ssize_t at, cursor
    cdef readonly str text, reading

    cpdef insert(self, Stroke stroke, bint fenced)
    cpdef refresh(self)

    @cython.locals(step=Path)
    cpdef show(self, list steps)
