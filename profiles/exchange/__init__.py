"""Users' files. `formats` reads dictionaries, `merge` adds them to a profile, `export` writes one, and `documents`
takes the prose out of what people wrote. `engine.learning.importing` gives the rows their readings.

Typing imports this file, so it must import nothing.
"""

EXPORT_FORMATS = ("shunshou", "mcbopomofo", "mcbopomofo-exclude", "libchewing", "chewing-editor")
