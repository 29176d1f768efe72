cimport cython

from .dictionary cimport Dictionary
from .runs cimport Run, new_run


@cython.final
cdef class OwnWords:
    cdef Dictionary _dictionary
    cdef list _blocks
    cdef dict _texts, _longest, _runs
    cdef Py_ssize_t _indexed

    @cython.locals(texts=dict, longest=dict, text=str)
    cpdef bint refresh(self) except -1

    @cython.locals(found=list, longest=Py_ssize_t, end=Py_ssize_t, part=str, runs=dict, run=Run)
    cpdef list starting_at(self, str text, Py_ssize_t first, Py_ssize_t limit)

    @cython.locals(run=Run, readings=list)
    cdef Run _run(self, str text)
