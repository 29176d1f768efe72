cimport cython

from .buffer cimport Buffer
from .lattice cimport Path


@cython.final
cdef class Prompter:
    cdef readonly object follower, replaces
    cdef readonly bint active
    cdef public str text
    cdef object _options
    cdef list _steps
    cdef bint _found

    @cython.locals(steps=list, step=Path)
    cpdef update(self, Buffer buffer, str syllable)
