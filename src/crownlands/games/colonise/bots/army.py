"""Where the armies go. Every worth here is in troops."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import UNSET

from crownlands.games.colonise.bots.parties import fighters, smallest_party
from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.bots.recruiting import strongholds
from crownlands.games.colonise.bots.threats import Threats
from crownlands.games.colonise.engine import marching, sieges, units
from crownlands.games.colonise.engine.battles import defending_strength, strength
from crownlands.games.colonise.engine.losses import without
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, add

_BLOOD = 2
"""A troop that falls counts double, since the larger army wins without loss."""
_SENTRY = 0.2
"""The part of its prize that is earned by standing in a threatened Province."""


class Option(NamedTuple):
    worth: float
    party: Counts
    target: Province
    """The army's own Province, to stay put."""
    withdraw: bool = False


def campaign(plan: Plan, threats: Threats) -> None:
    """Give each army its orders, the strongest first, so that the others can follow it."""
    rules = plan.rules
    armies = [pair for pair in plan.state.armies(plan.seat) if units.troops(rules, pair[1].ready)]
    armies.sort(key=lambda pair: -strength(rules, pair[1].units))
    for province, _ in armies:
        Command(plan, threats, province).give_orders()


def prize(plan: Plan, province: Province) -> float:
    """What it is worth to take the Province, or to keep it."""
    works = sum(min(level, 3) for level in province.buildings.values())
    home = units.can_summon(plan.rules, province)
    return plan.style.prize * (1 + 0.15 * works + home) * plan.liking(province.name)


