cimport cython


@cython.final
cdef class Layout:
    cdef readonly str name
    cdef readonly bint is_pinyin, one_key_each
    cdef readonly dict keys_of, tones, tone_keys, symbol_of, sounds
    cdef readonly set starts
    cdef readonly frozenset symbol_keys
    cdef readonly tuple rows
    cdef dict _also, _finals, _initials, _moved, _steps

    @cython.locals(steps=dict, step=tuple)
    cdef tuple with_key(self, str keys, str key)
