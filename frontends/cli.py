"""The `shunshou` command. Each subcommand is the `command` of a module in `commands`, imported only when it runs."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from importlib import import_module

import click

from .. import ShunshouError, __version__
from . import commands
from .commands.common import current_options, engine_flags, open_engine, report, session_flags


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        return getattr(import_module(f"{commands.__name__}.{cmd_name}"), "command", None)


def _modules() -> list[str]:
    names = {os.path.splitext(entry)[0] for entry in os.listdir(commands.__path__[0])}
    return sorted(name for name in names if name.isalnum())


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, help="Show the version and exit.")
@engine_flags
@session_flags
@click.pass_context
def shunshou(context: click.Context, version: bool) -> None:
    """Type Chinese with Zhuyin. With no command, open the REPL, or convert piped input by line."""
    if version:
        print("shunshou", __version__)
        context.exit()
    if context.invoked_subcommand is not None:
        return
    if sys.stdin and sys.stdin.isatty():
        from .repl import run

        run(open_engine(converts=True), current_options)
    else:
        from .commands.convert import command

        context.invoke(command)


def main() -> None:
    _make_output_lossless()
    _exit_on_signals()
    try:
        try:
            status = shunshou.main(prog_name="shunshou", standalone_mode=False)
        finally:
            if sys.stdout:  # pythonw.exe has none
                sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.ClickException as error:
        report(error.format_message())
        status = error.exit_code
    except ShunshouError as error:
        report(str(error))
        status = 1
    except MemoryError:
        report("out of memory; try smaller files")
        status = 1
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not isinstance(error, BrokenPipeError) and not closed_on_windows:
            report(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        sys.stdout = None  # or Python tries to flush it again on its way out, and complains
        status = 1
    sys.exit(status if isinstance(status, int) else 0)


def _exit_on_signals() -> None:
    """Logging out, `kill` and a closed terminal unwind the command as Ctrl+C does, so the profile is closed."""
    numbers = [signal.SIGTERM, signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]  # nohup ignores SIGHUP

    def leave(received: int, _frame: object) -> None:
        for number in numbers:  # logging out sends both, and the second must not interrupt the closing
            signal.signal(number, signal.SIG_IGN)
        sys.exit(128 + received)

    for number in numbers:
        signal.signal(number, leave)


def _make_output_lossless() -> None:
    """ASCII has no Chinese at all, so UTF-8 takes its place. What Big5 and the like lack is written as an escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            has_chinese = "好".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=stream.encoding if has_chinese else "utf-8", errors="backslashreplace")
