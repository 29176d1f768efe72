cimport cython

from ...dicts.codes cimport heads_of, prefixes_of
from .blocks cimport lines_of, starting_with, updated
from .reading_index cimport ReadingIndex

cdef Py_ssize_t _MAX_DECODED, _MAX_ANNOUNCED
cdef object _new_tuple


@cython.final
cdef class EntryTable:
    cdef readonly list listeners
    cdef readonly ReadingIndex codes, prefixes
    cdef object _lock
    cdef dict _decoded, _by_text

    @cython.locals(line=bytes)
    cpdef list find(self, str code)

    @cython.locals(lines=list)
    cpdef get(self, str code, str text)

    @cython.locals(changes=dict, few=bint, name=bytes, value=bytes)
    cpdef change(self, list entries, list deleted)

    @cython.locals(name=bytes, known=tuple)
    cdef _entry(self, bytes line)

    cdef _remember(self, bytes name, bytes line, entry)

    @cython.locals(wanted=set, unused=set, prefix=str, changes=dict)
    cdef _update_prefixes(self, list entries, list deleted)


@cython.locals(fields=list, code=str, text=str, evidence=dict, at=Py_ssize_t)
cpdef decoded(bytes line)


@cython.locals(code=str, text=str)
cpdef tuple name_of(bytes line)


cdef bytes _name(str code, str text)


@cython.locals(fields=list, left=str, right=str)
cdef bytes _value(entry)


cdef str _field(str text)
cdef bytes _encoded(str text)
