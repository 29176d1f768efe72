"""Keeps a profile in its SQLite file. Only `Profile` calls this package; docs/profiles.md describes the file.

A profile is a set of *topics*: `entries`, `counts` and `blobs`. Each holds its unsaved changes, and writes them as
rows through the `store`, which turns trouble with the `database` into a warning.
"""
