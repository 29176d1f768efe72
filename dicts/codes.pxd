cimport cython

cdef dict _SYLLABLES


@cython.locals(size=Py_ssize_t, at=Py_ssize_t)
cpdef tuple reading_of(str key)


@cython.locals(size=Py_ssize_t)
cpdef str part_of(str key, Py_ssize_t start, Py_ssize_t end)


@cython.locals(end=Py_ssize_t)
cpdef list prefixes_of(str key)


@cython.locals(end=Py_ssize_t)
cpdef str known_part(str key)


@cython.locals(at=Py_ssize_t, wanted=cython.Py_UCS4)
cpdef bint covers(str key, str record) except -1


@cython.locals(first=Py_ssize_t, at=Py_ssize_t, wanted=cython.Py_UCS4, record=str)
cpdef list matching(list records, str key)
