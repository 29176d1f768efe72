"""`NamedTuple` for the modules that the first key needs. Importing `typing` for it would be an eighth of start-up."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:
    from collections import namedtuple

    class _Builder(type):
        def __new__(cls, name, _, body):
            fields = body["__annotations__"]
            record = namedtuple(name, fields, defaults=[body.pop(field) for field in fields if field in body])
            for attribute, value in body.items():
                setattr(record, attribute, value)
            return record

    NamedTuple = type.__new__(_Builder, "NamedTuple", (), {})
