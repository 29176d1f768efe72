"""Readers and writers of user dictionaries. `profiles.exchange` tells the formats apart and calls them."""
