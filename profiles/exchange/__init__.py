"""Import and export. `formats` reads and writes files, `transfer` makes entries of rows, and `merge` adds those."""

EXPORT_FORMATS = ("shunshou", "mcbopomofo", "mcbopomofo-exclude", "libchewing")
