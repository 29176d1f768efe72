cimport cython

from ...dicts.codes cimport covers, heads_of, is_partial, length_of, prefixes_of, reading_of
from ...dicts.lexicon cimport Homophones, Word
from ...lm.scorer cimport Scorer
from ...profiles.user_model cimport Preference, context_name


@cython.final
cdef class Chunk:
    cdef readonly Word word
    cdef readonly Preference preference
    cdef readonly str name, pronoun
    cdef readonly int word_class
    cdef readonly double context_free, estimate, upper_bound
    cdef str spelling

    cpdef str reading(self)


@cython.locals(chunk=Chunk)
cpdef Chunk new_chunk(Word word, Scorer scorer, Preference preference)


@cython.final
cdef class Matches:
    cdef readonly str code
    cdef readonly int next_heads
    cdef readonly list chunks, blocked
    cdef list shortlist, other_texts
    cdef dict by_text
    cdef Homophones homophones


@cython.final
cdef class MatchCache:
    cdef dict _fresh, _stale, _partial

    cdef Matches get(self, str code)
    cdef Matches take_stale(self, str code)
    cdef put(self, str code, Matches matches)

    @cython.locals(matches=Matches)
    cdef _retire(self, str code)

    @cython.locals(code=str, heads=str)
    cdef _shrink(self)
