cimport cython

from .candidates cimport CandidateCollector, CandidateGroup


@cython.final
cdef class ShortcutIndex:
    cdef object _profile
    cdef Py_ssize_t _revision
    cdef readonly dict by_abbreviation, by_heads
    cdef readonly Py_ssize_t longest

    cpdef refresh(self)


@cython.locals(first_page=list, second_page=list, group=CandidateGroup)
cpdef list extra_groups(CandidateCollector collector, list words, ShortcutIndex index, Py_ssize_t page_size)


@cython.locals(table=dict, seen=set, group=CandidateGroup)
cdef _add_named(list groups, CandidateCollector collector, list words)
