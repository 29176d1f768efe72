cimport cython

from .sounds cimport Sounds

cdef long long _FACTOR, _MODULUS, _HEARD
cdef Py_ssize_t _BITS, _BLOCK, _LONGEST, _TAIL
cdef double _AGREEMENT


@cython.final
cdef class CueFilter:
    cdef readonly bytearray bits
    cdef Sounds _sounds
    cdef Py_ssize_t _blocks

    @cython.locals(written=cython.longlong, heard=cython.longlong, length=Py_ssize_t, code=long, symbol=long)
    cpdef bint ends_in_cue(self, str text, Py_ssize_t end) except -1

    @cython.locals(
        text=str, lengths=bytearray, changed=bytearray, last=Py_ssize_t, cue=Py_ssize_t, length=Py_ssize_t,
        written=cython.longlong, heard=cython.longlong, code=long, symbol=long, is_sound=bint,
    )
    cpdef set add(self, dict counts, size, most_luck)

    @cython.locals(start=Py_ssize_t, number=Py_ssize_t, bit=Py_ssize_t)
    cdef bint _has(self, long long hashed) except -1

    @cython.locals(block=Py_ssize_t, number=Py_ssize_t, bit=Py_ssize_t)
    cdef Py_ssize_t _set(self, long long hashed) except -1


@cython.locals(
    lengths=bytearray, stood=cython.float[::1], went_on=cython.float[::1], lucks=cython.float[::1],
    chances=cython.float[::1],
    length=Py_ssize_t, start=Py_ssize_t, last=Py_ssize_t, edge=long, gap=long, goes_on=bint,
)
cpdef bytearray cue_lengths(str text, votes, size, double most_luck, Sounds sounds)


@cython.locals(
    size=Py_ssize_t, keys=cython.longlong[::1], sums=cython.float[::1], slots=cython.int[::1], tally=cython.float[::1],
    places=cython.int[::1], count=Py_ssize_t, number=Py_ssize_t, last=Py_ssize_t, hashed=cython.longlong, slot=Py_ssize_t,
)
cdef float[::1] _tally(str text, float[::1] votes, long long[::1] hashes, Py_ssize_t length, float[::1] shorter)

cdef long long _extended(long long hashed, long code) except -1
cdef Py_ssize_t _bit(long long hashed, Py_ssize_t number) noexcept
