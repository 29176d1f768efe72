"""Shunshou, a Bopomofo (Zhuyin) input method engine. The other public names are in `shunshou.engine`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .engine import Engine, ShunshouError

__version__ = "0.3.0"
__all__ = ["Engine", "ShunshouError", "__version__"]


def __getattr__(name: str) -> object:
    """The engine loads when it is asked for, since pytest imports this file under the checkout's own name."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import engine

    return getattr(engine, name)
