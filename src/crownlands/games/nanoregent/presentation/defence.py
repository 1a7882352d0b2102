"""The defences to offer a player whom an edict asks to oppose or allow it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import UNSET

from crownlands.games.nanoregent.engine import burning, contesting, pledges, pools, settling
from crownlands.games.nanoregent.engine.entries import Defence
from crownlands.games.nanoregent.engine.odds import Odds, odds
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.forecast import LONG_ODDS

_LITTLE_HOPE, _FOREGONE = 0.1, 0.95
"""Chances of the edict's success: one that more points hardly lower, and one not worth opposing."""


def is_gift(state: State) -> bool:
    """Whether the edict on the table does its target good, and takes nothing from it."""
    current = settling.on_table(state)
    target = current.edict.target
    changes = [change for change in current.edict.changes or [] if change.country == target]
    if not (target and changes) or target in map(pools.holder_of, current.points):
        return False
    burdens = [f"{target}:{name}" for name in state.countries[target].imposed]
    return all((change.amount < 0) == (change.pool in burdens) for change in changes)


class DefenceOption(NamedTuple):
    """A whole defence, what it would burn, and the edict's odds against it."""

    points: Points
    burns: Points
    odds: Odds
    aid: dict[str, Points]
    """What each friend who is called would send."""

    @property
    def strength(self) -> int:
        return _strength(self.points, self.aid)

    @property
    def worthwhile(self) -> bool:
        return bool(self.strength) and self.odds.chance <= _FOREGONE

    @property
    def dear(self) -> bool:
        """Whether it burns a City or Territory, which is as much as any edict could take."""
        return has_land(self.burns)


class Defences:
    """The ways in which a defender could oppose the edict on the table."""

    def __init__(self, allocation: Allocation) -> None:
        self._allocation, self._rules = allocation, allocation.state.rules
        self._current = settling.on_table(allocation.state)
        self._fewest = burning.fewest_points(burning.defence_price(self._rules))
        self.attack = settling.strength(self._current)
        state = allocation.state
        self.friends = contesting.aid(
            state, pledges.callable_by(state, allocation.seat, self._current.by)
        )
        """What each seat that has pledged to the defender would send, if it has anything left."""

    def odds(self, defence: int | None = None) -> Odds:
        """The edict's odds against so many points, or if it is allowed."""
        return odds(self._rules, self.attack, defence)

    def option(self, defence: Defence) -> DefenceOption:
        """What a defence would come to. One with neither points nor aid allows the edict."""
        burns, aid = settling.defence_burns(self._rules, defence), defence.aid or {}
        chances = self.odds(_strength(defence.points, aid) or None)
        return DefenceOption(defence.points, burns, chances, aid)

    def calling(
        self, call: Collection[str], points: Points, burn: list[str] | None = None
    ) -> Defence:
        """A defence with these points and the aid of these friends."""
        aid = {seat: sent for seat, sent in self.friends.items() if seat in call}
        return Defence(points, burn or UNSET, aid or UNSET)

    def cost_to(self, friend: str) -> Points:
        """What a friend would burn by coming, win or lose (N15.5)."""
        return settling.defence_burns(self._rules, Defence(self.friends[friend]))

    def with_aid(self, points: Points) -> DefenceOption | None:
        """These points with as few friends as leave the edict little hope, or else with all."""
        first = sorted(self.friends, key=self._reluctance)[:1]
        call = self.friends_needed(points, first)
        return self.option(self.calling(call, points)) if call else None

    def friends_needed(self, points: Points, called: Iterable[str]) -> list[str]:
        """Those called, and as few more as leave the edict little hope against these points."""
        call = list(called)
        for friend in sorted(self.friends, key=self._reluctance):
            chance = self.option(self.calling(call, points)).odds.chance
            if friend not in call and chance > _LITTLE_HOPE:
                call.append(friend)
        return call

    def recommended_with_aid(self, call: Collection[str]) -> DefenceOption | None:
        """The cheapest of aid alone, Stats alone, both, and all, that leaves the edict little hope.

        Once some friends have been called, it calls just those.
        """
        own = [self.all_stats(call), self.all_own(call)]
        if call:
            options = [self.option(self.calling(call, {})), *own]
        else:
            aided = [each and self.with_aid(each.points) for each in own]
            options = [self.with_aid({}), own[0], aided[0], own[1], aided[1]]
        return self.recommended(*options, good_enough=_LITTLE_HOPE)

    def _reluctance(self, friend: str) -> tuple[bool, int]:
        """The strongest friend is called first, but one who would burn land last."""
        return has_land(self.cost_to(friend)), -sum(self.friends[friend].values())

    def all_stats(self, call: Collection[str] = ()) -> DefenceOption | None:
        return self._drawn_from(self._rules.setup.stats, self._allocation.most, call)

    def all_own(self, call: Collection[str] = ()) -> DefenceOption | None:
        """Every free point of the defender's Stats, Holdings and own Aspects."""
        return self._drawn_from(self._allocation.own, self._allocation.most, call)

    def enough(self) -> DefenceOption | None:
        """The smallest defence that leaves the edict little hope. Another may need the rest."""
        return self._drawn_from(self._allocation.own, self.points_needed())

    def points_needed(self) -> int:
        """How many points would leave the edict little hope, whether or not they are free."""
        spread = settling.dice_needed(self._rules, opposed=True) + 1
        least, most = max(self._fewest, self.attack - spread), self.attack + spread
        sizes = (size for size in range(least, most) if self.odds(size).chance <= _LITTLE_HOPE)
        return next(sizes, max(least, most))

    def recommended(
        self, *options: DefenceOption | None, good_enough: float = LONG_ODDS
    ) -> DefenceOption | None:
        """The first option that is likely to hold, or else the best; or None, to allow the edict.

        A defender who is not the target has nothing to lose but Aspect points, and so allows it.
        So does one who is sent a gift.
        """
        if self._current.edict.target != self._allocation.seat or is_gift(self._allocation.state):
            return None
        useful = [each for each in options if each and each.worthwhile and not each.dear]
        return min(useful, key=lambda each: max(each.odds.chance, good_enough), default=None)

    def _drawn_from(
        self, order: Iterable[str], total: int, call: Collection[str] = ()
    ) -> DefenceOption | None:
        points = self._allocation.taken_from(order, total)
        enough = sum(points.values()) >= (1 if call else self._fewest)
        return self.option(self.calling(call, points)) if enough else None


def _strength(points: Points, aid: dict[str, Points]) -> int:
    return sum(points.values()) + settling.aid_strength(aid)


def has_land(points: Points) -> bool:
    """Whether any of the points is a City or Territory."""
    return "cities" in points or "territory" in points
