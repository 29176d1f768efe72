cimport cython

cdef dict _SYLLABLES, _CODES
cdef str _ANY

cpdef Py_ssize_t length_of(str code) except -1
cpdef str heads_of(str code)
cpdef bint is_partial(str code) except -1
cpdef bint is_initial(str syllable) except -1
cpdef bint has_tone(str syllable) except -1


@cython.locals(codes=str)
cpdef str code_of(reading)


@cython.locals(size=Py_ssize_t, tones=Py_ssize_t)
cpdef str extended(str code, str syllable)


@cython.locals(at=Py_ssize_t)
cpdef tuple reading_of(str code)


@cython.locals(size=Py_ssize_t, head=int, tail=int, tone=int)
cpdef int syllable_number(str code, Py_ssize_t at) except -1


@cython.locals(tails=Py_ssize_t, tones=Py_ssize_t)
cpdef str part_of(str code, Py_ssize_t start, Py_ssize_t end)


@cython.locals(end=Py_ssize_t)
cpdef list prefixes_of(str code)


@cython.locals(end=Py_ssize_t)
cpdef str known_part(str code)


@cython.locals(at=Py_ssize_t, wanted=cython.Py_UCS4)
cpdef bint covers(str code, str record) except -1


@cython.locals(first=Py_ssize_t, at=Py_ssize_t, wanted=cython.Py_UCS4, record=str)
cpdef list matching(list records, str code)
