cimport cython

from ..lm.scorer cimport History
from ..profiles.climate cimport Climate
from .decoder cimport Edge, Stroke
from .dictionary cimport Dictionary
from .entries cimport Chunk, Entry


@cython.final
cdef class Stem:
    cdef readonly Stem parent
    cdef readonly Edge edge
    cdef readonly Entry entry
    cdef readonly Py_ssize_t span
    cdef readonly double cost
    cdef readonly bint slipped

    cpdef list edges(self)


@cython.final
cdef class Path(History):
    cdef public Path back
    cdef public Chunk chunk
    cdef public Stem stem
    cdef public Climate climate
    cdef public double score, plain, promise
    cdef public str left, pronoun


@cython.final
cdef class Pin:
    cdef readonly str text
    cdef readonly Py_ssize_t span, picked


@cython.final
cdef class Column:
    cdef readonly Stroke stroke
    cdef public bint fenced
    cdef public Pin pin
    cdef public list stems, paths


@cython.locals(stem=Stem)
cpdef Stem new_stem(Stem parent, Edge edge, Entry entry, double cost)


@cython.locals(stems=list, readable=bint, edge=Edge, cost=double, entry=Entry, parent=Stem, origin=Column)
cpdef list stems_ending(Dictionary dictionary, list columns, Py_ssize_t end, list edges, dict habits)
