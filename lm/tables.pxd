cimport cython

cdef double _STEP


@cython.final
cdef class ClassTables:
    cdef const unsigned char[::1] _bytes
    cdef int _classes

    cpdef double affinity(self, int word_class, int near, int middle, int far) noexcept
    cpdef double ending(self, int near, int middle) noexcept
    cdef double _at(self, int word_class, int distance, int earlier) noexcept
