cimport cython

from ...lm.scorer cimport Scorer
from ...profiles.user_model cimport UserModel, agreement
from ..input.decoder cimport Edge
from .chunks cimport Chunk, Matches, by_upper_bound
from .dictionary cimport Dictionary
from .nodes cimport Column, Hypothesis, Pin, Prefix, new_prefix

cdef double MAX_AFFINITY, MAX_END_GAIN, AFFINITY_WEIGHT, BLOCKED_COST


@cython.final
cdef class Beam:
    cdef Py_ssize_t size, expansions
    cdef double width, expansion_width
    cdef bint n_best, all_words


@cython.final
cdef class Expansion:
    cdef Hypothesis back
    cdef Prefix prefix
    cdef Chunk chunk
    cdef double base_score, personal, gain, estimate


@cython.locals(empty=Hypothesis, boundary=Matches)
cpdef Hypothesis start(Dictionary dictionary, str pronoun=*, UserModel user_model=*)


@cython.locals(
    scorer=Scorer, expansions=list, hypotheses=list, chunks=tuple, floor=double, blocked=bint,
    column=Column, origin=Column, prefix=Prefix, expansion=Expansion, hypothesis=Hypothesis,
)
cpdef list compose(Dictionary dictionary, Beam beam, list columns, Py_ssize_t end, bint pinned)


@cython.locals(
    winner=Hypothesis, hypothesis=Hypothesis, ending=double, top=double, leader=double, base_score=double, score=double
)
cpdef Hypothesis best(Scorer scorer, list hypotheses)
cpdef double final_score(Scorer scorer, Hypothesis hypothesis) except? 1


@cython.locals(expansion=Expansion, affinity=double)
cpdef Hypothesis extend(Scorer scorer, Hypothesis back, Chunk chunk)


@cython.locals(back=Hypothesis, scored=Hypothesis, chunk=Chunk, known=double, personal=double, lookahead=double, ngrams=double)
cdef Hypothesis _score(Scorer scorer, Expansion expansion, double floor)


@cython.locals(
    back=Hypothesis, chunk=Chunk, expansion=Expansion, remembered=bint,
    least=double, cost=double, personal=double, lookahead=double, affinity=double, estimate=double, unaided=double,
)
cdef double _add_expansions(Scorer scorer, Beam beam, list expansions, list origins, Prefix prefix, tuple chunks, double floor) except? 1


@cython.locals(at=Py_ssize_t, other=Expansion)
cdef double _admit(Beam beam, list expansions, Expansion expansion, double floor) except? 1


@cython.locals(score=double)
cdef double _personal_pair(Hypothesis back, Chunk chunk) except? 1
cdef double _personal_end(Hypothesis last) except? 1


@cython.locals(at=Py_ssize_t, other=Hypothesis)
cdef double _keep(Beam beam, list hypotheses, Hypothesis hypothesis, double gain, double floor) except? 1


@cython.locals(at=Py_ssize_t, column=Column)
cdef tuple _allowed(Dictionary dictionary, list columns, Py_ssize_t end, Prefix prefix)
