"""Sentence completion from the user's own writing."""
