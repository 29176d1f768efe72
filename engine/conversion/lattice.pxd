cimport cython

from ...dicts.codes cimport is_initial
from .segments cimport Segment, segment_at, segments_of
from .composer cimport Beam, best, compose
from ..input.decoder cimport Decoder, Edge, Stroke
from .dictionary cimport Dictionary
from .nodes cimport Column, Hypothesis, Pin, Prefix, new_prefix, prefixes_ending
from .splice cimport Splice

cdef double PREFIX_LEAD


@cython.final
cdef class Lattice:
    cdef readonly Dictionary dictionary
    cdef readonly Decoder decoder
    cdef readonly dict discounts
    cdef readonly list columns
    cdef readonly Hypothesis context
    cdef public Beam beam
    cdef readonly bint pinned
    cdef list _path, _cut, _segments

    cpdef Py_ssize_t size(self) except -1

    @cython.locals(column=Column)
    cpdef insert(self, Py_ssize_t at, Stroke stroke)

    @cython.locals(end=Py_ssize_t)
    cpdef compose_from(self, Py_ssize_t start)

    @cython.locals(columns=list, splice=Splice, keys=Py_ssize_t, edited=Py_ssize_t, end=Py_ssize_t, column=Column, old=list)
    cdef _compose_edit(self, Py_ssize_t start)

    cpdef list best_path(self)

    cpdef Segment segment_before(self, Py_ssize_t at)

    @cython.locals(segment=Segment)
    cpdef Segment segment_after(self, Py_ssize_t at)

    @cython.locals(segment=Segment)
    cpdef Py_ssize_t offset(self, Py_ssize_t at) except -1

    @cython.locals(step=Hypothesis)
    cpdef str text(self)

    @cython.locals(step=Hypothesis)
    cpdef str unreadable(self, words=*)

    @cython.locals(head=Lattice, column=Column, step=Hypothesis, steps=list, size=Py_ssize_t, end=Py_ssize_t)
    cpdef Lattice split(self, Py_ssize_t count)

    @cython.locals(head=Lattice)
    cpdef Lattice up_to(self, Py_ssize_t size)

    @cython.locals(column=Column)
    cpdef list path_to(self, Py_ssize_t end)

    @cython.locals(steps=list, step=Hypothesis)
    cpdef list path_of(self, Hypothesis last)

    @cython.locals(steps=list)
    cpdef list segments(self)

    @cython.locals(column=Column, hypothesis=Hypothesis, prefix=Prefix, end=Py_ssize_t, last=Py_ssize_t, following=set)
    cdef Py_ssize_t _last_to_bypass_context(self) except -1

    @cython.locals(columns=list, column=Column, edges=list)
    cdef _compose(self, Py_ssize_t end)

    @cython.locals(edge=Edge, before=list)
    cdef bint _is_passing(self, Py_ssize_t end, list edges) except -1

    @cython.locals(column=Column, origin=Column, floor=double, hypothesis=Hypothesis, prefixes=list, prefix=Prefix)
    cdef list _promising(self, Py_ssize_t end)

    @cython.locals(keys=str, column=Column)
    cdef str _keys_ending(self, Py_ssize_t end)

    @cython.locals(keys=str, column=Column)
    cdef str _run_ending(self, Py_ssize_t end)


cdef bint _is_initials(Prefix prefix) except -1
