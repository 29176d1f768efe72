"""What each key does in one text field.

`session` hands a key to the current one of the `states`, which looks it up in the `keymap` and calls the `editor`.
The editor holds the open `syllable`, the lattice and the cursor, and commits through the `context`.
"""
