cimport cython

from ..lm.scorer cimport Scorer
from .buffer cimport Buffer, Cell
from .dictionary cimport Chunk
from .lattice cimport Column, Path, Stem
from .view cimport Candidate


@cython.final
@cython.no_gc
cdef class Offer:
    cdef readonly Py_ssize_t first, last, start, end
    cdef readonly Stem stem
    cdef readonly list texts


@cython.locals(
    cells=list, owner=list, starts=list, cell=Cell, target=Cell, stem=Stem, chunk=Chunk, column=Column, offer=Offer, shown=Offer,
    first=Py_ssize_t, last=Py_ssize_t, length=Py_ssize_t, reach=Py_ssize_t,
)
cpdef list offers(Buffer buffer, Py_ssize_t position)


@cython.locals(offer=Offer, candidate=Candidate, seen=dict, texts=list, earlier=set, candidates=list)
cpdef list candidates_of(list ranked, shown)


cdef Offer _offer(Py_ssize_t first, Py_ssize_t last, list owner, list starts, Stem stem, list texts)


@cython.locals(chunks=list, column=Column, before=Path, path=Path, chunk=Chunk, scorer=Scorer, ranked=list)
cdef list _ranked(Buffer buffer, Stem stem, Py_ssize_t first, Cell cell, Cell following)


@cython.locals(path=Path)
cdef double _fit(Scorer scorer, Path before, Chunk chunk, Cell following) except? 1
