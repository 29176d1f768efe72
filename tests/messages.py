"""Finds the messages that the catalogue must translate. Run this file to list those that it lacks, ready to paste."""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from shunshou.engine import Options

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "frontends/data/locale/zh_TW/LC_MESSAGES/shunshou.po"
# Errors of tools for those who train or measure a model stay in English.
NOT_FOR_TYPISTS = (
    "lm/training/",
    *[f"frontends/commands/{name}.py" for name in ("bench", "eval", "lab", "simulate", "train")],
)
NOT_FOR_USERS = {"AttributeError", "TypeError", "NotImplementedError", "AssertionError"}
REPORTERS = {"notify", "repair", "report", "warn"}
# What the system, SQLite, tomllib and click say inside our messages.
FROM_ELSEWHERE = (
    *("No such file or directory", "Permission denied", "Is a directory", "Not a directory", "File name too long"),
    *("No space left on device", "Read-only file system", "disk I/O error", "database or disk is full"),
    *("attempt to write a readonly database", "database disk image is malformed", "unable to open database file"),
    *("{0} (at line {1}, column {2})", "Invalid value", "Invalid statement", "Cannot overwrite a value"),
    *("No such command {0}.", "No such option {0}.", "No such option {0}. Did you mean {1}?", "Missing argument {0}."),
)


def sources():
    paths = [
        path for layer in ("dicts", "lm", "profiles", "engine", "frontends") for path in (ROOT / layer).rglob("*.py")
    ]
    return sorted(path for path in paths if not path.relative_to(ROOT).as_posix().startswith(NOT_FOR_TYPISTS))


def templates(node):
    """The strings that an expression can give, with {0}, {1} and so on for an f-string's values."""
    match node:
        case ast.Constant(str() as text):
            return [text]
        case ast.JoinedStr(parts):
            numbers = iter(range(len(parts)))
            braces = str.maketrans({"{": "{{", "}": "}}"})
            return [
                "".join(
                    part.value.translate(braces) if isinstance(part, ast.Constant) else f"{{{next(numbers)}}}"
                    for part in parts
                )
            ]
        case ast.IfExp(_, body, orelse):
            return templates(body) + templates(orelse)
        case ast.BinOp(ast.Constant(str() as start), ast.Add()):
            return [start + "{0}"]
    return []


def reported(node):
    """The expressions that a statement or call hands to the user as an error, a notice or a warning."""
    match node:
        case ast.Raise(ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments)) if (
            name not in NOT_FOR_USERS and name[0].isupper()
        ):
            return arguments
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments) if name in REPORTERS:
            return arguments[-1:]
        case ast.Assign([ast.Attribute(_, "warning")], value):
            return [value]
    return []


def messages():
    """Those that need a translation, and every string of the source: a message may be put together from any."""
    nodes = [node for path in sources() for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    needed = [text for node in nodes for part in reported(node) for text in templates(part)]
    needed += [option.description for option in Options.table().values()] + [*FROM_ELSEWHERE]
    for node in nodes:
        match node:
            case ast.Call(ast.Name("_" | "translatable"), [argument]):
                needed += templates(argument)
    for path in sorted((ROOT / "frontends").rglob("*.html")):
        needed += [found[1] for found in extract_from_file("jinja2.ext:babel_extract", path, options={"silent": "no"})]
    needed = [text for text in dict.fromkeys(needed) if any(map(str.isalpha, text))]
    return needed, {*needed, *[text for node in nodes for text in templates(node)]}


def catalogue():
    with CATALOGUE.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


if __name__ == "__main__":
    known, missing = catalogue(), Catalog()
    for text in messages()[0]:
        if not known.get(text):
            missing.add(text)
    write_po(sys.stdout.buffer, missing, width=120, omit_header=True)
