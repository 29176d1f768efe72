"""The Windows front end: a back end for PIME, which does the talking to Windows's Text Services Framework.

A key goes: PIME's launcher → server → client (→ keys) → the desktop's field. What to show comes back through replies.
`registration` tells an installed PIME of us.
"""
