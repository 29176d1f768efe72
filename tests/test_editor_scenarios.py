"""Runs tests/scenarios/*.txt. A scenario starts at `# title`, and has one step to a line:

options NAME=VALUE …    a new session             type KEYS       each character; ␣ is Space
press NAME …            named keys                passes NAME …   keys that are left to the application
pick POSITION TEXT      choose a candidate        offers POSITION TEXT …, lacks POSITION TEXT …
shows TEXT              the preedit, | the cursor; ? is any character
sent TEXT               all committed since the last `sent`
keep, same, differs     note the preedit, and compare with it
FIELD VALUE             a field of the view or of its page; - is none
"""

import re
from pathlib import Path

import pytest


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
        words, text = [word.replace("␣", " ") for word in rest.split()], rest.replace("␣", " ")
        if verb == "options":
            pairs = [word.split("=") for word in words]
            values = {"true": True, "false": False} | {str(n): n for n in range(11)}
            session = engine.session(**{name: values.get(value, value) for name, value in pairs})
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
