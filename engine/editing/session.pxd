cimport cython

from ..completion.suggester cimport Suggester
from .editor cimport Editor
from .states cimport State

cdef object View, new_tuple


cdef class Session:
    cdef readonly object options
    cdef readonly Editor _editor
    cdef State _state
    cdef object _keymap, __weakref__

    @cython.locals(editor=Editor, state=State, syllable=str, text=str, cursor=Py_ssize_t)
    cdef _view(self, bint handled)

    @cython.locals(editor=Editor, suggester=Suggester)
    cdef str _completion(self)
