"""Runs tests/scenarios/*.txt. A scenario starts at `# title`, and has one step to a line:

options NAME=VALUE …    a new session             type KEYS       each character; ␣ is Space
press NAME …            named keys                passes NAME …   keys that are left to the application
pick POSITION TEXT      choose a candidate        offers POSITION TEXT …, lacks POSITION TEXT …
shows TEXT              the preedit, | the cursor; ? is any character
sent TEXT               all committed since the last `sent`
early POSITION COUNT TEXT …   among the first COUNT candidates; a TEXT may hold {year}, {minguo} and {month}
precedes POSITION TEXT TEXT   the order of two candidates     take TEXT   pick from the window, on any page
phrase TEXT READING     Engine.add_phrase         shortcut TRIGGER TEXT   with ␣ for a space and ↵ for a new line
configure NAME=VALUE …  the same session          context TEXT    what stands before the cursor
keep, same, differs     note the preedit, and compare with it
FIELD VALUE             a field of the view or of its page; - is none
"""

import re
from datetime import date
from pathlib import Path

import pytest

BLANKS = str.maketrans("␣↵", " \n")


def options(words):
    values = {"true": True, "false": False} | {str(n): n for n in range(11)}
    return {name: values.get(value, value) for name, value in (word.split("=") for word in words)}


def scenarios():
    for path in sorted((Path(__file__).parent / "scenarios").glob("*.txt")):
        for block in ("\n" + path.read_text("utf-8")).split("\n# ")[1:]:
            title, *steps = filter(None, block.splitlines())
            yield pytest.param(steps, id=f"{path.stem}: {title}")


def matches(text, pattern):
    return re.fullmatch(re.escape(pattern).replace(r"\?", "."), text)


def field(view, name):
    value = getattr(view if name in view._fields else view.page, name)
    if value is None or value in ("", ()):
        return "-"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize("steps", list(scenarios()))
def test_scenario(engine, steps):
    session, sent, kept = engine.session(), "", None
    view = session.view
    for step in steps:
        verb, _, rest = step.partition(" ")
        words, text = [word.translate(BLANKS) for word in rest.split(" ") if word], rest.translate(BLANKS)
        if verb == "options":
            session = engine.session(**options(words))
        elif verb == "configure":
            view = session.configure(**options(words))
        elif verb == "context":
            session.set_context(text)
        elif verb == "phrase":
            engine.add_phrase(*words)
        elif verb == "shortcut":
            engine.add_shortcut(words[1], words[0])
        elif verb == "take":
            for _ in range(view.page.total):
                view = view if text in view.page.items else session.press("PageDown")
            view = session.pick(view.page.items.index(text))
            sent += view.commit
        elif verb == "early":
            today, offered = date.today(), [c.text for c in session.candidates(int(words[0]))[: int(words[1])]]
            for word in words[2:]:
                wanted = word.format(year=today.year, minguo=today.year - 1911, month=today.month)
                assert any(re.fullmatch(re.escape(wanted).replace("…", ".*"), each) for each in offered), (
                    step,
                    offered,
                )
        elif verb == "precedes":
            offered = [c.text for c in session.candidates(int(words[0]))]
            assert words[2] not in offered[: offered.index(words[1])], step
        elif verb in ("type", "press", "passes"):
            for key in text if verb == "type" else words:
                view = session.press(key)
                sent += view.commit
                assert view.handled == (verb != "passes"), (step, key)
        elif verb == "pick":
            view = session.choose(next(c for c in session.candidates(int(words[0])) if c.text == words[1]))
        elif verb in ("offers", "lacks"):
            offered = {c.text for c in session.candidates(int(words[0]))}
            assert all((word in offered) == (verb == "offers") for word in words[1:]), step
        elif verb == "shows":
            assert matches(f"{view.preedit[: view.cursor]}|{view.preedit[view.cursor :]}", text), (step, view)
        elif verb == "sent":
            assert matches(sent, text), (step, sent)
            sent = ""
        elif verb == "keep":
            kept = view.preedit
        elif verb in ("same", "differs"):
            assert (view.preedit == kept) == (verb == "same"), (step, view)
        else:
            assert re.fullmatch(re.escape(text).replace("…", ".*"), field(view, verb)), (step, view)
