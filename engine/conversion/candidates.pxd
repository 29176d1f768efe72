cimport cython

from ...lm.scorer cimport Scorer
from .lattice cimport Lattice
from .segments cimport Segment, cut
from .composer cimport extend, final_score
from ..input.decoder cimport Decoder
from .chunks cimport Chunk
from .nodes cimport Column, Hypothesis, Prefix
from ..view cimport Candidate

cdef Py_ssize_t NAMED


@cython.final
cdef class CandidateGroup:
    cdef readonly Py_ssize_t first, last, start, end
    cdef readonly Prefix prefix
    cdef readonly list texts
    cdef readonly tuple loss


@cython.locals(owners=list, segment=Segment, target=Segment)
cpdef list groups_at(Lattice lattice, Py_ssize_t position)


@cython.locals(group=CandidateGroup, candidate=Candidate, seen=dict, texts=list, earlier=set, candidates=list)
cpdef list candidates_of(list ranked, shown)


@cython.final
cdef class CandidateCollector:
    cdef Lattice _lattice
    cdef Segment _target
    cdef list _owners

    @cython.locals(exact=list, doubtful=list, rare=list, result=list, group=CandidateGroup, single=CandidateGroup, shown=CandidateGroup, prefix=Prefix, target=Segment, ranked=list, rest=list, symbols=list)
    cdef list groups(self)

    @cython.locals(step=Hypothesis, first=Py_ssize_t)
    cdef CandidateGroup _shown(self)

    @cython.locals(decoder=Decoder, start=Py_ssize_t, reach=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, column=Column, prefix=Prefix, found=list)
    cdef list _readings(self)

    @cython.locals(chunks=list, column=Column, before=Hypothesis, hypothesis=Hypothesis, chunk=Chunk, scorer=Scorer, following=Segment, ranked=list)
    cdef list _ranked(self, Prefix prefix, Py_ssize_t first, Py_ssize_t last)

    @cython.locals(group=CandidateGroup, end=Segment)
    cdef CandidateGroup _group(self, Py_ssize_t first, Py_ssize_t last, Prefix prefix, list texts)

    cdef Segment _owner(self, Py_ssize_t stroke)


@cython.locals(symbols=str)
cdef list _emoji(dict table, list texts)


@cython.locals(hypothesis=Hypothesis)
cdef double _fit(Scorer scorer, Hypothesis before, Chunk chunk, Segment following) except? 1
