"""What each decree is worth, given the marches that will follow it this month."""

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import Force
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas, sieges, ways
from crownlands.games.colonise.engine.state import Army, Counts, Province, add
from crownlands.games.regency.bots.evaluate.race import Race
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.bots.text.motives import Motive
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.month import months_left
from crownlands.games.regency.engine.ruleset import Ambush, Annex, Levy, Sap
from crownlands.games.regency.engine.state import State

HORIZON: Final = 12
"""Months that a bot looks ahead."""
TELLING: Final = 0.1
"""A change in nearness to a victory that is the chief reason for a decree."""

Benefit = tuple[float, Motive, tuple[int, ...]]
"""A worth, its chief reason, and the figures behind that."""


@final
@mypyc_attr(acyclic=True, serializable=True)
class ValuedDecree:
    """One decree at one aim, with what it would gain and why. They sort by worth."""

    __slots__ = ("aim", "decree", "figures", "motive", "worth")

    def __init__(
        self, worth: float, motive: Motive, figures: tuple[int, ...], decree: str, aim: Aim
    ) -> None:
        self.worth = worth
        self.motive = motive
        self.figures = figures
        self.decree = decree
        self.aim = aim

    def revalued(self, worth: float) -> "ValuedDecree":
        return ValuedDecree(worth, self.motive, self.figures, self.decree, self.aim)

    def __lt__(self, other: "ValuedDecree") -> bool:
        if self.worth != other.worth:
            return self.worth < other.worth
        return self._tie_break() < other._tie_break()

    def _tie_break(self) -> tuple[object, ...]:
        return self.motive, self.figures, self.decree, self.aim.values


def point_worth(state: State, seat: str, style: Style) -> float:
    """What the seat loses by spending a Stat point now."""
    country = state.countries[seat]
    held = sum(country.stats.values()) + country.income
    future = min(1.0, (months_left(state) - style.last_use) / style.decrees.fading)
    return style.point * future * min(1.0, style.hoard / max(1, held))


