cimport cython

from ..input.decoder cimport Stroke
from .lattice cimport Lattice
from .nodes cimport Hypothesis
from .reverse cimport ReverseConverter

cdef Py_ssize_t _WINDOW


@cython.locals(lattice=Lattice, done=list, stroke=Stroke)
cpdef str convert(ReverseConverter reverse, str zhuyin, str context, bint toneless, bint fuzzy)


@cython.locals(hypothesis=Hypothesis)
cdef Lattice _empty_lattice(ReverseConverter reverse, str context, bint toneless, bint fuzzy)

cdef _append(Lattice lattice, Stroke stroke)
cdef str _text(Lattice lattice)
