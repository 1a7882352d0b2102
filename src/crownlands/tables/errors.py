"""Why a change to a table may be refused, apart from the game's rules."""


class Forbidden(Exception):
    """The visitor has no right to do that."""


class Unauthorized(Forbidden):
    """The visitor has no right to the table at all."""

    def __str__(self) -> str:
        return "This table opens only with one of its links or tokens. Ask its host for one."


class Stale(Exception):
    """A move answers a question that the game has stopped asking."""

    def __str__(self) -> str:
        return "The game has moved on since that was asked, so the move was not made."
