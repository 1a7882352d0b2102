"""Countries and edicts as bare numbers, which are quick to think with."""

from typing import NamedTuple

from msgspec import Struct

from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Country, State

STAT = ":stat"
"""The outcome that raises a Stat, whichever it is."""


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
        (len(held) - len(country.imposed)) * (state.rules.aspects.max or 10**6),
        country.territory,
        len(country.cities),
        country.resources,
    )


def shift_pays(rules: Rules) -> bool:
    """Whether shifting an Aspect point to a Stat is allowed, and no loss."""
    return rules.renew.cross and rules.score.stat >= rules.score.aspect


def model_edict(state: State, edict: Edict) -> PlannedEdict:
    outcome = STAT if edict.outcome in state.rules.setup.stats else edict.outcome
    return PlannedEdict(outcome, edict.target or "", sum(edict.points.values()))


class RuleModel:
    """What the ruleset's outcomes cost and do to a country."""

    def __init__(self, state: State) -> None:
        self.rules = rules = state.rules
        price, roll, allowed = rules.price, rules.roll, rules.edicts.holdings
        self.prices = {STAT: price.stat, "create": price.create, "increase": price.increase}
        """Of the outcomes that this game has. A City costs Resources besides."""
        self.prices |= {holding: getattr(price, holding) for holding in state.holdings}
        self.takes: list[str] = [each for each in rules.edicts.takes if each in state.holdings]
        self.land_is_safe = "territory" in state.holdings and "territory" not in self.takes
        self.most = rules.edicts.max_points or 10**18
        self.sure = max(1, min(self.most, roll.difficulty + roll.dice + (roll.ties == "defender")))
        """Points that make an unopposed edict certain, or as likely as it can be."""
        self._allowed = ("territory" in allowed, "cities" in allowed, "resources" in allowed)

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

    def possible(self, outcome: str, country: CountryModel) -> bool:
        """Whether the edict would not lapse (N4.3), if its points are there."""
        if outcome == "cities":
            needed = self.rules.price.city_resources
            return country.territory > country.cities and country.resources >= needed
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
            own.ceiling += aspects.max or 10**6
        elif outcome == "create":
            rival.banes += aspects.create
