cimport cython

from ...dicts.codes cimport has_tone
from ..conversion.dictionary cimport Dictionary
from ..conversion.lattice cimport Lattice
from ..conversion.segments cimport Segment
from ..input.decoder cimport Decoder, Stroke
from ..input.layouts cimport Layout


cdef class Syllable:
    cdef readonly Decoder decoder
    cdef readonly Dictionary dictionary
    cdef readonly Layout layout
    cdef readonly str keys, shown
    cdef readonly bint impossible
    cdef bint _toned

    cpdef bint takes(self, str key) except -1

    @cython.locals(layout=Layout, strokes=list)
    cpdef list type(self, str key)

    cpdef inserted(self, Lattice lattice, Py_ssize_t at)
    cpdef reconsider(self, Lattice lattice, Py_ssize_t at)
    cpdef clear(self)
    cpdef Py_ssize_t open_strokes(self) except -1
    cdef _open(self, str keys)

    @cython.locals(keys=str, stroke=Stroke)
    cdef list _close(self, str tone)


cdef class LooseSyllable(Syllable):
    cdef bint _joins

    cpdef bint takes(self, str key) except -1

    @cython.locals(starts_syllable=bint)
    cpdef list type(self, str key)

    @cython.locals(layout=Layout, key=str, closes=bint)
    cpdef inserted(self, Lattice lattice, Py_ssize_t at)

    @cython.locals(keys=str)
    cpdef reconsider(self, Lattice lattice, Py_ssize_t at)

    cpdef clear(self)
    cpdef Py_ssize_t open_strokes(self) except -1


@cython.locals(segment=Segment)
cdef bint _ends_in_tone(Lattice lattice, Py_ssize_t at) except -1
