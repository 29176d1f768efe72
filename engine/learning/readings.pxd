cimport cython

from ...dicts.codes cimport code_of, reading_of
from ...dicts.lexicon cimport Lexicon, Word
from ...dicts.variants cimport usual_readings
from ...dicts.wordlists cimport syllables_in
from ..conversion.reverse cimport ReverseConverter


@cython.final
cdef class Character:
    cdef list syllables, likely
    cdef set allowed


@cython.final
cdef class ReadingResolver:
    cdef ReverseConverter _reverse
    cdef Lexicon _lexicon
    cdef dict _characters, _homophones

    @cython.locals(reading=tuple)
    cpdef tuple resolve(self, str text, str written)

    @cython.locals(codes=list, reading=tuple, usual=tuple, code=str)
    cpdef list codes(self, str text, list readings)

    @cython.locals(entries=list, reading=tuple, at=Py_ssize_t, syllable=str)
    cpdef list character_entries(self, str text, list readings)

    @cython.locals(reading=tuple)
    cpdef tuple _aligned(self, str text, str written)

    @cython.locals(unknown=bint, at=Py_ssize_t, syllable=str, written=cython.Py_UCS4, listed=str, character=Character)
    cpdef bint _fits(self, str text, tuple reading) except -1

    @cython.locals(character=Character)
    cpdef Character _character(self, str text)

    cpdef str _characters_with(self, str syllable)
