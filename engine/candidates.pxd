cimport cython

from ..lm.scorer cimport Scorer
from .buffer cimport Buffer
from .cells cimport Cell, cut
from .composer cimport extend, final_score
from .decoder cimport Decoder
from .entries cimport Chunk
from .lattice cimport Column, Path, Stem
from .view cimport Candidate

cdef Py_ssize_t NAMED


@cython.final
cdef class Offer:
    cdef readonly Py_ssize_t first, last, start, end
    cdef readonly Stem stem
    cdef readonly list texts
    cdef readonly tuple loss


@cython.locals(owners=list, cell=Cell, target=Cell)
cpdef list offers(Buffer buffer, Py_ssize_t position)


@cython.locals(offer=Offer, candidate=Candidate, seen=dict, texts=list, earlier=set, candidates=list)
cpdef list candidates_of(list ranked, shown)


@cython.final
cdef class Survey:
    cdef Buffer _buffer
    cdef Cell _target
    cdef list _owners

    @cython.locals(exact=list, doubtful=list, rare=list, result=list, offer=Offer, single=Offer, shown=Offer, stem=Stem, target=Cell, ranked=list, rest=list, symbols=list)
    cdef list offers(self)

    @cython.locals(step=Path, first=Py_ssize_t)
    cdef Offer _shown(self)

    @cython.locals(decoder=Decoder, start=Py_ssize_t, reach=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, column=Column, stem=Stem, found=list)
    cdef list _readings(self)

    @cython.locals(chunks=list, column=Column, before=Path, path=Path, chunk=Chunk, scorer=Scorer, following=Cell, ranked=list)
    cdef list _ranked(self, Stem stem, Py_ssize_t first, Py_ssize_t last)

    @cython.locals(offer=Offer, end=Cell)
    cdef Offer _offer(self, Py_ssize_t first, Py_ssize_t last, Stem stem, list texts)

    cdef Cell _owner(self, Py_ssize_t stroke)


@cython.locals(symbols=str)
cdef list _emoji(dict table, list texts)


@cython.locals(path=Path)
cdef double _fit(Scorer scorer, Path before, Chunk chunk, Cell following) except? 1
