"""From syllables to text, and back. Nothing here changes the profile or knows what a key does.

`dictionary` finds the `chunks` of a reading, `lattice` arranges them in `nodes`, and `composer` searches for the best
sentence. `segments` cuts that into characters, and `candidates` and `associations` list the alternatives.
`batch` converts a whole text, and `reverse` finds the readings of one.
"""
