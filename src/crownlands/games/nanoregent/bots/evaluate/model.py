"""The bots' fast model of the rules: countries and edicts as bare numbers.

With `month_model`, this is the only copy of the rules outside the engine, and `test_model.py` holds
the two together on random months under random rules. It counts points by kind of pool, so it can be
a point out where it matters which Aspect, Holding or Stat is meant.
"""

from typing import Final, NamedTuple, final

from crownlands.core.support.memo import KEPT
from crownlands.games.nanoregent.bots.evaluate.designs import Design, key_of
from crownlands.games.nanoregent.bots.evaluate.odds_table import OddsTable
from crownlands.games.nanoregent.engine import burning, declaring, ending, odds, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.outcomes import standard, takes
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules
from crownlands.games.nanoregent.engine.state import Country, State

STAT: Final = ":stat"
"""The outcome that raises a Stat, whichever it is."""
ASPECT: Final = "seat:aspect"
"""Any Aspect, as a pool."""
COMMONS: Final = ":increase"
"""The outcome that increases one of the world's Aspects."""
NEW_COMMONS: Final = ":create"
"""The outcome that creates one."""


class PlannedEdict(NamedTuple):
    """An edict before its pools are chosen. Its outcome may be the key of a `Design`."""

    outcome: str
    target: str = ""
    points: int = 0


@final
class FundedEdict:
    """An edict or a defence, with its points by kind of pool."""

    def __init__(
        self,
        outcome: str,
        target: str,
        theirs: int = 0,
        aspects: int = 0,
        stats: int = 0,
        holdings: int = 0,
        resources: int = 0,
        world: int = 0,
    ) -> None:
        self.outcome = outcome
        self.target = target
        self.theirs = theirs
        """Of the target's Aspects."""
        self.aspects = aspects
        self.stats = stats
        self.holdings = holdings
        self.resources = resources
        """Those in a City's price, which `holdings` leaves out."""
        self.world = world
        """Of the world's Aspects."""

    @property
    def points(self) -> int:
        return self.theirs + self.aspects + self.stats + self.holdings + self.resources + self.world

    def copy(self) -> "FundedEdict":
        return FundedEdict(
            self.outcome,
            self.target,
            self.theirs,
            self.aspects,
            self.stats,
            self.holdings,
            self.resources,
            self.world,
        )

    def values(self) -> tuple[str, str, int, int, int, int, int, int]:
        """All that tells it from another."""
        return (
            self.outcome,
            self.target,
            self.theirs,
            self.aspects,
            self.stats,
            self.holdings,
            self.resources,
            self.world,
        )


@final
class CountryModel:
    """A country's points, by kind of pool."""

    def __init__(
        self,
        stats: int,
        aspects: int,
        banes: int,
        ceiling: int,
        territory: int,
        cities: int,
        resources: int,
    ) -> None:
        self.stats = stats
        """Income that is not yet placed counts too."""
        self.aspects = aspects
        self.banes = banes
        """Points of imposed Aspects, which only rivals use."""
        self.ceiling = ceiling
        """What the country's own Aspects could hold together."""
        self.territory = territory
        self.cities = cities
        self.resources = resources

    def copy(self) -> "CountryModel":
        return CountryModel(
            self.stats,
            self.aspects,
            self.banes,
            self.ceiling,
            self.territory,
            self.cities,
            self.resources,
        )

    def change(self, kind: str, amount: int) -> None:
        """Make one change of a `Design` (N14.6)."""
        if kind == "stat":
            self.stats = max(0, self.stats + amount)
        elif kind == "territory":
            self.territory = max(0, self.territory + amount)
            self.cities = min(self.cities, self.territory)
        elif kind == "resources":
            self.resources = max(0, self.resources + amount)
        elif kind == "bane":
            self.banes = max(0, self.banes + amount)
        elif amount < 0 or self.aspects < self.ceiling:
            self.aspects = max(0, self.aspects + amount)


Countries = dict[str, CountryModel]


