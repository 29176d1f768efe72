"""From keys to a graph of possible syllables. Nothing here knows about words.

`layouts` says which keys spell which symbols, `decoder` lists the syllables that a run of keys may be, `typos` adds
the ones that `fuzzy` forgives, and `symbols` holds the marks and the symbol menu.
"""
