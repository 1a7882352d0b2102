"""The pieces of a game of Regency: a court, with a field for its decrees to act on."""

from typing import Final, Self, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine.state import State as Court
from crownlands.games.regency.engine.ruleset import Rules

RECESS: Final = "recess"
"""The phase that Regency adds to the court's, for while the field plays."""


@final
@mypyc_attr(serializable=True)
class State(Court):
    """A running game of Regency: NanoRegent's state, with Colonise's as its `field`.

    So each game's rule functions run on it unchanged. Its `seats` are the survivors (R5.1).
    """

    field: Field
    regency: Rules

    @property
    def at_court(self) -> bool:
        return self.phase in ("setup", "declare", "resolve")

    def shallow_copy(self) -> Self:
        twin = super().shallow_copy()
        twin.field, twin.regency = self.field, self.regency
        return twin

    def copy_of_court(self) -> Self:
        """A copy that shares the field, in which only the court may be changed."""
        return super().copy()

    def copy(self) -> Self:
        twin = self.copy_of_court()
        twin.field = self.field.copy()
        return twin
