cimport cython

cdef long _FIRST_SYMBOL, _RARE


@cython.final
cdef class Sounds:
    cdef unsigned short[::1] _symbols
    cdef bytearray _rarities
    cdef str _initials
    cdef object _table

    @cython.locals(at=Py_ssize_t)
    cpdef _add(self, str sound, str characters, str rarities)

    cpdef long symbol(self, long code) noexcept
    cpdef long rarity(self, long code) noexcept
    cpdef bint is_sound(self, long symbol) noexcept
    cpdef str of(self, str text)

    @cython.locals(letters=list, char=cython.Py_UCS4, symbol=long)
    cpdef str initials(self, str text)
