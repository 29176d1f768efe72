"""Readers and writers of user dictionaries. `detection` tells the formats apart and calls the readers."""
