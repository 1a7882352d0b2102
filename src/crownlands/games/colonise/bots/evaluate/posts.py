"""What it is worth for a force to end the turn in a Province. Every worth here is in troops."""

from typing import final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.rule_cache import Force, whole
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.state import Province, add


@final
@mypyc_attr(acyclic=True)
class Posts:
    """Values the places where our armies could stand during one turn.

    `waiting` has, for each Province, the ready strength that could still come to a neighbour's aid.
    """

    def __init__(
        self,
        plan: TurnPlan,
        threats: Threats,
        homes: list[Province],
        waiting: list[int],
        main_strength: int,
    ) -> None:
        self._plan, self._threats, self._aims, self._style = plan, threats, threats.aims, plan.style
        self._rule_cache = rule_cache = plan.rule_cache
        self._places, self._neighbours = plan.state.places, plan.routes.neighbours
        self._homes, self._waiting = homes, waiting
        inflation = plan.style.inflation * main_strength / rule_cache.troop_strength
        self.bare_prize = plan.style.prize * (1 + inflation)
        """What a bare Province is worth."""
        self._any_land = plan.style.ambition * self._aims.land_hunger * self._aims.land_hunger
        """What a victory by a share of the land adds to every Province, in prizes."""

    def prize(self, index: int) -> float:
        """What it is worth to take a Province, or to keep it."""
        style, estate = self._style, self._plan.estates[index]
        size = 1 + style.development * estate.levels + (style.keep if estate.summons else 0.0)
        size += self._aims.stake(index) + self._any_land
        return self.bare_prize * size * self._plan.likings[index]

    def passes(self, place: Province, force: Force) -> bool:
        """Whether the force would pass the siege test there, if there is one."""
        defence = self._threats.defence(place.index)
        return not defence or fights.attack_on(self._plan, place, force) > defence

    def together(self, one: Force, other: Force) -> Force:
        if not one.units:
            return other
        units = one.units.copy()
        add(units, other.units)
        return self._rule_cache.force(units)

    def joining(
        self, worth: float, place: Province, force: Force, slain: Province | None = None
    ) -> float:
        """The worth, with what it adds to bring the force to any army of ours in the Province."""
        if place.army is None:
            return worth + self.holding(place, force, slain)
        there = self._rule_cache.force(whole(place.army))
        worth -= self.holding(place, there, slain)
        return worth + self.holding(place, self.together(there, force), slain)

    def holding(self, place: Province, force: Force, slain: Province | None = None) -> float:
        """The worth of ending the turn with the force in the Province."""
        if not force.troops:
            return 0.0
        index, style, threats = place.index, self._style, self._threats
        danger = threats.danger[index]
        if danger and slain:
            danger = threats.danger_without(place, slain)
        footing = 0.0
        if danger:
            defending = threats.defending(place, force)
            if defending < danger:
                help = 0
                for near in self._neighbours[index]:
                    help += self._waiting[near]
                if not help or defending + style.trust * help < danger:
                    return -style.blood * force.troops
            footing = style.vantage * (defending - force.defending)
        if place.owner == self._plan.seat:
            if not danger:
                return 0.0
            last = len(self._homes) == 1 and self._homes[0] is place
            return self.prize(index) * (style.guard if last else style.sentry) + footing
        if place.owner is None:
            return footing + (self._escorting(place) if danger else 0.0)
        if not self.passes(place, force):
            return footing
        turns = self._plan.estates[index].siege_turns
        if place.siege and not threats.foes[index]:
            share = 1 + style.momentum / max(1, turns - place.siege.turns)
        else:
            share = style.patience + (1 - style.patience) / turns
        return self.prize(index) * share + footing

    def _escorting(self, place: Province) -> float:
        """The worth of keeping rich land safe for a Settler that is there, or could come now."""
        if (lure := self._aims.lure(place)) > 0:
            for index in [place.index, *self._neighbours[place.index]]:
                army = self._places[index].army
                if army and army.owner == self._plan.seat:
                    for kind in self._plan.state.tables.settler_kinds:
                        if kind in army.ready:
                            return self.bare_prize * self._style.escort * lure
        return 0.0
