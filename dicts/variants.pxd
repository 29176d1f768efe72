cimport cython

cdef frozenset _VARYING


@cython.locals(options=list, at=Py_ssize_t, char=str)
cpdef list usual_readings(str word, tuple reading)
