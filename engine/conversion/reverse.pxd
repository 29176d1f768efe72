cimport cython

from ...dicts.lexicon cimport Word
from .dictionary cimport Dictionary
from .own_words cimport OwnWords
from .pronunciation cimport Pronunciation, pronounce
from .runs cimport Run, Runs


@cython.final
cdef class ReverseConverter:
    cdef readonly Dictionary dictionary
    cdef Runs _runs
    cdef OwnWords _own

    @cython.locals(words=list, start=Py_ssize_t, run=Run, word=Word)
    cpdef list words(self, str text, bint personal=*)

    @cython.locals(run=Run)
    cpdef list cut(self, str text, bint as_read=*)

    @cython.locals(run=Run)
    cpdef list parts(self, str text)

    @cython.locals(usual=Word)
    cdef Word _usual(self, Run run)

    @cython.locals(
        size=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, limit=Py_ssize_t, own=OwnWords, last=list,
        scores=cython.double[::1], runs=list, run=Run, lengths=long, score=double,
    )
    cdef list _cut(self, str text, bint personal, Py_ssize_t longest, double phrase_cost)
