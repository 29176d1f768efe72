cimport cython

from .editor cimport Editor


@cython.final
cdef class Picker:
    cdef public object window
    cdef public list cycle
    cdef Editor _editor
    cdef object _page_size
    cdef list _pins
