cimport cython

from ..completion.suggester cimport Suggester
from ..conversion.candidates cimport candidates_of, groups_at
from ..conversion.lattice cimport Lattice
from ..conversion.nodes cimport Hypothesis
from ..input.decoder cimport Stroke
from .syllable cimport Syllable


@cython.final
cdef class Editor:
    cdef readonly object context, options
    cdef readonly Suggester suggester
    cdef readonly Syllable syllable
    cdef readonly Lattice lattice
    cdef readonly Py_ssize_t at, cursor
    cdef readonly str text, reading
    cdef readonly bint english, full_width
    cdef object _reverse, _script
    cdef str _committed, _notice, _unreadable

    cpdef str shown(self, str text)
    cpdef str take_notice(self)
    cpdef str take_committed(self)

    @cython.locals(syllable=Syllable, strokes=list, stroke=Stroke)
    cpdef spell(self, str key)

    @cython.locals(hidden=Py_ssize_t)
    cpdef Lattice closed_part(self)

    cdef _begin(self)

    @cython.locals(lattice=Lattice, path=list, step=Hypothesis)
    cdef _refresh(self)