class Command:
    """The choices of one army."""

    def __init__(self, plan: Plan, threats: Threats, origin: Province) -> None:
        self._plan, self._threats, self._origin = plan, threats, origin
        self._rules = plan.rules
        self._army = origin.army_of(plan.seat)
        self._neighbours = [
            plan.state.provinces[name] for name in plan.state.board.neighbours[origin.name]
        ]
        powers = [
            (strength(plan.rules, army.units), at) for at, army in plan.state.armies(plan.seat)
        ]
        self._main_strength, self._main = max(powers, key=lambda pair: (pair[0], pair[1] is origin))
        homes = strongholds(plan)
        self._last_home = homes[0] if len(homes) == 1 else None

    def give_orders(self) -> None:
        best = max(self._options(), key=lambda option: option.worth)
        party = self._raid(best)
        if best.target is not self._origin:
            self._march(party, best.target, withdraw=best.withdraw)

    def _options(self) -> Iterator[Option]:
        rules, origin = self._rules, self._origin
        everyone = fighters(rules, self._army.ready)
        goals = self._goals(everyone)
        here = self._holding(origin, self._army.units)
        yield Option(here + self._pull(goals, origin), everyone, origin)
        parties = [everyone]
        if origin.siege:
            danger = self._threats.danger.get(origin.name, 0)
            holders = smallest_party(rules, everyone, origin, danger)
            if holders and (spare := fighters(rules, without(everyone, holders))):
                parties.append(spare)
        for party in parties:
            if party is not everyone:
                goals = self._goals(party)
            behind = self._holding(origin, without(self._army.units, party))
            for target in self._neighbours:
                yield from self._marches(party, target, goals, here, behind)

    def _marches(
        self,
        party: Counts,
        target: Province,
        goals: list[tuple[float, str]],
        here: float,
        behind: float,
    ) -> Iterator[Option]:
        plan, origin = self._plan, self._origin
        forecast = marching.foresee(plan.state, March(plan.seat, origin.name, target.name, party))
        spoils = 0.0
        if forecast.battle:
            if forecast.battle.result != "won":
                return
            spoils = self._spoils(target)
            goals = [goal for goal in goals if goal[1] != target.name]
            back = self._holding(origin, self._army.units, slain=target)
            yield Option(spoils + back + self._pull(goals, origin), party, target, withdraw=True)
            behind = self._holding(origin, without(self._army.units, party), slain=target)
        if not forecast.stays:
            return
        there, before = party, 0.0
        if target.army and not forecast.battle:
            there = target.army.units
            before = self._holding(target, there)
            add(there, party)
        gain = self._holding(target, there) - before
        yield Option(spoils + behind + gain + self._pull(goals, target), party, target)

    def _spoils(self, field: Province) -> float:
        assert field.army is not None
        beaten = field.army.units
        spoils = _BLOOD * units.troops(self._rules, beaten) + sum(beaten.values()) / 2 + 1
        if field.owner == self._plan.seat:
            spoils += prize(self._plan, field)
        return spoils

    def _holding(self, province: Province, group: Counts, slain: Province | None = None) -> float:
        """The worth of ending the turn with the group in the Province."""
        rules, plan = self._rules, self._plan
        troops = units.troops(rules, group)
        if not troops:
            return 0.0
        danger = self._threats.danger.get(province.name, 0)
        if danger and slain:
            danger = self._threats.danger_without(province.name, slain.name)
        if danger and defending_strength(rules, group) < danger:
            return -_BLOOD * troops
        if province.owner == plan.seat:
            share = plan.style.guard if province is self._last_home else _SENTRY
            return share * prize(plan, province) if danger else 0.0
        if province.owner is None or sieges.siege_test(rules, group, province).result != "won":
            return 0.0
        ours = province.siege and province.army and province.army.owner == plan.seat
        done = province.siege.turns if ours and province.siege else 0
        left = max(1, sieges.turns_needed(rules, province) - done)
        # A quick capture is worth more, and a siege under way more than a fresh one.
        return prize(plan, province) * (0.5 + 0.5 / left + 0.5 * bool(ours))

    def _goals(self, party: Counts) -> list[tuple[float, str]]:
        """The Provinces that draw the party, and how strongly."""
        plan, rules, threats = self._plan, self._rules, self._threats
        power, attack = strength(rules, party), units.attack(rules, party)
        goals = [
            (prize(plan, land) / 2, land.name)
            for land in threats.lands
            if land.army is None
            and attack > threats.defences[land.name]
            and power >= threats.danger.get(land.name, 0)
        ]
        for foe in threats.foes:
            if power > foe.defending:
                pull = plan.style.hunt * foe.troops + 1
                if foe.province.owner == plan.seat:
                    pull += prize(plan, foe.province)
                goals.append((pull, foe.province.name))
        troops = units.troops(rules, party)
        if self._main is not self._origin:
            outmatched = self._main_strength <= threats.strongest
            if outmatched or not goals:
                goals.append((plan.style.rally * troops, self._main.name))
        elif power <= threats.strongest or not goals:
            goals += [(troops / 2, home.name) for home in strongholds(plan)]
        return goals

    def _pull(self, goals: list[tuple[float, str]], province: Province) -> float:
        far = self._plan.state.board.distances(province.name)
        return max([pull / (1 + far[name]) for pull, name in goals], default=0.0)

    def _raid(self, order: Option) -> Counts:
        """Send off the troops that the order does not need, and give the rest."""
        rules, threats = self._rules, self._threats
        party = order.party
        for target in self._neighbours:
            if target is order.target or not marching.hostile(self._plan.seat, target):
                continue
            least = threats.danger.get(target.name, 0)
            if target.army:
                if target.army.owner == self._plan.seat:
                    continue
                least = max(least, defending_strength(rules, target.army.units) + 1)
            raiders = smallest_party(rules, party, target, least)
            if raiders and self._suffices(without(party, raiders), order):
                self._march(raiders, target)
                party = without(party, raiders)
        return party

    def _suffices(self, party: Counts, order: Option) -> bool:
        """Whether a smaller party could still carry out the order, and survive it."""
        rules, threats, target = self._rules, self._threats, order.target
        least = threats.danger.get((self._origin if order.withdraw else target).name, 0)
        if target.army and target.army.owner != self._plan.seat:
            least = max(least, defending_strength(rules, target.army.units) + 1)
        if self._origin is self._main:
            least = max(least, int(threats.strongest * self._plan.style.lead))
        if target.owner in (None, self._plan.seat):
            return units.troops(rules, party) > 0 and strength(rules, party) >= least
        return smallest_party(rules, party, target, least) is not None

    def _march(self, party: Counts, target: Province, *, withdraw: bool = False) -> None:
        battle = target.army is not None and target.army.owner != self._plan.seat
        self._plan.play(
            March(self._plan.seat, self._origin.name, target.name, party, withdraw or UNSET)
        )
        if battle or target.name in self._threats.drilled:
            self._threats.update()
