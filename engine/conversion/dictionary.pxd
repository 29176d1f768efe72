cimport cython

from ...dicts.codes cimport is_partial, length_of
from ...dicts.lexicon cimport Homophones, Lexicon, Word
from ...lm.scorer cimport Scorer
from ...profiles.storage.entry_table cimport EntryTable
from ...profiles.user_model cimport UserModel
from ..input.decoder cimport Edge, Stroke
from .chunks cimport Chunk, MatchCache, Matches, new_chunk

cdef Py_ssize_t SHORTLIST, PARTIAL_SHORTLIST


@cython.final
cdef class Dictionary:
    cdef readonly Lexicon lexicon
    cdef readonly Scorer scorer
    cdef readonly dict emoji
    cdef readonly UserModel user_model
    cdef readonly object profile
    cdef public object reranker
    cdef Matches _nothing
    cdef MatchCache _cache
    cdef EntryTable _table
    cdef object _lock
    cdef dict _literals

    @cython.locals(found=Matches)
    cpdef Matches find(self, str code)

    @cython.locals(edge=Edge)
    cpdef bint can_read(self, Stroke stroke) except -1

    @cython.locals(matches=Matches)
    cpdef Matches literal(self, str text)

    @cython.locals(word=Word, chunk=Chunk, chunks=dict)
    cpdef dict all_chunks(self, Matches matches)

    @cython.locals(chunk=Chunk, texts=list, known=set)
    cpdef list unranked(self, Matches matches)

    @cython.locals(chunk=Chunk)
    cpdef Chunk chunk(self, Word word)

    @cython.locals(word=Word, known=Word, readings=list)
    cpdef Word word(self, str code, str text)

    @cython.locals(stale=Matches, homophones=Homophones, next_heads=int, matches=Matches, shortlist=list, extends=bint)
    cdef Matches _look_up(self, str code)

    @cython.locals(words=list, word=Word)
    cdef list _shortlist(self, Homophones homophones, str code)

    @cython.locals(word=Word, chunk=Chunk, known=dict, chunks=dict, blocked=list, unrivalled=bint)
    cdef _add_entries(self, Matches matches, list entries, list earlier)


cdef list _by_upper_bound(list chunks)
