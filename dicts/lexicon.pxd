cimport cython

cdef double _STEP


@cython.final
@cython.no_gc
cdef class Word:
    cdef readonly str text, key, token
    cdef readonly double frequency, share
    cdef readonly int group


@cython.final
@cython.no_gc
cdef class Homophones:
    cdef tuple _records
    cdef Py_ssize_t _length
    cdef readonly bint extends

    @cython.locals(size=Py_ssize_t, fields=list, found=list, record=str, field=str, key=str, text=str, words=dict)
    cpdef list words(self, Py_ssize_t limit)

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, fields=list, record=str, field=str)
    cpdef list texts(self)


@cython.final
cdef class Lexicon:
    cdef object _trie, _search

    @cython.locals(length=Py_ssize_t, known=str)
    cpdef Homophones find(self, str key)


@cython.locals(share=double, group=int, text=str)
cdef Word _unpack(str field, str key, Py_ssize_t length)
cdef double _score(str field, Py_ssize_t at) except? 1
