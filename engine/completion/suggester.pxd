cimport cython

from ...dicts.lexicon cimport Word
from ..conversion.lattice cimport Lattice
from ..conversion.nodes cimport Hypothesis
from .cues cimport CueFilter

cdef Py_ssize_t _TAIL


@cython.final
cdef class Suggester:
    cdef readonly object transcript, replaces
    cdef readonly bint active
    cdef readonly str text
    cdef object _completer, _index, _options, _revision
    cdef list _path, _found
    cdef bint _shown, _accepted
    cdef Py_ssize_t _ignored, _paused

    @cython.locals(path=list)
    cpdef propose(self, str before, Lattice lattice, str syllable)

    @cython.locals(step=Hypothesis, word=Word, words=list, tail=str, at=Py_ssize_t, cues=CueFilter, toneless=bint, initials=bint)
    cdef list _search(self, str before, list path)


@cython.locals(step=Hypothesis, word=Word, keys=Py_ssize_t, characters=Py_ssize_t)
cdef bint _ends_in_initials(list path) except -1
