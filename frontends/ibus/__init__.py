"""The IBus front end. It speaks IBus's D-Bus protocol directly, so it needs no PyGObject and runs in any Python.

A key goes: ibus-daemon → service → field (→ keys) → session, and its view comes back through display and wire.
"""
