"""An application, written on libibus itself, for the system's Python. Each JSON line in is a call; each line out is
what the application then shows."""

import json
import sys
import time

import gi

gi.require_version("IBus", "1.0")
from gi.repository import GLib, IBus  # noqa: E402

shown = {"text": "", "preedit": "", "cursor": 0, "table": [], "message": "", "buttons": {}}


def settle():
    """Signals travel apart from replies; a key that means nothing goes to the engine and back behind them."""
    for _ in range(2):
        context.process_key_event(IBus.KEY_VoidSymbol, 0, IBus.ModifierType.RELEASE_MASK)
        while GLib.main_context_default().iteration(False):
            pass


def page_of(table):
    start = table.get_cursor_pos() - table.get_cursor_in_page()
    end = min(start + table.get_page_size(), table.get_number_of_candidates())
    return [table.get_candidate(at).get_text() for at in range(start, end)]


def show_button(_, button):
    if button is not None:
        shown["buttons"][button.get_key()] = button.get_symbol().get_text()


def key(name, state=0):
    keysym = ord(name) if len(name) == 1 else IBus.keyval_from_name(name)
    handled = context.process_key_event(keysym, 0, state)
    context.process_key_event(keysym, 0, state | IBus.ModifierType.RELEASE_MASK)
    return handled


def click(button, *arguments):
    getattr(panel, button)(*arguments)


def select(name):
    context.focus_in()
    while name not in [engine.get_name() for engine in bus.list_engines() + bus.list_active_engines()]:
        time.sleep(0.05)
    return bus.set_global_engine(name)


def surround(text):
    context.set_surrounding_text(IBus.Text.new_from_string(text), len(text), len(text))


IBus.init()
bus = IBus.Bus()
panel = IBus.PanelService.new(bus.get_connection())
bus.request_name(IBus.SERVICE_PANEL, 0)
context = bus.create_input_context("test")
context.set_capabilities(63)  # it draws everything itself, and reports surrounding text
context.connect("commit-text", lambda _, text: shown.update(text=shown["text"] + text.get_text()))
context.connect("update-preedit-text", lambda _, text, at, on: shown.update(preedit=text.get_text() * on, cursor=at))
context.connect("update-auxiliary-text", lambda _, text, on: shown.update(message=text.get_text() * on))
context.connect("update-lookup-table", lambda _, table, on: shown.update(table=page_of(table) if on else []))
context.connect("register-properties", lambda _, buttons: show_button(_, buttons.get(0)))
context.connect("update-property", show_button)

for line in sys.stdin:
    name, *arguments = json.loads(line)
    result = (globals().get(name) or getattr(context, name))(*arguments)
    settle()
    print(json.dumps(shown | {"result": result}), flush=True)
    shown["text"] = ""
