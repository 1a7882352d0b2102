"""What can go wrong in reading or writing the database."""


class StoreError(Exception):
    """The database cannot be used just now. A commit that was under way may have landed."""


class Damaged(StoreError):
    """What is stored of one table cannot be read, and cannot be rebuilt from its moves."""

    def __init__(self, id: str, cause: str) -> None:
        super().__init__(id, cause)
        self.id, self.cause = id, cause

    def __str__(self) -> str:
        return f"Table {self.id} is damaged: {self.cause}. Restore a backup of it, or delete it."


class NoSuchTable(LookupError):
    """No saved game has that id."""

    def __str__(self) -> str:
        return "There is no such table. It may have been deleted."


class WriteConflict(Exception):
    """A write was not made, because another writer had changed the same rows first."""
