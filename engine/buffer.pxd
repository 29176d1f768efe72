cimport cython

from .cells cimport Cell, cells_of
from .composer cimport best  # not compose, whose calls the tests count
from .decoder cimport Decoder, Edge, Stroke
from .dictionary cimport Dictionary
from .lattice cimport Column, Path, Pin, Stem, new_stem, stems_ending

cdef double STEM_LEAD


@cython.final
cdef class Buffer:
    cdef readonly Dictionary dictionary
    cdef readonly Decoder decoder
    cdef public dict habits
    cdef public list columns
    cdef readonly Path context
    cdef public bint pinned
    cdef list _steps, _cut, _cells

    cpdef Py_ssize_t size(self) except -1

    @cython.locals(column=Column)
    cpdef insert(self, Py_ssize_t at, Stroke stroke, bint fenced)

    @cython.locals(end=Py_ssize_t)
    cpdef redo(self, Py_ssize_t start)

    cpdef list steps(self)

    @cython.locals(step=Path)
    cpdef str text(self)

    @cython.locals(step=Path)
    cpdef str unreadable(self)

    @cython.locals(head=Buffer, column=Column, step=Path, steps=list, size=Py_ssize_t, end=Py_ssize_t)
    cpdef Buffer split(self, Py_ssize_t count)

    @cython.locals(head=Buffer)
    cpdef Buffer up_to(self, Py_ssize_t size)

    @cython.locals(steps=list, paths=list, step=Path, column=Column)
    cpdef list steps_to(self, Py_ssize_t end)

    @cython.locals(steps=list)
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
