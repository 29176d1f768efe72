cimport cython

from ..completion.suggester cimport Suggester
from .editor cimport Editor


cdef class Session:
    cdef readonly object options
    cdef readonly Editor _editor
    cdef object _keymap, _state, __weakref__

    @cython.locals(editor=Editor, syllable=str, text=str, cursor=Py_ssize_t)
    cdef _view(self, bint handled)

    @cython.locals(editor=Editor, suggester=Suggester)
    cdef str _completion(self)
