cimport cython

from ...dicts.codes cimport length_of
from ...lm.scorer cimport Scorer
from ..input.decoder cimport Decoder
from ..view cimport Candidate
from .chunks cimport Chunk
from .composer cimport extend, final_score
from .dictionary cimport Dictionary
from .lattice cimport Lattice
from .nodes cimport Column, Hypothesis, Prefix
from .segments cimport Segment, cut


@cython.final
cdef class CandidateGroup:
    cdef readonly Py_ssize_t first, last, start, end
    cdef public Py_ssize_t place
    cdef readonly Prefix prefix
    cdef readonly list texts
    cdef readonly str kind
    cdef readonly tuple loss
    cdef Dictionary dictionary
    cdef Hypothesis before
    cdef Segment following


@cython.final
cdef class CandidateCollector:
    cdef readonly Lattice lattice
    cdef readonly Segment target
    cdef list owners

    @cython.locals(exact=list, doubtful=list, unlikely=list, rare=list, group=CandidateGroup, single=CandidateGroup, prefix=Prefix, ranked=list, rest=list, forms=list, first=Py_ssize_t, last=Py_ssize_t)
    cpdef list ranked_groups(self)

    @cython.locals(group=CandidateGroup)
    cpdef list fixed_groups(self)

    @cython.locals(group=CandidateGroup, start=Segment, end=Segment, column=Column, hypothesis=Hypothesis)
    cpdef CandidateGroup group(self, Py_ssize_t first, Py_ssize_t last, Prefix prefix, list texts, str kind)

    @cython.locals(step=Hypothesis, first=Py_ssize_t)
    cdef CandidateGroup _shown(self)

    @cython.locals(decoder=Decoder, start=Py_ssize_t, reach=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, column=Column, prefix=Prefix, found=list)
    cdef list _readings(self)

    cdef Segment _owner(self, Py_ssize_t stroke)


@cython.locals(collector=CandidateCollector, segment=Segment, found=bint)
cpdef CandidateCollector collector_at(Lattice lattice, Py_ssize_t position)


@cython.locals(group=CandidateGroup, candidate=Candidate, seen=dict, earlier=set, candidates=list, placed=list, may_repeat=bint, at=Py_ssize_t, place=Py_ssize_t)
cpdef list candidates_of(list groups, script)


@cython.locals(prefix=Prefix, chunks=tuple, chunk=Chunk, scorer=Scorer, before=Hypothesis, following=Segment, ranked=list, scored=Py_ssize_t, floor=double)
cdef list _ranked(CandidateGroup group)


@cython.locals(other=CandidateGroup, is_other_reading=bint)
cdef bint _has_rival(CandidateGroup group, list groups) except -1


@cython.locals(chunk=Chunk)
cdef list _rare_forms(Prefix prefix)


@cython.locals(hypothesis=Hypothesis)
cdef double _fit(Scorer scorer, Hypothesis before, Chunk chunk, Segment following) except? 1
