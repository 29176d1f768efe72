cimport cython

from ..dicts.lexicon cimport Homophones, Lexicon, Word
from ..lm.scorer cimport Scorer
from ..profiles.climate cimport Climate
from ..profiles.keyset cimport KeySet
from ..profiles.leaning cimport Leaning
from .decoder cimport Edge, Stroke
from .entries cimport Chunk, Entry, EntryCache

cdef Py_ssize_t SHORTLIST, VAGUE_SHORTLIST


@cython.final
cdef class Dictionary:
    cdef readonly Lexicon lexicon
    cdef readonly Scorer scorer
    cdef readonly dict emoji
    cdef readonly Climate climate
    cdef readonly object profile
    cdef Entry _nothing
    cdef EntryCache _cache
    cdef KeySet _keys, _stems
    cdef object _lock
    cdef dict _literals

    cpdef Entry after(self, Entry entry, str code)

    @cython.locals(found=Entry)
    cpdef Entry entry(self, str key)

    @cython.locals(edge=Edge)
    cpdef bint can_read(self, Stroke stroke) except -1

    @cython.locals(entry=Entry, chunk=Chunk)
    cpdef Entry literal(self, str text)

    @cython.locals(word=Word, chunk=Chunk, chunks=dict)
    cpdef dict everything(self, Entry entry)

    cpdef Chunk chunk(self, Word word)

    @cython.locals(word=Word, known=Word, readings=list)
    cpdef Word word(self, str key, str text)

    @cython.locals(chunk=Chunk, texts=list, known=set)
    cpdef list unranked(self, Entry entry)

    @cython.locals(stale=Entry, homophones=Homophones, next_heads=int, entry=Entry)
    cdef Entry _look_up(self, str key)

    @cython.locals(words=list, word=Word)
    cdef list _shortlist(self, Homophones homophones, str key)

    @cython.locals(word=Word, chunk=Chunk, known=dict, chunks=dict, blocked=list)
    cdef _personalise(self, Entry entry, list memories, list earlier)

    @cython.locals(leaning=Leaning, rival=Word)
    cdef Leaning _leaning(self, memory, Word word)

    @cython.locals(chunk=Chunk)
    cdef Chunk _chunk(self, Word word, Leaning leaning)


cdef list _by_reach(list chunks)
