cimport cython


@cython.locals(
    values=cython.double[::1], outputs=cython.double[::1], total=double,
    at=Py_ssize_t, units=Py_ssize_t, unit=Py_ssize_t, column=Py_ssize_t,
)
cpdef double chance_of(list features, float[::1] weights) except -1
