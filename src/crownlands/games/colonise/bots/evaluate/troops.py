"""What each kind of troop and Hero would add in the fights that a realm can expect."""

from functools import lru_cache
from math import sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate.estates import make_room
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import ESCORT, NO_UNITS, RuleCache, owned_of
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Counts, Province

_SQUAD: Final = 4
"""A kind is measured by so many, over which a bonus for the whole group is spread."""
_FIELDS: Final = 3
"""The nearest rival Provinces that are taken for battlefields."""
_FAR: Final = 4
"""Borders to a rival at which speed counts in full."""


@final
@mypyc_attr(acyclic=True)
class Rating:
    """What one more unit of a kind adds to an army, on average."""

    __slots__ = ("attack", "defending", "kind", "speed", "strength", "troop")

    def __init__(
        self, kind: str, troop: bool, speed: int, strength: float, defending: float, attack: float
    ) -> None:
        self.kind, self.troop, self.speed = kind, troop, speed
        self.strength, self.defending, self.attack = strength, defending, attack


@final
class _Remembered:
    """One ruleset's ratings: on plain ground, and by all that its bonuses can see of a fight."""

    def __init__(self, rule_cache: RuleCache) -> None:
        state = rule_cache.bare.setting.model({})[0]
        self.plain = [
            Rating(
                kind,
                gain.troops > 0,
                formulas.speed(state, {kind: 1}) if gain.troops else 1,
                float(gain.strength),
                float(gain.defending),
                float(gain.attack),
            )
            for kind, gain in rule_cache.fighters.items()
        ]
        self.fights: dict[tuple[object, ...], list[Rating]] = {}
        self.owned = sorted(rule_cache.fights.owned)


@lru_cache(maxsize=8)
def _remembered(rule_cache: RuleCache) -> _Remembered:
    return _Remembered(rule_cache)


@final
class UnitRater:
    """Rates the kinds of troop and Hero for one realm, by the ground and the enemy ahead of it."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
        self._known = _remembered(plan.rule_cache)
        self.fortified = False
        """Whether any rival Province has defence."""
        for land in threats.lands:
            if plan.estates[land.index].defence:
                self.fortified = True
                break
        self._enemy = NO_UNITS
        self._fields: list[Province] = []
        self.ratings = self._known.plain
        if plan.rule_cache.fights_vary and threats.lands:
            for _, foe in threats.camps:
                if foe.defending == threats.strongest:
                    self._enemy = foe.units
            self._fields = self._battlefields()
            self.ratings = self._rate()

    def use(self, rating: Rating, home: Province, shield: int = 0) -> float:
        """What a unit is good for, in points of strength. With `shield` 1, defence is strength."""
        style = self._plan.style
        defence = 1.0 if shield else style.shield if self._threats.strongest else 0.0
        attack = style.siegecraft if self.fortified else style.keenness
        use = rating.strength + defence * (rating.defending - rating.strength)
        use += attack * rating.attack
        if rating.speed > 1 and not shield:
            far = min(_FAR, self._threats.distance[home.index] + 1) / _FAR
            use *= 1 + style.haste * far * sqrt(float(rating.speed - 1))
        return use

    def bargain(self, rating: Rating, home: Province, shield: int = 0) -> float:
        """Its use for a turn of income."""
        return self.use(rating, home, shield) / self._purse.unit_price(home, rating.kind)

    def _against(self, place: Province, enemy: Counts) -> list[Rating]:
        """The ratings for one fight, in which the realm invades, defends or besieges the place."""
        plan, known, fights = self._plan, self._known, self._plan.rule_cache.fights
        key = (
            place.terrain,
            plan.state.factions.get(plan.seat, ""),
            owned_of(plan.state, plan.seat, known.owned),
            (place.owner is None) + 2 * (place.owner == plan.seat),
            tuple([level for level in place.buildings.items() if level[0] in fights.buildings]),
            tuple([kind for kind in enemy if kind in fights.foes]),
        )
        ratings = known.fights.get(key)
        if ratings is None:
            make_room(known.fights)
            ratings = known.fights[key] = [self._ask(each, place, enemy) for each in known.plain]
        return ratings

    def edge(self, site: Province, kind: str) -> float:
        """The strength that one more level of a building would add, through bonuses."""
        fights = self._plan.rule_cache.fights
        fields = [site, *self._fields] if kind in fights.owned else [site]
        squads = [{each.kind: _SQUAD} for each in self.ratings if each.troop]
        before, buildings = [self._might(squad, fields) for squad in squads], site.buildings
        site.add_level(kind)
        gains = [self._might(squad, fields) - before[n] for n, squad in enumerate(squads)]
        site.buildings = buildings
        # It will raise the kind that gains most, but cannot help a loss to all of them.
        return max(gains, default=0.0)

    def _might(self, squad: Counts, fields: list[Province]) -> float:
        """How a squad would fare on average: defending the realm's land, or taking a rival's."""
        plan, total = self._plan, 0.0
        for place in fields:
            force = plan.rule_cache.force_at(plan.state, place, plan.seat, squad, self._enemy)
            if place.owner == plan.seat:
                rival = self._fields[0].owner if self._fields else None
                foe = plan.rule_cache.force_at(plan.state, place, rival, squad, squad)
                total += (force.defending - foe.strength) / self._threats.distance[place.index]
            else:
                total += force.strength + plan.style.siegecraft * force.attack
        return total / len(fields)

    def _battlefields(self) -> list[Province]:
        far = self._plan.routes.to_nearest(self._plan.realm)
        return sorted(self._threats.lands, key=lambda land: far[land.index])[:_FIELDS]

    def _rate(self) -> list[Rating]:
        """Each kind as it would invade the battlefields, and defend the realm's front."""
        front, distance = self._plan.realm[0], self._threats.distance
        for place in self._plan.realm:
            if distance[place.index] < distance[front.index]:
                front = place
        abroad = [self._against(place, self._enemy) for place in self._fields]
        ratings = []
        for index, home in enumerate(self._against(front, self._enemy)):
            # Invaders must also be fought at home.
            strength, attack = home.strength, 0.0
            for field in abroad:
                strength += field[index].strength
                attack += field[index].attack / len(abroad)
            strength /= 1 + len(abroad)
            ratings.append(
                Rating(home.kind, home.troop, home.speed, strength, home.defending, attack)
            )
        return ratings

    def _ask(self, plain: Rating, place: Province, enemy: Counts) -> Rating:
        plan, kind = self._plan, plain.kind
        state, seat = plan.state, plan.seat
        count = min(_SQUAD, formulas.unit_limit(state, seat, kind) or _SQUAD)
        # With an escort of its own kind, a bonus for having any of them would go unseen.
        others = [each for each in state.tables.troop_kinds if each != kind]
        escort = {others[0] if others else kind: ESCORT}
        both = escort | {kind: escort.get(kind, 0) + count}
        old = plan.rule_cache.force_at(state, place, seat, escort, enemy)
        new = plan.rule_cache.force_at(state, place, seat, both, enemy)
        return Rating(
            kind,
            plain.troop,
            plain.speed,
            (new.strength - old.strength) / count,
            (new.defending - old.defending) / count,
            (new.attack - old.attack) / count,
        )
