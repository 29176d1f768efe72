"""Everything that teaches the profile, or reports what it has been taught.

`learner` takes commits, with the help of `new_words` and `corrections`. `documents` takes the user's own writing, and
`phrases` what they save or forget by hand. `readings` serves imports, and `explain` and `listing` report.
"""
