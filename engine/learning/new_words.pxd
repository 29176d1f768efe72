cimport cython

from ...dicts.codes cimport length_of
from ...dicts.lexicon cimport Word

cdef double _BOUND
cdef frozenset _FUNCTION_WORDS


@cython.locals(word=Word)
cpdef str text_of(list words)

cpdef bint can_be_part(Word word) except -1
cpdef bint is_bound(Word word, double bound=*) except -1
