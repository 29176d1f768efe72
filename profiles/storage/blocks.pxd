cimport cython

cdef Py_ssize_t _MAX_BLOCK


@cython.locals(wanted=bytes, block=bytes, found=list, first=Py_ssize_t, number=Py_ssize_t, at=Py_ssize_t)
cpdef list starting_with(list blocks, bytes start)


@cython.locals(block=bytes, line=bytes)
cpdef list lines_of(list blocks)


@cython.locals(
    name=bytes, line=bytes, value=bytes, new=list, deleted=set, result=list, kept=list, lines=list,
    end=Py_ssize_t, first=Py_ssize_t, number=Py_ssize_t,
)
cpdef list updated(list blocks, dict changes)


cpdef bytes first_name(bytes block)


@cython.locals(rows=dict, at=Py_ssize_t)
cpdef dict changed_rows(list old, list new)
