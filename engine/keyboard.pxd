cimport cython

from .editor cimport Editor
from .line cimport Line
from .picker cimport Picker
from .prompter cimport Prompter
from .spellers cimport Speller


@cython.final
cdef class Keyboard:
    cdef readonly object desk, options
    cdef readonly Editor editor
    cdef readonly Picker picker
    cdef Prompter _prompter
    cdef bint _simplified, _english, _wide
    cdef tuple _associations
    cdef object _spaced
    cdef dict _marks

    @cython.locals(picker=Picker)
    cpdef press(self, key)

    @cython.locals(editor=Editor, line=Line, syllable=str, text=str, cursor=Py_ssize_t)
    cpdef view(self, bint handled)

    @cython.locals(editor=Editor, picker=Picker, prompter=Prompter, line=Line, speller=Speller, choosing=bint)
    cdef str _completion(self)
