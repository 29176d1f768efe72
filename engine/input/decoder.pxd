cimport cython

from ...dicts.codes cimport is_initial
from .layouts cimport Layout


@cython.final
cdef class Edge:
    cdef readonly Py_ssize_t span
    cdef readonly int head
    cdef readonly str code, typo, text
    cdef readonly double cost
    cdef public bint inside_word


@cython.final
cdef class Stroke:
    cdef readonly str keys
    cdef readonly list edges
    cdef readonly bint starts_syllable


@cython.final
cdef class Decoder:
    cdef readonly Layout layout
    cdef readonly bint toneless, fuzzy, mixed, by_key
    cdef readonly Py_ssize_t longest, reach
    cdef object _tokens_ending, _closing
    cdef dict _syllables, _edges, _ending

    cpdef Stroke syllable(self, str keys)

    @cython.locals(edges=list, start=Py_ssize_t, torn=bint, edge=Edge, always_read=bint)
    cpdef list edges(self, str keys)

    cpdef list latin_edges(self, str keys)

    @cython.locals(layout=Layout)
    cdef bint _belongs_to_initial(self, str keys) except -1