@final
class RuleModel:
    """What one ruleset's outcomes cost and do to a `CountryModel`. `rule_model` makes it."""

    def __init__(self, rules: Rules) -> None:
        self.rules, stat, outcomes = rules, rules.setup.stats[0], standard(rules)
        named = {STAT: stat} | {name: name for name in ("create", "increase", *HOLDINGS)}
        self.prices = {key: burning.total(outcomes[name].price) for key, name in named.items()}
        """Of each outcome that bots declare. A City costs `city_resources` besides."""
        self.plain = list(self.prices)
        """The outcomes that every ruleset has."""
        self.prices |= {COMMONS: self.prices["increase"], NEW_COMMONS: self.prices["create"]}
        self.social = bool(rules.edicts.changes or rules.edicts.pledges)
        """Whether the rules let countries do one another favours."""
        self.designs: dict[str, Design] = {}
        """By key. `design` adds to them, and to `prices`."""
        self.city_resources = rules.price.city_resources
        self.prices["cities"] -= self.city_resources
        self.oppose = burning.total(burning.defence_price(rules))
        self.least_defence = burning.fewest_points(burning.defence_price(rules))
        self.withdraw = burning.total(burning.withdrawal_price(rules))
        scored = {STAT: stat, ASPECT: ASPECT} | {name: name for name in HOLDINGS}
        self.scores = {key: ending.point_score(rules, pool) for key, pool in scored.items()}
        """What one point scores, of a STAT, an ASPECT or a Holding."""
        self.takes = [holding for holding in HOLDINGS if takes(rules, holding)]
        self.land_is_safe = "territory" not in self.takes
        self.shift_pays = rules.renew.cross and self.scores[STAT] >= self.scores[ASPECT]
        """Whether shifting an Aspect point to a Stat is allowed, and no loss."""
        self.most, self.sure = declaring.most_points(rules), odds.sure_points(rules)
        """The most points that an edict may have, and those that make it certain if unopposed."""
        self.opposed = OddsTable(rules, opposed=True)
        self.unopposed = OddsTable(rules, opposed=False)
        self.new_aspect = pools.gain(rules, 0, rules.aspects.create)
        self._ceiling = pools.ceiling(rules)
        self._increase = rules.aspects.increase
        land, cities, resources = [holding in rules.edicts.holdings for holding in HOLDINGS]
        self._allowed = land, cities, resources
        self.resources_count = resources
        """Whether a City's Resources come out of the Holdings that may be allocated."""

    def country(self, real: Country) -> CountryModel:
        """A real country as the model counts it."""
        held, imposed = real.aspects, real.imposed
        banes = sum(held.get(name, 0) for name in imposed) if imposed else 0
        stats, aspects = sum(real.stats.values()) + real.income, sum(held.values()) - banes
        ceiling, cities = (len(held) - len(imposed)) * self._ceiling, len(real.cities)
        return CountryModel(stats, aspects, banes, ceiling, real.territory, cities, real.resources)

    def design(self, key: str) -> Design:
        """The design with this key, which from then on is an outcome like any other."""
        if (design := self.designs.get(key)) is None:
            design = Design(self.rules, key)
            self.prices[key] = design.price
            self.designs[key] = design
        return design

    def designed(self, outcome: str) -> Design | None:
        """The design that the outcome stands for, if it is one."""
        return self.designs.get(outcome) if self.social else None

    def planned(self, state: State, real: Edict) -> PlannedEdict:
        """The plan behind a real edict."""
        outcome = STAT if real.outcome in self.rules.setup.stats else real.outcome
        if real.changes:
            outcome = self.design(key_of(state, real)).key
        elif real.world:
            outcome = f":{outcome}"
        return PlannedEdict(outcome, real.target or "", sum(real.points.values()))

    def holdings(self, country: CountryModel) -> int:
        """The points of Holdings that may be allocated."""
        land, cities, resources = self._allowed
        return land * country.territory + cities * country.cities + resources * country.resources

    def firm(self, country: CountryModel) -> int:
        """The Stats and Holdings that may be allocated, which no rival can spend."""
        return country.stats + self.holdings(country)

    def takeable(self, holding: str, country: CountryModel) -> bool:
        """Whether an edict for the Holding would take one from this target (N6.3)."""
        held = country.territory if holding == "territory" else country.resources
        return held > 0 and holding in self.takes

    def paydays(self, countdown: int, month: int, last: int) -> range:
        """The months, up to the last, after which a City pays that has this countdown (N8.1)."""
        return range(month + countdown - 1, last + 1, self.rules.renew.interval)

    def possible(self, outcome: str, country: CountryModel) -> bool:
        """Whether the edict would not lapse (N4.3), if its points are there."""
        if outcome == "cities":
            return country.territory > country.cities and country.resources >= self.city_resources
        return outcome != "increase" or country.aspects > 0

    def feasible(self, design: Design, own: CountryModel, rival: CountryModel) -> bool:
        """Whether the countries have the Aspects that it changes, and its sacrifices (N14.5)."""
        for step in design.steps:
            country = own if step.own else rival
            if (step.kind == "aspect" and not country.aspects) or (
                step.kind == "bane" and not country.banes
            ):
                return False
        return (
            own.stats >= design.stats_given
            and own.resources >= design.resources_given
            and own.territory >= design.land_given
        )

    def holdings_given(self, design: Design) -> int:
        """The points that its sacrifices take from the Holdings which may be allocated (N14.4)."""
        land, _, resources = self._allowed
        return land * design.land_given + resources * design.resources_given

    def backed(self, price: int) -> int:
        """The points that keep a dear edict from lapsing if a rival burns its Aspects first."""
        return max(self.sure, 2 * price - 1)

    def world_gain(self, held: int, aspects: int) -> int:
        """What an increase adds to the world, if so many Aspects of its hold so many points."""
        return max(0, min(self._increase, aspects * self._ceiling - held))

    def paid_in_stats(self, outcome: str, stats: int) -> bool:
        """Whether Stats alone pay: as they must for a new Aspect, and do for a City if they can."""
        if outcome == "cities":
            return stats >= self.prices[outcome]
        return outcome in ("create", NEW_COMMONS)

    def burn(self, edict: FundedEdict, due: int, own: CountryModel, rival: CountryModel) -> None:
        """Take so many points off the edict and out of the countries, in a bot's order (N3.5).

        The caller keeps the count of the world's points.
        """
        if edict.resources:
            taken = min(due, edict.resources)
            due, edict.resources = due - taken, edict.resources - taken
            own.resources -= taken
        if edict.outcome in ("create", "cities", NEW_COMMONS):
            taken = min(min(due, edict.stats), self.prices[edict.outcome])
            due, edict.stats, own.stats = due - taken, edict.stats - taken, own.stats - taken
        if edict.world:
            # An Aspect pays for its own increase before the world's do.
            taken = min(max(0, due - edict.aspects * (edict.outcome == "increase")), edict.world)
            due, edict.world = due - taken, edict.world - taken
        if edict.theirs:
            taken = due if due < edict.theirs else edict.theirs
            due, edict.theirs = due - taken, edict.theirs - taken
            rival.aspects -= taken
            if rival.aspects < 0:
                rival.aspects, rival.banes = 0, rival.banes + rival.aspects
        if due and edict.aspects:
            taken = due if due < edict.aspects else edict.aspects
            due, edict.aspects = due - taken, edict.aspects - taken
            own.aspects -= taken
        taken = due if due < edict.stats else edict.stats
        due, edict.stats, own.stats = due - taken, edict.stats - taken, own.stats - taken
        while due and edict.holdings:
            due, edict.holdings = due - 1, edict.holdings - 1
            if own.resources:
                own.resources -= 1
            elif own.cities:
                own.cities -= 1
            else:
                own.territory -= 1

    def succeed(self, outcome: str, own: CountryModel, rival: CountryModel) -> None:
        """Apply an outcome (chapter 6). An edict with no target has its declarer for `rival`."""
        if outcome == "territory":
            own.territory += 1
            if rival is not own and rival.territory and outcome in self.takes:
                rival.territory -= 1
                rival.cities = min(rival.cities, rival.territory)
        elif outcome == "increase":
            own.aspects += max(0, min(self._increase, own.ceiling - own.aspects))
        elif outcome == STAT:
            own.stats += 1
        elif outcome == "resources":
            own.resources += 1
            if rival is not own and rival.resources and outcome in self.takes:
                rival.resources -= 1
        elif outcome == "cities":
            own.cities += 1
        elif outcome == "create" and rival is own:
            own.aspects += self.new_aspect
            own.ceiling += self._ceiling if self.new_aspect else 0
        elif outcome == "create":
            rival.banes += self.new_aspect
        elif (design := self.designed(outcome)) is not None:
            for step in design.steps:
                (own if step.own else rival).change(step.kind, step.amount)


_recent: Final[dict[int, RuleModel]] = {}


def rule_model(rules: Rules) -> RuleModel:
    """The model of these rules. Rules cannot be hashed, so the last few are kept by identity."""
    if (model := _recent.get(id(rules))) is None:
        if len(_recent) >= KEPT:
            _recent.clear()
        model = _recent[id(rules)] = RuleModel(rules)
    return model
