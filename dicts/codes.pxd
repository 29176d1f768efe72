cimport cython

cdef dict _SYLLABLES


@cython.locals(size=Py_ssize_t, at=Py_ssize_t)
cpdef tuple reading_of(str key)


@cython.locals(first=Py_ssize_t, at=Py_ssize_t, wanted=cython.Py_UCS4, record=str)
cpdef list matching(list records, str key)
