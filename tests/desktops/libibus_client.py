"""An application, written on libibus itself, for the system's Python. Each JSON line in is a call; each line out is
what the application then shows."""

import json
import signal
import sys
import time
from itertools import count, takewhile

import gi

gi.require_version("IBus", "1.0")
from gi.repository import GLib, IBus  # noqa: E402

EXTENSION_PATH = IBus.PATH_PANEL_EXTENSION_EMOJI
shown = {"text": "", "preedit": "", "cursor": 0, "styles": [], "candidates": [], "message": ""}
shown |= {"language": "", "menu": {}, "extension": None}


def key(keysym, state):
    """The main loop runs meanwhile, since the daemon may pass the key on to the extension, which is also us."""
    results = []
    context.process_key_event_async(keysym, 0, state, -1, None, lambda _, result: results.append(result))
    while not results:
        GLib.main_context_default().iteration(True)
    return context.process_key_event_async_finish(results[0])


def settle():
    """Signals travel apart from replies; a key that means nothing goes to the engine and back behind them."""
    for _ in range(2):
        key(IBus.KEY_VoidSymbol, IBus.ModifierType.RELEASE_MASK)
        while GLib.main_context_default().iteration(False):
            pass


def page_of(table):
    start = table.get_cursor_pos() - table.get_cursor_in_page()
    end = min(start + table.get_page_size(), table.get_number_of_candidates())
    return [table.get_candidate(at).get_text() for at in range(start, end)]


def show_preedit(_, text, cursor, visible):
    styles = members(text.get_attributes())
    shown.update(preedit=text.get_text() * visible, cursor=cursor)
    shown["styles"] = [[style.get_attr_type(), style.get_value(), style.get_start_index()] for style in styles]


def members(collection):
    return list(takewhile(bool, map(collection.get, count()))) if collection else []


def show_properties(properties):
    for item in properties:
        shown["menu"][item.get_key()] = item.get_state() == IBus.PropState.CHECKED
        if item.get_key() == "InputMode":
            shown["language"] = item.get_symbol().get_text()
        show_properties(members(item.get_sub_props()))


def description():
    engine = bus.get_global_engine()
    return {"icon": engine.get_icon(), "setup": engine.get_setup()}


def register_hotkey(name, keysym, state):
    """Act as the emoji extension. libibus offers the last call to C alone."""
    global extension
    extension = IBus.PanelService(connection=bus.get_connection(), object_path=EXTENSION_PATH)
    extension.connect("panel-extension-received", lambda _, event: shown.update(extension=event.is_enabled()))
    bus.request_name(IBus.SERVICE_PANEL_EXTENSION_EMOJI, 0)
    settle()
    keys = GLib.Variant("av", [GLib.Variant("(iii)", (keysym, 0, state))])
    arguments = GLib.Variant("(v)", (GLib.Variant("a{sv}", {name: keys}),))
    connection = bus.get_connection()
    connection.emit_signal(None, EXTENSION_PATH, IBus.INTERFACE_PANEL, "PanelExtensionRegisterKeys", arguments)


def click(button, *arguments):
    getattr(panel, button)(*arguments)


def select(name):
    context.focus_in()
    while name not in [engine.get_name() for engine in bus.list_engines() + bus.list_active_engines()]:
        time.sleep(0.05)
    return bus.set_global_engine(name)


def open_context(client):
    global context
    context = bus.create_input_context(client)
    context.set_capabilities(63)  # it draws everything itself, and reports surrounding text
    context.set_client_commit_preedit(client == "wayland")  # as IBus's own Wayland client says, though it does not
    context.connect("commit-text", lambda _, text: shown.update(text=shown["text"] + text.get_text()))
    context.connect("delete-surrounding-text", lambda _, at, count: shown.update(text="\b" * -at))
    context.connect("update-preedit-text", show_preedit)
    context.connect("update-preedit-text-with-mode", lambda *arguments: show_preedit(*arguments[:4]))
    context.connect("update-auxiliary-text", lambda _, text, on: shown.update(message=text.get_text() * on))
    context.connect("update-lookup-table", lambda _, table, on: shown.update(candidates=page_of(table) if on else []))
    context.connect("register-properties", lambda _, properties: show_properties(members(properties)))
    context.connect("update-property", lambda _, item: show_properties([item]))


def surround(text):
    context.set_surrounding_text(IBus.Text.new_from_string(text), len(text), len(text))


IBus.init()
bus = IBus.Bus()
panel = IBus.PanelService.new(bus.get_connection())
bus.request_name(IBus.SERVICE_PANEL, 0)
open_context("test")

for line in sys.stdin:
    signal.alarm(60)  # a call that hangs ends this process, and so fails its test
    name, *arguments = json.loads(line)
    result = (globals().get(name) or getattr(context, name))(*arguments)
    settle()
    print(json.dumps(shown | {"result": result}), flush=True)
    shown["text"] = ""
    signal.alarm(0)
