"""The fcitx5 front end. fcitx5 loads only C++, so a small addon, `data/addon.cpp`, passes its events to a child.

`addon` builds and registers that addon. `child` is the Python process at the other end.
"""
