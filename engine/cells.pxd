cimport cython

from .decoder cimport Edge
from .lattice cimport Path, Stem


@cython.final
cdef class Cell:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end, offset
    cdef readonly Path step
    cdef readonly Edge edge


@cython.locals(cells=list, start=Py_ssize_t, offset=Py_ssize_t, step=Path, cell=Cell)
cpdef list cells_of(list steps)


@cython.locals(edges=list, cells=list, at=Py_ssize_t, edge=Edge)
cpdef list cut(str text, Stem stem, Py_ssize_t start, Py_ssize_t offset)


@cython.locals(cell=Cell)
cdef Cell _cell(str text, Py_ssize_t start, Py_ssize_t span, Py_ssize_t offset, Edge edge)
