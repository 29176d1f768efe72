"""What the parts of a profile have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .database import Database
    from .store import Store


class Topic(ABC):
    """Some rows of the file, and the changes to them that are not saved yet.

    Change it only inside `Profile.changing`. Each change first notes in `store.undo` how to take it back.
    """

    def __init__(self, topic: str, store: Store) -> None:
        self.topic, self._store = topic, store
        self.revision: int = 0  # grows with each change, here or (as of the last refresh) in another process
        self._cleared = False  # whether all that the file holds is to be deleted

    @abstractmethod
    def is_unsaved(self) -> bool: ...

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def write(self, database: Database) -> None:
        """Write the unsaved changes. They stay unsaved until `mark_saved`, since the transaction may yet fail."""

    @abstractmethod
    def mark_saved(self) -> None: ...

    @abstractmethod
    def catch_up(self, erased: bool) -> None:
        """Another process has changed the rows: put the unsaved changes on top of them.

        If it has `erased` anything, unsaved learning must not add text, which could be the very text that went.
        """
