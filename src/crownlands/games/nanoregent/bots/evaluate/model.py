"""Countries and edicts as bare numbers, which are quick to think with."""

from typing import NamedTuple

from msgspec import Struct

from crownlands.core.memo import KEPT
from crownlands.games.nanoregent.bots.evaluate.odds_table import OddsTable
from crownlands.games.nanoregent.engine import burning, declaring, ending, odds, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules
from crownlands.games.nanoregent.engine.state import Country, State

STAT = ":stat"
"""The outcome that raises a Stat, whichever it is."""
ASPECT = "seat:aspect"
"""Any Aspect, as a pool."""


class PlannedEdict(NamedTuple):
    """An edict before its pools are chosen."""

    outcome: str
    target: str = ""
    points: int = 0


class CountryModel(Struct, gc=False):
    stats: int
    """Income that is not yet placed counts too."""
    aspects: int
    banes: int
    """Points of imposed Aspects, which only rivals use."""
    ceiling: int
    """What the country's own Aspects could hold together."""
    territory: int
    cities: int
    resources: int


Countries = dict[str, CountryModel]


def model_country(state: State, country: Country) -> CountryModel:
    held = country.aspects
    banes = sum(held.get(name, 0) for name in country.imposed) if country.imposed else 0
    return CountryModel(
        sum(country.stats.values()) + country.income,
        sum(held.values()) - banes,
        banes,
        (len(held) - len(country.imposed)) * pools.ceiling(state.rules),
        country.territory,
        len(country.cities),
        country.resources,
    )


def model_edict(state: State, edict: Edict) -> PlannedEdict:
    outcome = STAT if edict.outcome in state.rules.setup.stats else edict.outcome
    return PlannedEdict(outcome, edict.target or "", sum(edict.points.values()))


class RuleModel:
    """What one ruleset's outcomes cost and do to a `CountryModel`. `rule_model` makes it."""

    def __init__(self, rules: Rules) -> None:
        self.rules, stat, standard = rules, rules.setup.stats[0], outcomes.standard(rules)
        named = {STAT: stat} | {name: name for name in ("create", "increase", *HOLDINGS)}
        self.prices = {key: burning.total(standard[name].price) for key, name in named.items()}
        """Of each outcome that bots declare. A City costs `city_resources` besides."""
        self.city_resources = rules.price.city_resources
        self.prices["cities"] -= self.city_resources
        self.oppose = burning.total(burning.defence_price(rules))
        self.least_defence = burning.fewest_points(burning.defence_price(rules))
        self.withdraw = burning.total(burning.withdrawal_price(rules))
        scored = {STAT: stat, ASPECT: ASPECT} | {name: name for name in HOLDINGS}
        self.scores = {key: ending.point_score(rules, pool) for key, pool in scored.items()}
        """What one point scores, of a STAT, an ASPECT or a Holding."""
        self.takes = [holding for holding in HOLDINGS if outcomes.takes(rules, holding)]
        self.land_is_safe = "territory" not in self.takes
        self.shift_pays = rules.renew.cross and self.scores[STAT] >= self.scores[ASPECT]
        """Whether shifting an Aspect point to a Stat is allowed, and no loss."""
        self.most, self.sure = declaring.most_points(rules), odds.sure_points(rules)
        """The most points that an edict may have, and those that make it certain if unopposed."""
        self.opposed = OddsTable(rules, opposed=True)
        self.unopposed = OddsTable(rules, opposed=False)
        self._allowed = [holding in rules.edicts.holdings for holding in HOLDINGS]

    def holdings(self, country: CountryModel) -> int:
        """The points of Holdings that may be allocated."""
        territory, cities, resources = self._allowed
        return (
            territory * country.territory + cities * country.cities + resources * country.resources
        )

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

    def burn(
        self, own: CountryModel, rival: CountryModel, due: int, theirs: int, aspects: int
    ) -> None:
        """Pay from so many of the rival's Aspect points, then one's own, then Stats (N3.5)."""
        if theirs:
            taken = min(due, theirs)
            due -= taken
            if taken > rival.aspects:
                rival.banes -= taken - rival.aspects
                taken = rival.aspects
            rival.aspects -= taken
        if due > aspects:
            own.aspects -= aspects
            own.stats -= due - aspects
        else:
            own.aspects -= due
        while own.stats < 0:
            own.stats += 1
            if own.resources:
                own.resources -= 1
            elif own.cities:
                own.cities -= 1
            elif own.territory:
                own.territory -= 1

    def succeed(self, outcome: str, own: CountryModel, rival: CountryModel) -> None:
        """Chapter 6. An edict with no target has its declarer for `rival`."""
        aspects = self.rules.aspects
        if outcome == "territory":
            own.territory += 1
            if rival is not own and rival.territory and outcome in self.takes:
                rival.territory -= 1
                rival.cities = min(rival.cities, rival.territory)
        elif outcome == "increase":
            own.aspects = max(own.aspects, min(own.aspects + aspects.increase, own.ceiling))
        elif outcome == STAT:
            own.stats += 1
        elif outcome == "resources":
            own.resources += 1
            if rival is not own and rival.resources and outcome in self.takes:
                rival.resources -= 1
        elif outcome == "cities":
            own.cities += 1
        elif outcome == "create" and rival is own:
            own.aspects += aspects.create
            own.ceiling += pools.ceiling(self.rules)
        elif outcome == "create":
            rival.banes += aspects.create


_recent: dict[int, RuleModel] = {}


def rule_model(rules: Rules) -> RuleModel:
    """The model of these rules. Rules cannot be hashed, so the last few are kept by identity."""
    if (model := _recent.get(id(rules))) is None:
        if len(_recent) >= KEPT:
            _recent.clear()
        model = _recent[id(rules)] = RuleModel(rules)
    return model
