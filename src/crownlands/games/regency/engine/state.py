"""The pieces of a game of Regency: a court, with a field for its decrees to act on."""

from typing import Self

from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine.state import State as Court
from crownlands.games.regency.engine.ruleset import Rules


class State(Court):
    """NanoRegent's rule functions take it as it is, and Colonise's take its `field`.

    Its `seats` are the survivors (R5.1). While the field plays, the court is in "recess".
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
