cimport cython

from ...dicts.codes cimport code_of, reading_of
from ...dicts.lexicon cimport Word
from ...dicts.variants cimport usual_readings
from ...profiles.storage.entry_table cimport EntryTable
from ..conversion.reverse cimport ReverseConverter
from .new_words cimport can_be_part, is_bound, text_of

cdef Py_ssize_t _LONGEST, _LEAST_SIGHTINGS


@cython.locals(word=Word, uses=dict, parts=list, clauses=list, spelt=str)
cpdef vocabulary_of(ReverseConverter reverse, str text)


@cython.locals(word=Word, uses=dict, listed=tuple, table=EntryTable, entries=list, first_evidence=dict, code=str, text=str)
cpdef learn_vocabulary(profile, vocabulary)


@cython.locals(
    words=list, runs=dict, counts=dict, text=str, start=Py_ssize_t, end=Py_ssize_t, times=Py_ssize_t, count=Py_ssize_t,
)
cdef dict _repeated_words(list clauses)


@cython.locals(
    word=Word, found=list, first=Py_ssize_t, bound=Py_ssize_t, last=Py_ssize_t, start=Py_ssize_t, length=Py_ssize_t,
)
cdef list _runs_with_bound(list words)


@cython.locals(word=Word, part=Word, words=list, text=str, at=Py_ssize_t, end=Py_ssize_t, last=Py_ssize_t)
cdef list _joined(list parts, dict new, set starts)
