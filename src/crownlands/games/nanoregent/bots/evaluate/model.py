"""The bots' fast model of the rules: countries and edicts as bare numbers.

With `month_model`, this is the only copy of the rules outside the engine, and `test_model.py` holds
the two together on random months under random rules. It counts points by kind of pool, so it can be
a point out where it matters which Aspect, Holding or Stat is meant.
"""

from typing import Final, NamedTuple, final

from crownlands.core.support.memo import KEPT
from crownlands.games.nanoregent.bots.evaluate.odds_table import OddsTable
from crownlands.games.nanoregent.engine import burning, declaring, ending, odds, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.outcomes import standard, takes
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules
from crownlands.games.nanoregent.engine.state import Country

STAT: Final = ":stat"
"""The outcome that raises a Stat, whichever it is."""
ASPECT: Final = "seat:aspect"
"""Any Aspect, as a pool."""


class PlannedEdict(NamedTuple):
    """An edict before its pools are chosen."""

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

    @property
    def points(self) -> int:
        return self.theirs + self.aspects + self.stats + self.holdings + self.resources

    def copy(self) -> "FundedEdict":
        return FundedEdict(
            self.outcome,
            self.target,
            self.theirs,
            self.aspects,
            self.stats,
            self.holdings,
            self.resources,
        )

    def values(self) -> tuple[str, str, int, int, int, int, int]:
        """All that tells it from another."""
        return (
            self.outcome,
            self.target,
            self.theirs,
            self.aspects,
            self.stats,
            self.holdings,
            self.resources,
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


Countries = dict[str, CountryModel]


@final
class RuleModel:
    """What one ruleset's outcomes cost and do to a `CountryModel`. `rule_model` makes it."""

    def __init__(self, rules: Rules) -> None:
        self.rules, stat, outcomes = rules, rules.setup.stats[0], standard(rules)
        named = {STAT: stat} | {name: name for name in ("create", "increase", *HOLDINGS)}
        self.prices = {key: burning.total(outcomes[name].price) for key, name in named.items()}
        """Of each outcome that bots declare. A City costs `city_resources` besides."""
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

    def planned(self, real: Edict) -> PlannedEdict:
        """The plan behind a real edict."""
        outcome = STAT if real.outcome in self.rules.setup.stats else real.outcome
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

    def paid_in_stats(self, outcome: str, stats: int) -> bool:
        """Whether Stats alone pay: as they must for a new Aspect, and do for a City if they can."""
        return outcome == "create" or (outcome == "cities" and stats >= self.prices[outcome])

    def burn(self, edict: FundedEdict, due: int, own: CountryModel, rival: CountryModel) -> None:
        """Take so many points off the edict and out of the countries, in a bot's order (N3.5)."""
        if edict.resources:
            taken = min(due, edict.resources)
            due, edict.resources = due - taken, edict.resources - taken
            own.resources -= taken
        if edict.outcome in ("create", "cities"):
            taken = min(min(due, edict.stats), self.prices[edict.outcome])
            due, edict.stats, own.stats = due - taken, edict.stats - taken, own.stats - taken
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


_recent: Final[dict[int, RuleModel]] = {}


def rule_model(rules: Rules) -> RuleModel:
    """The model of these rules. Rules cannot be hashed, so the last few are kept by identity."""
    if (model := _recent.get(id(rules))) is None:
        if len(_recent) >= KEPT:
            _recent.clear()
        model = _recent[id(rules)] = RuleModel(rules)
    return model
