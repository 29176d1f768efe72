cimport cython

from ..completion.suggester cimport Suggester
from ..conversion.extras cimport ShortcutIndex
from ..conversion.lattice cimport Lattice
from ..conversion.nodes cimport Hypothesis
from ..input.decoder cimport Stroke
from .syllable cimport Syllable


@cython.final
cdef class Editor:
    cdef readonly object context, options, reverse, script
    cdef readonly Suggester suggester
    cdef readonly Syllable syllable
    cdef readonly Lattice lattice
    cdef readonly Py_ssize_t at, cursor
    cdef readonly str text, shown_text, reading
    cdef readonly ShortcutIndex shortcuts
    cdef readonly bint english, caps_lock
    cdef public bint full_width
    cdef bint _english_unlocked
    cdef Py_ssize_t _erased
    cdef str _committed, _notice, _unreadable

    cpdef str shown(self, str text)
    cpdef str take_notice(self)
    cpdef str take_committed(self)
    cpdef Py_ssize_t take_erased(self) except -1

    @cython.locals(syllable=Syllable, strokes=list, stroke=Stroke)
    cpdef spell(self, str key)

    @cython.locals(hidden=Py_ssize_t)
    cpdef Lattice closed_part(self)

    cdef _begin(self)

    @cython.locals(lattice=Lattice, path=list, step=Hypothesis)
    cpdef refresh(self)
