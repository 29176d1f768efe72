cimport cython

from ...dicts.lexicon cimport Word
from .dictionary cimport Dictionary

cdef double _UNREADABLE, _OWN_WORD


@cython.final
cdef class ReverseConverter:
    cdef readonly Dictionary dictionary
    cdef dict _known

    @cython.locals(words=list, all_rules=dict, at=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, word=Word, code=str)
    cpdef list words(self, str text, bint personal=*)

    @cython.locals(
        size=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, own=dict, scores=list, last=list, words=list,
        base=double, score=double, extends=bint, part=str, word=Word, mine=Word,
    )
    cpdef list cut(self, str text, bint personal)
