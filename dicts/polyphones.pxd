cimport cython


@cython.final
cdef class Rules:
    cdef public tuple usual
    cdef public list rows, senses
    cdef list _compiled

    @cython.locals(reading=tuple)
    cpdef tuple reading_at(self, str text, Py_ssize_t start, Py_ssize_t end)


@cython.final
cdef class Table:
    cdef readonly dict rules, corrections, particles, sets
    cdef readonly set neutral

    @cython.locals(found=dict, at=Py_ssize_t, char=str)
    cpdef dict corrections_of(self, str word)
