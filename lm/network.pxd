cimport cython

ctypedef const signed char[::1] Bytes

cdef double _TO_LOG10


@cython.final
cdef class Network:
    cdef Bytes _rows
    cdef Py_ssize_t _width
    cdef readonly bytearray start

    @cython.locals(units=cython.p_uchar, outputs=Py_ssize_t, at=Py_ssize_t, total=int, unit=short, output=short)
    cpdef double lift(self, bytearray state, Py_ssize_t row) noexcept

    @cython.locals(
        following=bytearray, rows=Bytes, units=cython.p_uchar, unit=short,
        width=Py_ssize_t, gates=Py_ssize_t, inputs=Py_ssize_t, at=Py_ssize_t,
    )
    cpdef bytearray after(self, bytearray state, Py_ssize_t row)
