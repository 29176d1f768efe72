cimport cython

from ...dicts.lexicon cimport Word
from ...lm.scorer cimport History, Scorer


@cython.final
cdef class StandIns:
    cdef Scorer _scorer
    cdef list _senses

    @cython.locals(history=History, previous=History, word=Word, words=list, score=double, highest=double)
    cpdef tuple reading_between(self, list before, list after)

    @cython.locals(scorer=Scorer, previous=History, word=Word, score=double)
    cdef double _fit(self, History history, Word stand_in, list after) except? 1
