"""The things that an army could do in a turn, and what draws it on."""

from typing import final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.plan.turn import Motive
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.ways import Via


@final
@mypyc_attr(acyclic=True)
class Goal:
    """A Province that draws an army: how strongly, and why."""

    __slots__ = ("index", "motive", "pull")

    def __init__(self, pull: float, index: int, motive: Motive) -> None:
        self.pull, self.index, self.motive = pull, index, motive


@final
@mypyc_attr(acyclic=True)
class Posting:
    """One thing that an army could do this turn, and its worth."""

    __slots__ = ("camp", "goals", "party", "target", "via", "worth")

    def __init__(
        self,
        worth: float,
        party: Counts,
        target: Province,
        via: Via,
        camp: Province,
        goals: list[Goal],
    ) -> None:
        self.worth, self.party, self.via, self.goals = worth, party, via, goals
        self.target = target
        """The army's own Province, to stay put."""
        self.camp = camp
        """Where the party ends the turn: the target, unless it withdraws."""
