cimport cython

from ...dicts.codes cimport is_partial, length_of
from ...dicts.lexicon cimport Homophones, Lexicon, Word
from ...lm.scorer cimport Scorer
from ...profiles.storage.entry_table cimport EntryTable, decoded
from ...profiles.user_model cimport UserModel
from ..input.decoder cimport Edge, Stroke
from .chunks cimport Chunk, MatchCache, Matches, by_upper_bound, new_chunk, new_matches

cdef Py_ssize_t SHORTLIST, PARTIAL_SHORTLIST
cdef int ALL_HEADS
cdef Homophones NO_WORDS
cdef str BLOCKED, IMPORTED


@cython.final
cdef class Dictionary:
    cdef readonly Lexicon lexicon
    cdef readonly Scorer scorer
    cdef readonly dict emoji
    cdef readonly UserModel user_model
    cdef readonly object profile
    cdef public object reranker
    cdef MatchCache _cache
    cdef EntryTable _table
    cdef object _lock
    cdef dict _literals

    @cython.locals(found=Matches)
    cpdef Matches find(self, str code, bint listed=*)

    @cython.locals(edge=Edge)
    cpdef bint can_read(self, Stroke stroke) except -1

    @cython.locals(matches=Matches, chunk=Chunk)
    cpdef Matches literal(self, str text)

    @cython.locals(word=Word, chunk=Chunk, chunks=dict)
    cpdef dict all_chunks(self, Matches matches)

    @cython.locals(chunk=Chunk, texts=list, known=set)
    cpdef list unranked(self, Matches matches)

    @cython.locals(chunk=Chunk)
    cpdef Chunk chunk(self, Word word)

    @cython.locals(word=Word, known=Word, readings=list)
    cpdef Word word(self, str code, str text)

    @cython.locals(homophones=Homophones, matches=Matches, shortlist=tuple, lines=list, extends=bint, is_open=bint)
    cdef Matches _look_up(self, str code, bint listed, Matches stale)

    @cython.locals(words=list, word=Word)
    cdef tuple _shortlist(self, Homophones homophones, str code)

    @cython.locals(word=Word, chunk=Chunk, kept=dict, entries=dict, found=list, chunks=dict, unrivalled=bint, code=str, text=str, state=str)
    cdef _add_entries(self, Matches matches, list lines, tuple earlier)
