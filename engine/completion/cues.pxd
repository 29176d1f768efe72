cimport cython

cdef long long _FACTOR, _MODULUS
cdef Py_ssize_t LONGEST, _PATTERN_SHIFT
cdef list _PATTERNS


@cython.final
cdef class Cues:
    cdef object _number, _words
    cdef dict _numbers
    cdef long long _size

    @cython.locals(hashed=cython.longlong, at=Py_ssize_t, word=cython.longlong, pattern=cython.longlong)
    cpdef bint end(self, str text) except -1

    cdef Py_ssize_t _numbered(self, code) except -1
