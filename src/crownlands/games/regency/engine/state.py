"""The pieces of a game of Regency: a court, with a field for its decrees to act on."""

# Not compiled: nor is the class that it extends.

from typing import Self

from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine.state import State as Court
from crownlands.games.regency.engine.ruleset import Rules

RECESS = "recess"
"""The phase that Regency adds to the court's, for while the field plays."""


class State(Court):
    """A running game of Regency: NanoRegent's state, with Colonise's as its `field`.

    So each game's rule functions run on it unchanged. Its `seats` are the survivors (R5.1).
    """

    __slots__ = ("field", "regency")
    field: Field
    regency: Rules

    @property
    def at_court(self) -> bool:
        return self.phase in ("setup", "declare", "resolve")

    def copy(self) -> Self:
        twin = super().copy()
        twin.field, twin.regency = self.field.copy(), self.regency
        return twin
