cimport cython

cdef Py_ssize_t _LONGEST


@cython.locals(
    reach=cython.double[::1], gains=cython.double[::1], expected=cython.double[::1], if_wrong=double, gain=double,
    bonus=double,
    size=Py_ssize_t, width=Py_ssize_t, best=Py_ssize_t, at=Py_ssize_t, here=Py_ssize_t, typed=Py_ssize_t,
    length=Py_ssize_t, end=Py_ssize_t, right=Py_ssize_t,
)
cpdef Py_ssize_t best_length(list sure, double cost) except -1