@final
class DecreeEvaluator:
    """Values one seat's decrees by rules of thumb, with one method for each kind."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        self._state, self._seat, self._style = state, seat, style
        self._field = field = state.field.as_turn_of(seat)
        self._plan = plan = TurnPlan(field, style.field)
        self._rule_cache, self._purse = plan.rule_cache, Purse(plan)
        self._known_threats: Threats | None = None
        self._left, self._weights = months_left(state), style.decrees
        self._future = min(1.0, self._left / style.decrees.fading)
        home, kinds = plan.realm[0], field.tables.troop_kinds
        costs = [self._purse.worth(formulas.summon_cost(field, home, kind)) for kind in kinds]
        self._troop = min(costs, default=0.0) * self._future
        self._spite = 1 / (len(state.seats) - 1) ** 0.5
        """What one rival's loss is worth against a gain of its own."""
        self._race = Race(state, seat) if field.tables.victories else None

    def options(self, aims: int = 1) -> list[ValuedDecree]:
        """Each decree that would gain anything, at so many of its aims. The best comes first."""
        found: list[ValuedDecree] = []
        for name in self._state.regency.in_force:
            options = [self.value(name, aim) for aim in decrees.aims(self._state, self._seat, name)]
            gainful = [valued for valued in options if valued.worth > 0]
            found += [max(gainful)] if aims == 1 and gainful else sorted(gainful)[-aims:]
        return sorted(found, reverse=True)

    def value(self, name: str, aim: Aim) -> ValuedDecree:
        """What the decree would gain, at an aim where its condition holds."""
        worth, motive, figures = self._benefit(name, self._state.regency.in_force[name], aim)
        scale: float = getattr(self._style, name)
        worth *= scale
        if self._race is not None:
            gained, denied = self._race.change(name, aim)
            worth += (gained + denied) * self._weights.victory
            if max(gained, denied) >= TELLING:
                motive, figures = Motive.RACE if gained >= denied else Motive.BLOCK, ()
        return ValuedDecree(worth, motive, figures, name, aim)

    def _benefit(self, name: str, rule: Any, aim: Aim) -> Benefit:
        match name:
            case "improve":
                return self._improve(aim)
            case "levy":
                return self._levy(rule, aim)
            case "ambush":
                return self._ambush(rule, aim)
            case "windfall":
                return self._windfall()
            case "bribe":
                return self._bribe(aim)
            case "sap":
                return self._sap(rule, aim)
            case "annex":
                return self._annex(rule, aim)
            case "incite":
                return self._incite(aim)
        raise NotImplementedError(f"No bot can value the decree {name!r}.")

    @property
    def _threats(self) -> Threats:
        if self._known_threats is None:
            self._known_threats = Threats(self._plan)
        return self._known_threats

    def _levy(self, rule: Levy, aim: Aim) -> Benefit:
        province, weights = self._field.provinces[aim.province], self._weights
        units = province.army.units if province.army else {}
        before = self._stationed(province, self._seat, units)
        add(units, decrees.levied(rule))
        after = self._stationed(province, self._seat, units)
        danger = self._threats.danger[province.index]
        worth = self._troop * (after.strength - before.strength) / self._rule_cache.troop_strength
        fed = self._purse.most_fed(rule.unit, {}, rule.amount, self._style.field.provisions)
        if fed < rule.amount:
            worth *= weights.unfed + (1 - weights.unfed) * fed / rule.amount
        if after.defending < danger:
            # Levies are spent, so they cannot flee. They live only if help comes first.
            help = self._hunters(aim.province, together=True)
            rescued = after.defending + help >= danger and self._state.seats[0] == self._seat
            worth *= weights.rescued if rescued else weights.doomed
            return worth, Motive.RECRUIT, (after.troops,)
        if before.defending < danger:
            saved = self._troop * before.troops + self._prize(province) * self._style.field.sentry
            return worth + saved * weights.held, Motive.HOLD, (after.defending, danger)
        massed = before.troops / (weights.large_army + before.troops)
        return worth * (1 + massed * weights.massing), Motive.RECRUIT, (after.troops,)

    def _ambush(self, rule: Ambush, aim: Aim) -> Benefit:
        province, weights = self._field.provinces[aim.province], self._weights
        units = province.army_of(aim.target).units
        before = self._stationed(province, aim.target, units)
        if not (dead := decrees.ambushed(self._field, rule, province)):
            return 0.0, Motive.THIN, (0, before.troops)
        left = {kind: n - dead.get(kind, 0) for kind, n in units.items() if n > dead.get(kind, 0)}
        after, hunters = self._stationed(province, aim.target, left), self._hunters(aim.province)
        troop, first = self._troop * self._spite, self._moves_before(aim.target)
        worth = troop * (before.troops - after.troops)
        if after.defending < hunters <= before.defending and after.troops:
            worth += troop * after.troops * (weights.likely if first else weights.unlikely)
            return worth, Motive.WEAKEN, (after.defending, hunters)
        prey = self._prey(aim.province, before.strength)
        if prey and prey.defending >= after.strength:
            worth += self._troop * prey.troops * (weights.unlikely if first else weights.likely)
            return worth, Motive.BLUNT, (after.strength, prey.defending)
        return worth, Motive.THIN, (before.troops - after.troops, before.troops)

    def _windfall(self) -> Benefit:
        return (
            self._purse.worth(decrees.tax(self._field, self._seat)) * self._future,
            Motive.TAX,
            (),
        )

    def _bribe(self, aim: Aim) -> Benefit:
        place = self._field.provinces[aim.province]
        army = place.army_of(aim.target)
        ready, whole = (
            self._rule_cache.force(army.ready),
            self._stationed(place, aim.target, army.units),
        )
        if ready.troops and not self._moves_before(aim.target):
            if (hunters := self._hunters(aim.province)) > whole.defending:
                worth = self._troop * self._spite * ready.troops * self._weights.trap
                return worth, Motive.TRAP, (hunters, whole.defending)
            if prey := self._prey(aim.province, ready.strength):
                worth = self._troop * prey.troops * self._weights.shield
                return worth, Motive.SHIELD, (ready.strength, prey.defending)
        return self._troop * ready.troops * self._weights.delay, Motive.DELAY, (ready.strength,)

    def _improve(self, aim: Aim) -> Benefit:
        province = self._field.provinces[aim.province]
        level = self._rule_cache.gain_at(self._field, province, aim.building)
        near = self._threats.distance[province.index]
        turns = min(HORIZON, self._left - 1)
        income = self._purse.worth(level.income)
        yields = income * turns * near / (near + 1) * self._weights.early_level
        if level.defence and self._threats.danger[province.index]:
            defence = formulas.defence(self._field, province)
            foes = [self._threats.foes[at] for at in self._plan.routes.neighbours[province.index]]
            attack = max([foe.attack for foe in foes if foe], default=0)
            safety = self._prize(province) * self._style.field.sentry
            if defence < attack <= defence + level.defence and safety > yields:
                return yields + safety, Motive.FORTIFY, (defence + level.defence, attack)
        return yields, Motive.PRODUCE, ()

    def _sap(self, rule: Sap, aim: Aim) -> Benefit:
        field, province = self._field, self._field.provinces[aim.province]
        assert province.siege is not None
        units, needed = province.army_of(self._seat).units, formulas.siege_turns(field, province)
        before = max(1, needed - province.siege.turns)
        after = max(1, needed - decrees.sapped(rule, province))
        test = sieges.siege_outcome(field, province, self._seat, units)
        if after == before or after > self._left or test.result != "won":
            return 0.0, Motive.HASTEN, (before, after)
        force = self._stationed(province, self._seat, units)
        prize = self._prize(province) * (1 + self._spite)
        freed = self._troop * force.troops * self._weights.siege_troop
        worth = (before - after) * (prize * self._weights.siege_prize + freed)
        if force.defending < self._threats.danger[province.index]:
            if after > 1 or not self._moves_before(aim.target):
                return 0.0, Motive.HASTEN, (before, after)
            worth += prize * self._weights.storm
        elif before > self._left or len(self._field.realm(aim.target)) == 1:
            worth += prize * self._weights.decisive
        return worth, Motive.STORM if after == 1 else Motive.HASTEN, (before, after)

    def _annex(self, rule: Annex, aim: Aim) -> Benefit:
        province = self._field.provinces[aim.province]
        units = province.army.ready if province.army else {}
        if any(kind in units for kind in self._field.tables.settler_kinds):
            return 0.0, Motive.CLAIM, ()
        beyond = sum(at.owner is None for at in self._beside(aim.province))
        prize = self._prize(province) * (1 + beyond * self._weights.beyond)
        # The style scales the gain alone.
        cost = self._purse.worth(decrees.cost(rule)) * self._future / (self._style.annex or 1)
        return prize * self._kept(aim.province) - cost, Motive.CLAIM, ()

    def _incite(self, aim: Aim) -> Benefit:
        prize = self._prize(self._field.provinces[aim.province]) * (1 + self._spite)
        return prize * self._weights.revolt * self._kept(aim.province), Motive.SEIZE, ()

    def _prize(self, province: Province) -> float:
        """What owning a Province is worth."""
        style, weights = self._style, self._weights
        estate = self._rule_cache.survey_for(self._field, province, self._seat)
        goods = self._rule_cache.resources
        income = self._purse.worth({good: estate.income[n] for n, good in enumerate(goods)})
        turn = income + self._troop * (weights.bare_land + style.field.keep * estate.summons)
        at_the_end: float = weights.last_land / self._left**weights.land_urgency
        stake = self._threats.aims.stake(province.index) if self._race else 0.0
        return (turn * min(style.tenure, self._left - 1) + at_the_end) * (1 + max(0.0, stake))

    def _kept(self, name: str) -> float:
        """How much of a Province's worth is left, as a rival could take it back."""
        danger = self._threats.danger[self._field.provinces[name].index]
        return self._weights.retaken if danger > self._hunters(name) and self._left > 1 else 1.0

    def _stationed(self, place: Province, seat: str, units: Counts) -> Force:
        """A group's figures, with the strength that it would have in defending the Province."""
        return self._rule_cache.stationed(self._field, place, Army(seat, units))

    def _moves_before(self, rival: str) -> bool:
        return self._state.seats.index(self._seat) < self._state.seats.index(rival)

    def _beside(self, name: str) -> list[Province]:
        neighbours = self._plan.routes.neighbours[self._field.provinces[name].index]
        return [self._field.places[index] for index in neighbours]

    def _armies_beside(self, name: str) -> list[tuple[Province, Army]]:
        borders = self._beside(name)
        return [(at, at.army) for at in borders if at.army and at.army.owner == self._seat]

    def _hunters(self, name: str, *, together: bool = False) -> int:
        """The strength with which the seat could enter a Province this month."""
        field, place = self._field, self._field.provinces[name]
        parties = [army.ready for _, army in self._armies_beside(name)]
        if field.tables.top_speed > 1:
            parties += self._fast_parties(name)
        foe = place.army.units if place.army and place.army.owner != self._seat else {}
        strengths = [
            self._rule_cache.force_at(field, place, self._seat, party, foe).strength
            for party in parties
        ]
        return sum(strengths) if together else max(strengths, default=0)

    def _fast_parties(self, name: str) -> list[Counts]:
        """The largest party that could reach a Province from each army that is not beside it."""
        field, found = self._field, []
        for place, army in field.armies(self._seat):
            for party in [army.ready, *fights.faster_parts(field, army.ready)]:
                speed = formulas.speed(field, party)
                if speed > 1 and ways.shortest(field, self._seat, place.name, speed).get(name):
                    found.append(party)
                    break
        return found

    def _prey(self, name: str, strength: int) -> Force | None:
        """The seat's largest army that so much strength could destroy from a Province."""
        beside = self._armies_beside(name)
        forces = [self._stationed(place, self._seat, army.units) for place, army in beside]
        weaker = [force for force in forces if force.troops and force.defending < strength]
        return max(weaker, key=lambda force: force.troops, default=None)
