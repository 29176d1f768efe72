cimport cython

from ...dicts.codes cimport code_of, reading_of
from ...dicts.lexicon cimport Word
from ...dicts.polyphones cimport Rules, Table
from .stand_ins cimport StandIns


@cython.final
cdef class Pronunciation:
    cdef Word _usual, _surname
    cdef Rules _rules
    cdef StandIns _stand_ins
    cdef list _parts
    cdef dict _by_reading

    @cython.locals(reading=tuple)
    cpdef Word at(self, reverse, str text, Py_ssize_t start)

    @cython.locals(reading=tuple, ruled=tuple, end=Py_ssize_t, offset=Py_ssize_t, part=Pronunciation)
    cdef tuple _ruled(self, reverse, str text, Py_ssize_t start)


@cython.locals(known=Table, rules=Rules, text=str, reading=list, parts=dict, listed=tuple, mended=tuple, usual=Word, other=Word, at=Py_ssize_t)
cpdef tuple pronounce(reverse, Word word, bint several)


@cython.locals(varying=dict, offset=Py_ssize_t, part=Word)
cdef dict _follow_parts(reverse, Word word, list reading, bint doubtful)


@cython.locals(at=Py_ssize_t, syllable=str, other=Word)
cdef void _mend_neutral_tones(lexicon, Table known, str text, list reading)
