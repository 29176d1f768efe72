cimport cython

from ..lm.scorer cimport Scorer
from .decoder cimport Edge
from .dictionary cimport Dictionary
from .entries cimport Chunk
from .lattice cimport Column, Path, Pin, Stem, new_stem

cdef Py_ssize_t BEAM, SCORED
cdef double THRESHOLD, SLACK, MOST_AFFINITY, ENDING_SWING, TRUST, PRONOUN_CHANGE, BLOCKED_COST


@cython.final
cdef class Way:
    cdef Path path
    cdef Stem stem
    cdef Chunk chunk
    cdef double plain, personal, estimate


@cython.locals(path=Path)
cpdef Path start(Dictionary dictionary, str pronoun)


@cython.locals(
    scorer=Scorer, ways=list, paths=list, chunks=list, floor=double, blocked=bint,
    column=Column, origin=Column, stem=Stem, way=Way, path=Path,
)
cpdef list compose(Dictionary dictionary, list columns, Py_ssize_t end, bint pinned)


@cython.locals(winner=Path, path=Path, ending=double, top=double, leader=double, plain=double, score=double)
cpdef Path best(Scorer scorer, list paths)
cpdef double final_score(Scorer scorer, Path path) except? 1


@cython.locals(way=Way)
cpdef Path extend(Scorer scorer, Path path, Chunk chunk)


@cython.locals(back=Path, path=Path, chunk=Chunk, known=double, hope=double, ngrams=double)
cdef Path _follow(Scorer scorer, Way way, double floor)


@cython.locals(
    path=Path, chunk=Chunk, way=Way, remembered=bint,
    least=double, cost=double, context=double, hope=double, affinity=double, estimate=double,
)
cdef double _add_ways(Scorer scorer, list ways, list paths, Stem stem, list chunks, double floor) except? 1


@cython.locals(at=Py_ssize_t, other=Way)
cdef double _admit(list ways, Way way, double floor) except? 1


@cython.locals(score=double)
cdef double _in_context(Path path, Chunk chunk) except? 1
cdef double _closing(Path path) except? 1
cdef double _agreement(Path path, Chunk chunk) except? 1
cdef bint _beats(double lead, double plain_lead) except -1


@cython.locals(at=Py_ssize_t, other=Path)
cdef double _keep(list paths, Path path, double floor) except? 1


@cython.locals(at=Py_ssize_t, column=Column)
cdef list _allowed(Dictionary dictionary, list columns, Py_ssize_t end, Stem stem)
