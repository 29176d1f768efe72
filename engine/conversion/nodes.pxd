cimport cython

from ...dicts.codes cimport extended
from ...lm.scorer cimport History
from ...profiles.user_model cimport UserModel
from ..input.decoder cimport Edge, Stroke
from .dictionary cimport Dictionary
from .chunks cimport Chunk, Matches


@cython.final
cdef class Prefix:
    cdef readonly Prefix parent
    cdef readonly Edge edge
    cdef readonly Matches matches
    cdef readonly Py_ssize_t span
    cdef readonly double cost
    cdef readonly bint has_typo

    cpdef list edges(self)


@cython.final
cdef class Hypothesis(History):
    cdef public Hypothesis back
    cdef public Chunk chunk
    cdef public Prefix prefix
    cdef public UserModel user_model
    cdef public double score, base_score, optimistic_score
    cdef public str left, pronoun
    cdef public unsigned int checksum


@cython.final
cdef class Pin:
    cdef readonly str text
    cdef readonly Py_ssize_t span, picked


@cython.final
cdef class Column:
    cdef readonly Stroke stroke
    cdef public bint starts_syllable, refined, stale
    cdef public Pin pin
    cdef public list prefixes, hypotheses


@cython.locals(prefix=Prefix)
cpdef Prefix new_prefix(Prefix parent, Edge edge, Matches matches, double cost)


@cython.locals(prefixes=list, readable=bint, listed=bint, edge=Edge, cost=double, matches=Matches, parent=Prefix, origin=Column)
cpdef list prefixes_ending(Dictionary dictionary, list columns, Py_ssize_t end, list edges, dict discounts)
