cimport cython

from ...dicts.lexicon cimport Word
from ..conversion.lattice cimport Lattice
from ..conversion.nodes cimport Hypothesis


@cython.final
cdef class Suggester:
    cdef readonly object transcript, replaces
    cdef readonly bint active
    cdef readonly str text
    cdef object _indexer, _lexicon, _options, _revision
    cdef list _path, _leads
    cdef bint _shown
    cdef Py_ssize_t _ignored, _resting

    @cython.locals(path=list)
    cpdef propose(self, str before, Lattice lattice, str syllable)

    @cython.locals(step=Hypothesis, word=Word, words=list, text=str)
    cdef list _search(self, str before, list path)
