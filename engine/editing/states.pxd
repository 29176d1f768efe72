from .editor cimport Editor


cdef class State:
    cdef readonly Editor editor
    cdef public object window, anchor
    cdef public tuple associations
    cdef public bint spells, completes
