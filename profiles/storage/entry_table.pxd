cimport cython

from ...dicts.codes cimport covers, heads_of, is_partial, known_part, prefixes_of
from .blocks cimport lines_of, starting_with, updated

cdef Py_ssize_t _MAX_CACHED, _MAX_ANNOUNCED
cdef object _new_tuple
cdef tuple _NOTHING


@cython.final
cdef class EntryTable:
    cdef readonly list listeners, blocks
    cdef object _lock
    cdef dict _cache, _by_text

    cpdef bint is_empty(self) except -1

    @cython.locals(line=bytes, lines=list, extends=bint, partial=bint)
    cpdef tuple look_up(self, str code)

    cpdef list find(self, str code)

    @cython.locals(lines=list)
    cpdef get(self, str code, str text)

    @cython.locals(changes=dict, few=bint, name=bytes, value=bytes, prefix=str, blocks=list)
    cpdef change(self, list entries, list deleted)

    @cython.locals(name=bytes, known=tuple)
    cdef _entry(self, bytes line)

    cdef _remember(self, bytes name, bytes line, entry)


@cython.locals(fields=list, code=str, text=str, evidence=dict, at=Py_ssize_t)
cpdef decoded(bytes line)


@cython.locals(code=str, text=str)
cdef tuple _name_of(bytes line)


cdef bytes _name(str code, str text)


@cython.locals(fields=list, left=str, right=str)
cdef bytes _value(entry)


cdef bint _is_prefix(bytes line) except -1
cdef str _field(str text)
cdef bytes _encoded(str text)
