"""The desktop front ends under their real hosts, with no screen. The benchmark and the tests type through these.

`ibus` and `fcitx5` need D-Bus, and so can be imported only on Linux.
"""

from .pime import Pime
from .sandbox import Sandbox

__all__ = ["Pime", "Sandbox"]
