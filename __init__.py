"""Shunshou, a Bopomofo (Zhuyin) input method engine. The other public names are in `shunshou.engine`."""

from .engine import Engine, ShunshouError

__version__ = "0.3.0"
__all__ = ["Engine", "ShunshouError", "__version__"]
