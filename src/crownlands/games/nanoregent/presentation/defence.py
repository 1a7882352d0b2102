"""The defences to offer a player whom an edict asks to oppose or allow it."""

from collections.abc import Iterable
from typing import NamedTuple

from crownlands.games.nanoregent.engine import burning, settling
from crownlands.games.nanoregent.engine.entries import Defence
from crownlands.games.nanoregent.engine.odds import Odds, odds
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.forecast import LONG_ODDS

_LITTLE_HOPE, _FOREGONE = 0.1, 0.95
"""Chances of the edict's success: one that more points hardly lower, and one not worth opposing."""


class DefenceOption(NamedTuple):
    """A whole defence, what it would burn, and the edict's odds against it."""

    points: Points
    burns: Points
    odds: Odds

    @property
    def worthwhile(self) -> bool:
        return bool(self.points) and self.odds.chance <= _FOREGONE

    @property
    def dear(self) -> bool:
        """Whether it burns a City or Territory, which is as much as any edict could take."""
        return "cities" in self.burns or "territory" in self.burns


class Defences:
    """The ways in which a defender could oppose the edict on the table."""

    def __init__(self, allocation: Allocation) -> None:
        self._allocation, self._rules = allocation, allocation.state.rules
        self._current = settling.on_table(allocation.state)
        self._fewest = burning.fewest_points(burning.defence_price(self._rules))
        self.attack = settling.strength(self._current)

    def odds(self, defence: int | None = None) -> Odds:
        """The edict's odds against so many points, or if it is allowed."""
        return odds(self._rules, self.attack, defence)

    def option(self, defence: Defence) -> DefenceOption:
        """What a defence would come to. One with no points allows the edict."""
        burns = settling.defence_burns(self._rules, defence)
        return DefenceOption(defence.points, burns, self.odds(sum(defence.points.values()) or None))

    def all_stats(self) -> DefenceOption | None:
        return self._drawn_from(self._rules.setup.stats, self._allocation.most)

    def all_own(self) -> DefenceOption | None:
        """Every free point of the defender's Stats, Holdings and own Aspects."""
        return self._drawn_from(self._allocation.own, self._allocation.most)

    def enough(self) -> DefenceOption | None:
        """The smallest defence that leaves the edict little hope. Another may need the rest."""
        spread = settling.dice_needed(self._rules, opposed=True) + 1
        least, most = max(self._fewest, self.attack - spread), self.attack + spread
        sizes = (size for size in range(least, most) if self.odds(size).chance <= _LITTLE_HOPE)
        return self._drawn_from(self._allocation.own, next(sizes, max(least, most)))

    def recommended(self, *options: DefenceOption | None) -> DefenceOption | None:
        """The first option that is likely to hold, or else the best; or None, to allow the edict.

        A defender who is not the target has nothing to lose but Aspect points, and so allows it.
        """
        if self._current.edict.target != self._allocation.seat:
            return None
        useful = [each for each in options if each and each.worthwhile and not each.dear]
        return min(useful, key=lambda each: max(each.odds.chance, LONG_ODDS), default=None)

    def _drawn_from(self, pools: Iterable[str], total: int) -> DefenceOption | None:
        points = self._allocation.taken_from(pools, total)
        return self.option(Defence(points)) if sum(points.values()) >= self._fewest else None
