cimport cython

cdef dict _SYLLABLES


@cython.locals(word=str, before=str, quoted=str, text=str, gap=str, reading=str, after=str, number=str)
cpdef tuple split_row(str line)


@cython.locals(reading=list, part=str)
cpdef tuple syllables_in(str written, Py_ssize_t characters)
