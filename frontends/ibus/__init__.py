"""The IBus front end. It speaks IBus's D-Bus protocol directly, so it needs no PyGObject and runs in any Python.

A key goes: ibus-daemon → service → engine → the desktop's field. What to show comes back through signals and wire.
"""
