"""What each decree is worth, given the marches that will follow it this month."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import pow
from typing import Any, Literal, NamedTuple

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import Force
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import economy, problems, sieges
from crownlands.games.colonise.engine.state import Province, add
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.ruleset import Ambush, Annex, Decree, Levy, Sap
from crownlands.games.regency.engine.state import State

HORIZON = 12
"""Months that a bot looks ahead."""
FADING = 4
"""Over so many last months, all but land ceases to matter."""
LAST_WORD = 5.0
"""What a Province is worth in the last month, when land decides the game."""

Motive = Literal[
    "recruit",
    "hold",
    "thin",
    "weaken",
    "blunt",
    "tax",
    "trap",
    "shield",
    "delay",
    "produce",
    "fortify",
    "hasten",
    "storm",
    "claim",
    "seize",
]
Valuation = tuple[float, Motive, tuple[int, ...]]
"""A worth, the greatest of the gains that make it up, and the figures behind that."""


class ValuedDecree(NamedTuple):
    worth: float
    motive: Motive
    figures: tuple[int, ...]
    decree: str
    aim: Aim


def months_left(state: State) -> int:
    """This one included."""
    limit = state.field.rules.game.round_limit
    return max(1, limit - state.month + 1) if limit else 10**6


def point_worth(state: State, seat: str, style: Style) -> float:
    """What the seat loses by spending a Stat point now."""
    country = state.countries[seat]
    held = sum(country.stats.values()) + country.income
    future = min(1.0, (months_left(state) - 0.9) / FADING)
    return style.point * future * min(1.0, style.hoard / max(1, held))


class DecreeEvaluator:
    def __init__(self, state: State, seat: str, style: Style) -> None:
        self._state, self._seat, self._style = state, seat, style
        self._field = field = replace(state.field, turn=seat)
        plan = TurnPlan(field, style.field, lambda _: 1.0)
        self._rule_cache, self._price = plan.rule_cache, Purse(plan).worth
        self._left = months_left(state)
        self._future = min(1.0, self._left / FADING)
        costs = [self._price(field.rules.units[kind].cost) for kind in field.rules.troop_kinds]
        self._troop = min(costs, default=0.0) * self._future
        self._spite = 1 / (len(state.seats) - 1) ** 0.5
        """What one rival's loss is worth against a gain of its own."""

    def options(self, aims: int = 1) -> list[ValuedDecree]:
        """Each decree that would gain anything, at so many of its aims. The best comes first."""
        found: list[ValuedDecree] = []
        for name in self._state.regency.in_force:
            options = [self.value(name, aim) for aim in decrees.aims(self._state, self._seat, name)]
            found += [valued for valued in sorted(options)[-aims:] if valued.worth > 0]
        return sorted(found, reverse=True)

    def value(self, name: str, aim: Aim) -> ValuedDecree:
        """For an aim at which the decree's condition holds."""
        worth, motive, figures = _VALUATIONS[name](self, self._state.regency.in_force[name], aim)
        return ValuedDecree(worth * getattr(self._style, name), motive, figures, name, aim)

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self._field, self._seat, self._style.field.caution)

    def _levy(self, rule: Levy, aim: Aim) -> Valuation:
        province = self._field.provinces[aim.province]
        units = province.army.units if province.army else {}
        before = self._rule_cache.force(units)
        add(units, {rule.unit: rule.amount})
        after, danger = self._rule_cache.force(units), self._threats.danger.get(aim.province, 0)
        worth = self._troop * (after.strength - before.strength) / self._rule_cache.troop_strength
        if after.defending < danger:
            # Levies are spent, so they cannot flee. They live only if help comes first.
            help = self._hunters(aim.province, together=True)
            rescued = after.defending + help >= danger and self._state.seats[0] == self._seat
            return worth * (0.8 if rescued else 0.1), "recruit", (after.troops,)
        if before.defending < danger:
            saved = self._troop * before.troops + self._prize(province) * self._style.field.sentry
            return worth + saved / 2, "hold", (after.defending, danger)
        return worth * (1 + before.troops / (10 + before.troops) / 4), "recruit", (after.troops,)

    def _ambush(self, rule: Ambush, aim: Aim) -> Valuation:
        thinned = self._field.provinces[aim.province].copy()
        army = thinned.army_of(aim.target)
        before = self._rule_cache.force(army.units)
        if not rule.one_in or not problems.thin(self._field, thinned, rule.one_in):
            return 0.0, "thin", (0, before.troops)
        after, hunters = self._rule_cache.force(army.units), self._hunters(aim.province)
        troop, first = self._troop * self._spite, self._moves_before(aim.target)
        worth = troop * (before.troops - after.troops)
        if after.defending < hunters <= before.defending and after.troops:
            worth += troop * after.troops * (0.8 if first else 0.2)
            return worth, "weaken", (after.defending, hunters)
        prey = self._prey(aim.province, before.strength)
        if prey and prey.defending >= after.strength:
            worth += self._troop * prey.troops * (0.2 if first else 0.8)
            return worth, "blunt", (after.strength, prey.defending)
        return worth, "thin", (before.troops - after.troops, before.troops)

    def _windfall(self, _: Decree, aim: Aim) -> Valuation:
        return self._price(economy.tax(self._field, self._seat)) * self._future, "tax", ()

    def _bribe(self, _: Decree, aim: Aim) -> Valuation:
        army = self._field.provinces[aim.province].army_of(aim.target)
        ready, whole = self._rule_cache.force(army.ready), self._rule_cache.force(army.units)
        if ready.troops and not self._moves_before(aim.target):
            if (hunters := self._hunters(aim.province)) > whole.defending:
                worth = self._troop * self._spite * ready.troops * 0.6
                return worth, "trap", (hunters, whole.defending)
            if prey := self._prey(aim.province, ready.strength):
                return self._troop * prey.troops * 1.3, "shield", (ready.strength, prey.defending)
        return self._troop * ready.troops * 0.18, "delay", (ready.strength,)

    def _improve(self, _: Decree, aim: Aim) -> Valuation:
        province = self._field.provinces[aim.province]
        kind = self._field.rules.buildings[aim.building]
        near = self._threats.distance[aim.province]
        # A Library would sooner or later have done the same.
        yields = self._price(kind.produces) * min(HORIZON, self._left - 1) * near / (near + 1) / 2
        defence = self._rule_cache.estate(province.buildings).defence
        if kind.defence and aim.province in self._threats.danger:
            borders, foes = self._field.board.neighbours[aim.province], self._threats.foes
            attack = max([foes[name].attack for name in borders if name in foes], default=0)
            safety = self._prize(province) * self._style.field.sentry
            if defence < attack <= defence + kind.defence and safety > yields:
                return yields + safety, "fortify", (defence + kind.defence, attack)
        return yields, "produce", ()

    def _sap(self, rule: Sap, aim: Aim) -> Valuation:
        province, rules = self._field.provinces[aim.province], self._field.rules
        assert province.siege is not None
        units = province.army_of(self._seat).units
        before = max(1, sieges.turns_needed(rules, province) - province.siege.turns)
        after = max(1, before - rule.turns)
        test = sieges.siege_test(rules, units, province)
        if after == before or after > self._left or test.result != "won":
            return 0.0, "hasten", (before, after)
        force, prize = self._rule_cache.force(units), self._prize(province) * (1 + self._spite)
        worth = (before - after) * (prize * 0.1 + self._troop * force.troops * 0.05)
        if force.defending < self._threats.danger.get(aim.province, 0):
            if after > 1 or not self._moves_before(aim.target):
                return 0.0, "hasten", (before, after)
            worth += prize * 0.2
        elif before > self._left or len(self._field.realm(aim.target)) == 1:
            worth += prize * 0.5
        return worth, "storm" if after == 1 else "hasten", (before, after)

    def _annex(self, rule: Annex, aim: Aim) -> Valuation:
        province = self._field.provinces[aim.province]
        units = province.army.ready if province.army else {}
        if any(kind in units for kind in self._field.rules.settler_kinds):
            return 0.0, "claim", ()
        borders = self._field.board.neighbours[aim.province]
        beyond = sum(self._field.provinces[name].owner is None for name in borders)
        prize = self._prize(province) * (1 + beyond / 20) * self._kept(aim.province)
        # The style scales the gain alone.
        cost = self._price(rule.cost) * self._future / (self._style.annex or 1)
        return prize - cost, "claim", ()

    def _incite(self, _: Decree, aim: Aim) -> Valuation:
        prize = self._prize(self._field.provinces[aim.province]) * (1 + self._spite) / 2
        return prize * self._kept(aim.province), "seize", ()

    def _prize(self, province: Province) -> float:
        estate = self._rule_cache.estate(province.buildings)
        income = self._price(dict(zip(self._rule_cache.resources, estate.income, strict=True)))
        turn = income + self._troop * (0.3 + self._style.field.keep * estate.summons)
        return turn * min(self._style.tenure, self._left - 1) + LAST_WORD / pow(self._left, 1.5)

    def _kept(self, name: str) -> float:
        """How much of a Province's worth is left, as a rival could take it back."""
        danger = self._threats.danger.get(name, 0)
        return 0.5 if danger > self._hunters(name) and self._left > 1 else 1.0

    def _moves_before(self, rival: str) -> bool:
        return self._state.seats.index(self._seat) < self._state.seats.index(rival)

    def _beside(self, name: str) -> list[Province]:
        borders = (self._field.provinces[near] for near in self._field.board.neighbours[name])
        return [near for near in borders if near.army and near.army.owner == self._seat]

    def _hunters(self, name: str, *, together: bool = False) -> int:
        """The strength with which the seat could enter a Province this month."""
        ready = [
            self._rule_cache.force(near.army_of(self._seat).ready) for near in self._beside(name)
        ]
        strengths = [force.strength for force in ready]
        return sum(strengths) if together else max(strengths, default=0)

    def _prey(self, name: str, strength: int) -> Force | None:
        """The seat's largest army that so much strength could destroy from a Province."""
        armies = [
            self._rule_cache.force(near.army_of(self._seat).units) for near in self._beside(name)
        ]
        weaker = [force for force in armies if force.troops and force.defending < strength]
        return max(weaker, key=lambda force: force.troops, default=None)


_VALUATIONS: dict[str, Callable[[DecreeEvaluator, Any, Aim], Valuation]] = {
    "levy": DecreeEvaluator._levy,
    "ambush": DecreeEvaluator._ambush,
    "windfall": DecreeEvaluator._windfall,
    "bribe": DecreeEvaluator._bribe,
    "improve": DecreeEvaluator._improve,
    "sap": DecreeEvaluator._sap,
    "annex": DecreeEvaluator._annex,
    "incite": DecreeEvaluator._incite,
}
