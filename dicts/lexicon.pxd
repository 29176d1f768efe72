cimport cython

from .codes cimport is_partial, known_part, length_of, matching
from .names cimport Names

cdef double _STEP
cdef int _MASK_BASE, _MARK, _SURROGATES, _PLACE_BITS, _PLACE_MASK, ALL_HEADS


@cython.final
cdef class Word:
    cdef readonly str text, code, token
    cdef readonly double frequency, share
    cdef readonly int word_class
    cdef readonly bint standard, rare, composed


@cython.final
cdef class Homophones:
    cdef tuple records
    cdef Py_ssize_t length
    cdef readonly int next_heads

    @cython.locals(at=Py_ssize_t, place=cython.longlong, words=list, record=str, code=str, texts=set, word=Word)
    cpdef list words(self, Py_ssize_t limit)

    @cython.locals(at=Py_ssize_t, record=str)
    cpdef Word word(self, str code, str text)

    @cython.locals(length=Py_ssize_t, at=Py_ssize_t, place=cython.longlong, texts=list, record=str)
    cpdef list texts(self, Py_ssize_t skipped=*)

    @cython.locals(places=list, number=Py_ssize_t, at=Py_ssize_t, count=Py_ssize_t, rank=cython.longlong, record=str)
    cdef list _places(self, Py_ssize_t limit)


@cython.final
cdef class Lexicon:
    cdef object _contents, _trie, _search
    cdef Names _names
    cdef str _name_class
    cdef readonly double common_floor

    @cython.locals(length=Py_ssize_t, known=str, records=list, record=str, names=list)
    cpdef Homophones find(self, str code, bint listed=*)

    cpdef bint starts_name(self, str code) except -1

    @cython.locals(words=list, following=str, at=Py_ssize_t, record=str, char=cython.Py_UCS4)
    cpdef tuple branch(self, str text)

    @cython.locals(records=list)
    cdef list _slips(self, str code)

    @cython.locals(fields=list, score=double, text=str)
    cdef str _name_record(self, str code, list names, list listed)


@cython.locals(found=Homophones, record=str, heads=cython.Py_UCS4)
cdef Homophones _homophones(list records, Py_ssize_t length)


@cython.locals(text=str, facts=str, codes=str, token=str, size=Py_ssize_t, at=Py_ssize_t, words=list, word=Word)
cdef list _unpack_readings(str record)


@cython.locals(word=Word, end=Py_ssize_t, has_token=bint)
cdef Word _unpack(str record, Py_ssize_t at, str code)
cdef double _score(str field, Py_ssize_t at) except? 1
cdef bint _is_marked(str field, Py_ssize_t at) except -1
cdef str _pack_score(double score, bint marked)


@cython.locals(point=int)
cdef int _word_class(str field, Py_ssize_t at) except -1
