cimport cython

from .sounds cimport Sounds

cdef long _SPELLING_BITS, _SPELLINGS, _PAIR_TERMS, _LETTERS


@cython.locals(
    terms=cython.int[::1], postings=cython.uint[::1], text=str, initials=str, sentence=str, posting=cython.uint,
    syllables=Py_ssize_t, at=Py_ssize_t, count=Py_ssize_t, start_length=Py_ssize_t,
)
cpdef dict postings_of(dict sentences, Sounds sounds)

cpdef long pair_term(str text, Py_ssize_t at, Sounds sounds) except -1
cpdef long spelling(str text, Py_ssize_t at) except -1


@cython.locals(first=long, second=long)
cpdef long initials_term(str initials, Py_ssize_t at, Py_ssize_t syllables) except -1


@cython.locals(
    postings="const unsigned int[::1]", numbers=list, any_spelling=bint,
    last=long, number=long, other=long, at=Py_ssize_t, place=Py_ssize_t,
)
cpdef list numbers_in(bytes row, long wanted, list among)


@cython.locals(
    places=cython.int[::1], ordered=cython.uint[::1], used=list, data=bytes,
    at=Py_ssize_t, term=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
)
cdef dict _by_term(int[::1] terms, unsigned int[::1] postings)
