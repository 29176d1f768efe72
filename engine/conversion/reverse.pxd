cimport cython

from ...dicts.lexicon cimport Lexicon, Word
from .chunks cimport Chunk
from .dictionary cimport Dictionary

cdef double _UNREADABLE, _OWN_WORD


@cython.final
cdef class Run:
    cdef Word word
    cdef bint several, extends
    cdef tuple pronounced


@cython.final
cdef class ReverseConverter:
    cdef readonly Dictionary dictionary
    cdef dict _runs
    cdef Run _no_word

    @cython.locals(words=list, at=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, word=Word, run=Run)
    cpdef list words(self, str text, bint personal=*)

    @cython.locals(
        size=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, own=dict, scores=list, last=list, words=list,
        base=double, score=double, extends=bint, part=str, word=Word, mine=Word, run=Run, chunk=Chunk,
    )
    cpdef list cut(self, str text, bint personal, Py_ssize_t longest=*)

    @cython.locals(run=Run)
    cpdef tuple pronounced(self, Word word)

    @cython.locals(run=Run, lexicon=Lexicon)
    cdef Run _run(self, str part)


@cython.locals(run=Run, word=Word, standard=list)
cdef Run _new_run(list readings, bint extends)
