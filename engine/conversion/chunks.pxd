cimport cython

from ...dicts.codes cimport covers, heads_of, is_partial, length_of, prefixes_of, reading_of
from ...dicts.lexicon cimport Homophones, Word
from ...lm.scorer cimport Scorer
from ...profiles.user_model cimport Preference, context_name

cdef str PRONOUNS
cdef Py_ssize_t _MAX_EXACT, _MAX_PARTIAL


@cython.final
cdef class Chunk:
    cdef readonly Word word
    cdef readonly Preference preference
    cdef readonly str name, pronoun
    cdef readonly int word_class
    cdef readonly double context_free, estimate, upper_bound, gain
    cdef bint has_neighbours
    cdef str spelling
    cdef bytes line

    cpdef str reading(self)


@cython.locals(chunk=Chunk, first=cython.Py_UCS4)
cpdef Chunk new_chunk(Word word, Scorer scorer, Preference preference)


@cython.locals(chunk=Chunk, last=double)
cpdef tuple by_upper_bound(list chunks)


@cython.final
cdef class Matches:
    cdef readonly str code
    cdef readonly int next_heads
    cdef readonly tuple chunks
    cdef readonly list blocked
    cdef bint stale
    cdef tuple shortlist
    cdef list other_texts
    cdef dict by_text
    cdef Homophones homophones


@cython.locals(matches=Matches)
cpdef Matches new_matches(str code, Homophones homophones, tuple shortlist, int next_heads)


@cython.final
cdef class MatchCache:
    cdef dict _matches, _partial
    cdef object _exact_queue, _partial_queue

    cdef Matches get(self, str code)

    @cython.locals(size=Py_ssize_t, most=Py_ssize_t, heads=str)
    cdef put(self, str code, Matches matches)

    @cython.locals(matches=Matches)
    cdef _retire(self, str code)

    @cython.locals(heads=str, others=tuple)
    cdef _drop(self, str code)
