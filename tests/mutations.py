"""Seeded damage to files, for the tests of their readers."""

import json

_BYTES = [0, 1, 9, 10, 32, 34, 35, 45, 0x84, 255]
_PIECES = [*'\n\t ,;"#-.[]{}=0\\\u3000˙一ㄅ好', "9" * 400, "1e999", "\\ud800", "\\u0000", "nan"]
_VALUES = [None, True, -1, 0, 0.5, 1e14, 1e99, "", "salt", "好", ".", "\ud800", "\x1b", [], [[]], {}]


def with_bytes_changed(data, chance):
    """In a large file, which is a database, only bytes that are in use change, and none moves."""
    data = bytearray(data)
    places = [at for at, byte in enumerate(data) if byte] if len(data) > 4000 else range(len(data))
    for at in sorted(chance.sample(places, chance.randint(1, 3)), reverse=True):
        byte = bytes([chance.choice([*_BYTES, chance.randrange(256)])])
        data[at : at + 1] = chance.choice([byte] * 4 + ([] if len(data) > 4000 else [b"", byte * 2]))
    return bytes(data)


def with_text_changed(text, chance):
    """Still UTF-8, so that it gets as far as the parser."""
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(_PIECES) + text[at + chance.choice([0, 1, 1, 4]) :]
    return text.encode()


def with_a_value_changed(text, chance):
    """Still JSON Lines."""
    parent = rows = [json.loads(line) for line in text.splitlines()]
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.9):
            parent[key] = chance.choice(_VALUES)
            return "\n".join(map(json.dumps, rows)).encode()
        parent = parent[key]
