cimport cython

from .line cimport Line
from .spellers cimport Speller


@cython.final
cdef class Editor:
    cdef readonly object desk, options, prompter, window, anchor
    cdef readonly Speller speller
    cdef readonly Line line
    cdef readonly bint english, wide
    cdef readonly tuple associations
    cdef bint _simplified
    cdef list _cycle, _pins
    cdef object _spaced
    cdef str _committed, _notice
    cdef dict _marks

    @cython.locals(line=Line, syllable=str, text=str, cursor=Py_ssize_t)
    cpdef view(self, bint handled)

    cdef _spell(self, str key)
    cdef _begin(self)
