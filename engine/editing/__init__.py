"""What each key does in one text field.

`session` hands a key to the current one of the `states`, which looks it up in the `keymap` and calls the `editor`.
`selecting` has the states with a `window` open, and `choices` lists and applies their candidates.
The editor holds the open `syllable`, the lattice and the cursor, and commits through the `context`.
"""
