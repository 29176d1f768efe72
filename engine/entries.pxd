cimport cython

from ..dicts.codes cimport covers, reading_of, prefixes_of
from ..dicts.lexicon cimport Homophones, Word
from ..profiles.leaning cimport Leaning


@cython.final
cdef class Chunk:
    cdef readonly Word word
    cdef readonly Leaning leaning
    cdef readonly str name, pronoun
    cdef readonly int word_class
    cdef readonly double alone, personal, guess, reach
    cdef str spoken

    cpdef str reading(self)


@cython.final
cdef class Entry:
    cdef readonly int next_heads
    cdef readonly list chunks, blocked
    cdef str heads, tails, tones
    cdef list listed, texts
    cdef dict everything
    cdef Homophones homophones

    @cython.locals(size=Py_ssize_t)
    cdef extend_from(self, str key, int next_heads)


@cython.final
cdef class EntryCache:
    cdef dict _fresh, _stale, _vague

    cdef Entry get(self, str key)
    cdef Entry take_stale(self, str key)
    cdef put(self, str key, Entry entry)

    @cython.locals(entry=Entry)
    cdef _retire(self, str key)

    @cython.locals(key=str, heads=str)
    cdef _shrink(self)
