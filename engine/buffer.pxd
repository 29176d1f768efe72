cimport cython

from .decoder cimport Decoder, Edge, Stroke
from .dictionary cimport Dictionary
from .lattice cimport Column, Path, Pin, Stem

cdef double STEM_LEAD


@cython.final
@cython.no_gc
cdef class Cell:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end
    cdef readonly Path step
    cdef readonly Edge edge


@cython.final
cdef class Buffer:
    cdef readonly Dictionary dictionary
    cdef readonly Decoder decoder
    cdef public dict habits
    cdef public list columns
    cdef readonly Path context
    cdef public bint pinned
    cdef public list _steps

    cpdef Py_ssize_t size(self) except -1

    @cython.locals(column=Column)
    cpdef insert(self, Py_ssize_t at, Stroke stroke, bint fenced)

    cpdef list steps(self)

    @cython.locals(steps=list, paths=list, step=Path, column=Column)
    cpdef list steps_to(self, Py_ssize_t end)

    @cython.locals(cells=list, start=Py_ssize_t, span=Py_ssize_t, step=Path)
    cpdef list cells(self)

    @cython.locals(column=Column, path=Path, stem=Stem, end=Py_ssize_t, last=Py_ssize_t, following=set)
    cdef Py_ssize_t _last_to_bypass_context(self) except -1

    @cython.locals(columns=list, column=Column, edges=list)
    cdef _compose(self, Py_ssize_t end)

    @cython.locals(column=Column, origin=Column, floor=double, path=Path, stems=list, stem=Stem)
    cdef list _promising(self, Py_ssize_t end)

    @cython.locals(keys=str, column=Column)
    cdef str _keys_ending(self, Py_ssize_t end)


cdef bint _is_initials(Stem stem) except -1


@cython.locals(edges=list, edge=Edge)
cpdef list pieces(str text, Stem stem)
