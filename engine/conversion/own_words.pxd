cimport cython

from .dictionary cimport Dictionary
from .runs cimport Run, new_run

cdef unsigned int _SLOTS, _PREFIX, _WHOLE


@cython.final
cdef class OwnWords:
    cdef Dictionary _dictionary
    cdef list _blocks
    cdef dict _texts, _runs
    cdef bytearray _flags
    cdef Py_ssize_t _flagged
    cdef readonly set saved

    @cython.locals(texts=dict, text=str)
    cpdef bint refresh(self) except -1

    @cython.locals(lengths=long, hashed=cython.uint, flags=cython.uint, at=Py_ssize_t)
    cpdef long lengths_at(self, str text, Py_ssize_t first, Py_ssize_t limit) except -1

    @cython.locals(runs=dict)
    cpdef Run run_of(self, str text)

    @cython.locals(hashed=cython.uint, at=Py_ssize_t)
    cdef void _flag(self, str text)

    @cython.locals(run=Run, readings=list)
    cdef Run _look_up(self, str text)


cdef unsigned int _extended(unsigned int hashed, unsigned int code_point) noexcept
