cimport cython

from ..conversion.candidates cimport CandidateCollector, candidates_of, collector_at
from ..conversion.extras cimport extra_groups
from .editor cimport Editor


@cython.locals(cursor=Py_ssize_t, room=Py_ssize_t, found=list)
cpdef list covering(Editor editor, Py_ssize_t position)


@cython.locals(collector=CandidateCollector, words=list)
cdef list _groups(Editor editor, Py_ssize_t position)
