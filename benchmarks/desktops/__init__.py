"""The desktop front ends under their real hosts, with no screen. The benchmark and the tests type through these."""

from .fcitx5 import Fcitx5
from .ibus import IBus
from .pime import Pime
from .sandbox import Sandbox

__all__ = ["Fcitx5", "IBus", "Pime", "Sandbox"]
