"""Keeps a profile in its SQLite file. Only `Profile` calls this package."""
