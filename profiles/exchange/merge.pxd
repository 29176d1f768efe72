cimport cython


@cython.locals(merged=dict, name=tuple)
cdef dict _merged_entries(dict stored, list entries, marks, dict left_out)
