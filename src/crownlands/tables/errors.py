"""What can go wrong with a saved game, apart from the rules."""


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
    def __str__(self) -> str:
        return "There is no such table. It may have been deleted."


class Forbidden(Exception):
    """The visitor has no right to do that."""


class Stale(Exception):
    def __str__(self) -> str:
        return "The game has moved on since that was asked, so the move was not made."


class WriteConflict(Exception):
    """Another process wrote to the table first."""
