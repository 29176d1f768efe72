"""Connects a pad to the terminal, through prompt_toolkit."""

from __future__ import annotations

import signal
import sys
from asyncio import TimerHandle, get_running_loop
from collections.abc import Callable
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output, create_output

from ...engine import Engine
from ..terminal import safe
from .keys import NAMES, key_name
from .pad import Pad
from .screen import STYLE
from .window import PadWindow

_PAUSE = 0.25  # seconds without a key, after which the typist is taken to be reading


def run(engine: Engine, options: Callable[[], dict[str, Any]]) -> None:
    """Type until the user quits. However it ends, the text is then printed, so `shunshou > note.txt` saves it.

    `options` gives the settings as they are now. It is asked again at the first key after each pause.
    """
    pad = Pad(engine, options())
    app = Application[None](
        Layout(PadWindow(pad)),
        style=STYLE,
        include_default_pygments_style=False,
        key_bindings=_bindings(pad, options),
        full_screen=True,
        max_render_postpone_time=None,
        output=_screen(),
    )
    app.ttimeoutlen = 0.03  # how long Esc waits to see whether it begins an arrow key

    def quit_on_signals() -> None:
        if app.loop and sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                app.loop.add_signal_handler(number, _quit, app)

    try:
        app.run(pre_run=quit_on_signals, set_exception_handler=False)
    except EOFError:  # the terminal has gone
        pass
    finally:
        pad.commit()
        if text := pad.before + pad.after:
            lines = text.removesuffix("\n").split("\n")
            print("\n".join([safe(line.expandtabs()) for line in lines] if sys.stdout.isatty() else lines))


def _screen() -> Output:
    """The terminal, even when standard output goes to a file."""
    if sys.platform == "win32" and not sys.stdout.isatty():
        from ctypes import windll

        # prompt_toolkit draws on this handle, whatever stream it is given. sys.stdout keeps the file.
        output, error = -11, -12  # STD_OUTPUT_HANDLE, STD_ERROR_HANDLE
        windll.kernel32.SetStdHandle(output, windll.kernel32.GetStdHandle(error))
    return create_output(always_prefer_tty=True)


def _bindings(pad: Pad, options: Callable[[], dict[str, Any]]) -> KeyBindings:
    pause: TimerHandle | None = None

    def press(event: KeyPressEvent) -> None:
        nonlocal pause
        if pause is None or pause.when() < get_running_loop().time():
            pad.follow(options())
        if name := key_name(event.key_sequence[0].key, event.key_processor.input_queue):
            pad.press(name)
        if pause:
            pause.cancel()
        pause = get_running_loop().call_later(_PAUSE, refine, event.app)

    def refine(app: Application[Any]) -> None:
        if pad.refine():
            app.invalidate()

    def paste(event: KeyPressEvent) -> None:
        pad.paste(event.data)

    def suspend(event: KeyPressEvent) -> None:
        event.app.suspend_to_background()

    def leave(event: KeyPressEvent) -> None:
        _quit(event.app)

    bindings = KeyBindings()
    for key in (Keys.Any, *NAMES):
        bindings.add(key, eager=key == Keys.Escape)(press)
    for key in (Keys.ControlC, Keys.ControlD, Keys.SIGINT):
        bindings.add(key)(leave)
    bindings.add(Keys.ControlZ)(suspend)
    bindings.add(Keys.BracketedPaste)(paste)
    return bindings


def _quit(app: Application[Any]) -> None:
    if not app.is_done:
        app.exit()
