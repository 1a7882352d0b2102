"""The two ways in which input is refused."""


class InvalidRecord(ValueError):
    """A record, ruleset, map or position is malformed. The message names the cause."""


class IllegalMove(ValueError):
    """A move is not allowed now. The message says why, and nothing has changed."""
