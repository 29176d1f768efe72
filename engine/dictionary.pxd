cimport cython

from ..dicts.lexicon cimport Homophones, Lexicon, Word
from ..lm.scorer cimport Scorer
from ..profiles.climate cimport Climate
from ..profiles.keyset cimport KeySet
from ..profiles.leaning cimport Leaning
from .decoder cimport Edge, Stroke


@cython.final
@cython.no_gc
cdef class Chunk:
    cdef readonly Word word
    cdef readonly Leaning leaning
    cdef readonly str name, pronoun
    cdef readonly int group
    cdef readonly double alone, personal, guess, reach
    cdef str spoken

    cpdef str reading(self)


@cython.final
@cython.no_gc
cdef class Entry:
    cdef readonly str heads, tails, tones
    cdef readonly bint extends, personal
    cdef readonly list chunks, blocked
    cdef list texts
    cdef public dict everything
    cdef readonly Homophones homophones


@cython.final
cdef class Dictionary:
    cdef readonly Lexicon lexicon
    cdef readonly Scorer scorer
    cdef readonly Climate climate
    cdef readonly object profile
    cdef readonly Entry root
    cdef Entry _nothing
    cdef dict _entries, _vague, _literals

    @cython.locals(heads=str, tails=str, tones=str, key=str, found=Entry)
    cpdef Entry after(self, Entry entry, str code)

    @cython.locals(edge=Edge)
    cpdef bint can_read(self, Stroke stroke) except -1

    @cython.locals(entry=Entry)
    cpdef Entry literal(self, str text)

    @cython.locals(chunk=Chunk, texts=list, known=set)
    cpdef list other_texts(self, Entry entry)

    @cython.locals(homophones=Homophones, words=list, extends=bint, keys=KeySet, stems=KeySet, entry=Entry, word=Word)
    cdef Entry _look_up(self, str key, str heads, str tails, str tones)

    @cython.locals(word=Word, chunk=Chunk, listed=dict, chunks=dict)
    cdef _personalise(self, Entry entry, list words, list memories)

    @cython.locals(oddness=double)
    cdef Chunk _chunk(self, Word word, Leaning leaning)
