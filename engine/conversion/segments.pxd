cimport cython

from ..input.decoder cimport Edge
from .nodes cimport Hypothesis, Prefix


@cython.final
cdef class Segment:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end, offset
    cdef readonly Hypothesis step
    cdef readonly Edge edge


@cython.locals(segments=list, start=Py_ssize_t, offset=Py_ssize_t, step=Hypothesis, segment=Segment)
cpdef list segments_of(list steps)


@cython.locals(start=Py_ssize_t, offset=Py_ssize_t, step=Hypothesis, segment=Segment)
cpdef Segment segment_at(list steps, Py_ssize_t stroke)


@cython.locals(edges=list, segments=list, at=Py_ssize_t, edge=Edge)
cpdef list cut(str text, Prefix prefix, Py_ssize_t start, Py_ssize_t offset)


@cython.locals(segment=Segment)
cdef Segment _segment(str text, Py_ssize_t start, Py_ssize_t span, Py_ssize_t offset, Edge edge)
