cimport cython

from .matches cimport Match
from .postings cimport numbers_in, spelling
from .sounds cimport Sounds

cdef Py_ssize_t _APART


@cython.final
cdef class Tally:
    cdef double places, repeats, votes, likeness
    cdef Py_ssize_t longest, latest

    cdef add(self, Match match)


@cython.final
cdef class Continuation:
    cdef readonly str path
    cdef readonly Py_ssize_t matched
    cdef readonly double went_on, stood
    cdef object _index
    cdef str _text
    cdef list _matches, _contexts
    cdef Py_ssize_t _start, _step

    @cython.locals(
        match=Match, latest=Match, agreeing=Tally, differing=Tally, best_agreeing=Tally, best_differing=Tally, ahead=Tally, tally=Tally,
        longest=Py_ssize_t, further=Py_ssize_t, features=list,
    )
    cdef list _from_matches(self, Py_ssize_t step)

    @cython.locals(features=list, contexts=list, stood=list, went_on=list, numbers=list, row=bytes, wanted=long)
    cdef list _from_postings(self, at)

    @cython.locals(sounds=Sounds)
    cdef list _rarities(self, Py_ssize_t at)

    @cython.locals(match=Match, rivals=dict, before=set, after=set, agreeing=list, differing=list, total=double)
    cdef list _variety(self, Py_ssize_t step)

    @cython.locals(latest=Py_ssize_t)
    cdef double _recency(self, Py_ssize_t number) except -1


@cython.locals(total=double, char=cython.Py_UCS4)
cdef double _rarity(str text, Sounds sounds) except -1


@cython.locals(count=Py_ssize_t, last=Py_ssize_t, number=Py_ssize_t)
cdef Py_ssize_t _documents(list numbers) except -1


@cython.locals(count=Py_ssize_t, char=cython.Py_UCS4)
cdef Py_ssize_t _chinese(str text) except -1
