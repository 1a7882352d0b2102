"""What can go wrong with a saved game, apart from the rules."""


class StoreError(Exception):
    """The database cannot be used just now. Nothing was saved."""


class NoSuchTable(LookupError):
    def __str__(self) -> str:
        return "There is no such table. It may have been deleted."


class Clash(Exception):
    """Another process wrote to the table first."""
