cimport cython

from .buffer cimport Buffer
from .cells cimport Cell
from .decoder cimport Stroke
from .lattice cimport Path


@cython.final
cdef class Line:
    cdef readonly Buffer buffer
    cdef readonly Py_ssize_t at, cursor
    cdef readonly str text, reading

    cpdef insert(self, Stroke stroke, bint fenced)
    cpdef refresh(self)

    @cython.locals(cell=Cell)
    cpdef Cell cell_before(self)

    @cython.locals(cell=Cell)
    cpdef Py_ssize_t offset(self, Py_ssize_t at) except -1

    @cython.locals(cell=Cell)
    cdef Cell _cell_from(self, Py_ssize_t at)

    @cython.locals(step=Path)
    cpdef show(self, list steps)
