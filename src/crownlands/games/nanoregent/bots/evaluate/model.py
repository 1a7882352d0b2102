"""The bots' fast model of the rules: countries, edicts and a whole month as bare numbers.

This is the only copy of the rules outside the engine, and `test_model.py` holds the two together on
random months under random rules. It counts points by kind of pool, so it can be a point out where
it matters which Aspect, Holding or Stat is meant.
"""

# Not compiled: it holds msgspec types.

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crownlands.core.support.memo import KEPT
from crownlands.games.nanoregent.bots.evaluate.odds_table import OddsTable
from crownlands.games.nanoregent.engine import burning, declaring, ending, odds, pools, settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.outcomes import standard, takes
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules
from crownlands.games.nanoregent.engine.state import Country, State

STAT = ":stat"
"""The outcome that raises a Stat, whichever it is."""
ASPECT = "seat:aspect"
"""Any Aspect, as a pool."""
_HOLDING = ":holding"


class PlannedEdict(NamedTuple):
    """An edict before its pools are chosen."""

    outcome: str
    target: str = ""
    points: int = 0


class FundedEdict(Struct, gc=False):
    """An edict or a defence, with its points by kind of pool."""

    outcome: str
    target: str
    theirs: int = 0
    """Of the target's Aspects."""
    aspects: int = 0
    stats: int = 0
    holdings: int = 0
    resources: int = 0
    """Those in a City's price, which `holdings` leaves out."""

    @property
    def points(self) -> int:
        return self.theirs + self.aspects + self.stats + self.holdings + self.resources


class CountryModel(Struct, gc=False):
    """A country's points, by kind of pool."""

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

    def copy(self) -> "CountryModel":
        return replace(self)


Countries = dict[str, CountryModel]
Hands = Mapping[str, Sequence[FundedEdict]]
Dice = Sequence[int]
"""The sums of the dice for one edict: if it is unopposed, and if it is opposed."""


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
        self._allowed = [holding in rules.edicts.holdings for holding in HOLDINGS]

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
            taken = min(due, edict.stats, self.prices[edict.outcome])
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
            own.aspects += max(0, min(self.rules.aspects.increase, own.ceiling - own.aspects))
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


_recent: dict[int, RuleModel] = {}


def rule_model(rules: Rules) -> RuleModel:
    """The model of these rules. Rules cannot be hashed, so the last few are kept by identity."""
    if (model := _recent.get(id(rules))) is None:
        if len(_recent) >= KEPT:
            _recent.clear()
        model = _recent[id(rules)] = RuleModel(rules)
    return model


class MonthModel(ABC):
    """Plays a month's sealed edicts out on the model, each seat's in the order of writing."""

    def __init__(self, state: State, start: Countries) -> None:
        self.model, self._start = rule_model(state.rules), start
        first, cards = declaring.first_marker(state), range(state.rules.edicts.per_month)
        self.turns = [(s, n) for n in cards for s in state.seats[first:] + state.seats[:first]]
        """Each seat and card, in the order of revealing."""
        self.countries: Countries = {}
        self.sealed: dict[str, Sequence[FundedEdict]] = {}
        self._unused = dict.fromkeys((*state.seats, STAT, _HOLDING), 0)
        self._used: dict[str, dict[str, int]] = {}
        """What each seat has used of each seat's Aspects, of its STAT and of its _HOLDING."""
        self._resources_count = "resources" in state.rules.edicts.holdings
        """Whether a City's Resources come out of the Holdings that may be allocated."""
        self._consoled: list[CountryModel] = []

    @abstractmethod
    def answer(self, edict: FundedEdict, attack: int, free: FundedEdict) -> tuple[int, bool]:
        """How many of its `free` points the target opposes with, and whether the edict goes on."""

    def play(self, hands: Hands, dice: Mapping[str, Sequence[Dice]]) -> Countries:
        """The countries once every edict is settled and each free Aspect claimed, before income."""
        self.countries = {seat: replace(country) for seat, country in self._start.items()}
        self._used = {seat: self._unused.copy() for seat in hands}
        self.sealed, self._consoled = dict(hands), []
        for seat, card in self.turns:
            if hand := self.sealed[seat]:
                self.sealed[seat] = hand[1:]
                self._resolve(seat, replace(hand[0]), dice[seat][card])
        for loser in self._consoled:
            self.model.succeed("create", loser, loser)
        return self.countries

    def _resolve(self, seat: str, edict: FundedEdict, dice: Dice) -> None:
        """Chapters 4 and 5, for one edict."""
        model, rules, used = self.model, self.model.rules, self._used[seat]
        outcome, target = edict.outcome, edict.target
        own, rival = self.countries[seat], self.countries[target or seat]
        # Points that are gone or used fall away (N4.2).
        if target and (left := rival.aspects + rival.banes - used[target]) < edict.theirs:
            edict.theirs = max(0, left)
        if (left := own.aspects - used[seat]) < edict.aspects:
            edict.aspects = max(0, left)
        if own.resources < edict.resources:
            edict.resources = own.resources
        if edict.holdings:
            left = model.holdings(own) - used[_HOLDING] - edict.resources * self._resources_count
            if left < edict.holdings:
                edict.holdings = max(0, left)
        points, due, defence = edict.points, model.prices[outcome] + edict.resources, 0
        rolled = points > 0 and points >= due and model.possible(outcome, own)
        if rolled and target:
            defence, rolled = self._oppose(seat, edict, points)
        margin = points + dice[defence > 0] - (defence or rules.roll.difficulty)
        success = rolled and settling.succeeds(rules, margin)
        in_full = success or (rolled and rules.price.failure == "full")
        model.burn(edict, due if in_full else model.withdraw, own, rival)
        self._use(seat, edict)
        if success:
            model.succeed(outcome, own, rival)
        if rolled and (defence or not success) and settling.consoles(rules, margin):
            self._consoled.append(rival if success else own)

    def _oppose(self, attacker: str, edict: FundedEdict, attack: int) -> tuple[int, bool]:
        """Ask the target, and pay for any defence (N4.5). Gives what `answer` gave."""
        seat, model = edict.target, self.model
        own, rival, used = self.countries[seat], self.countries[attacker], self._used[seat]
        theirs = rival.aspects + rival.banes - edict.aspects - used[attacker]
        aspects = own.aspects - edict.theirs - used[seat]
        stats, holdings = own.stats - used[STAT], model.holdings(own) - used[_HOLDING]
        for sealed in self.sealed[seat]:
            theirs -= sealed.theirs * (sealed.target == attacker)
            aspects, stats = aspects - sealed.aspects, stats - sealed.stats
            holdings -= sealed.holdings + sealed.resources * self._resources_count
        free = FundedEdict("", attacker, max(0, theirs), max(0, aspects), stats, max(0, holdings))
        size, pressed = self.answer(edict, attack, free)
        if size:
            # The cheapest points pay. Holdings pad before the rest, which may pay another time.
            free.theirs = min(free.theirs, size)
            paying = min(max(0, model.least_defence - free.theirs), free.aspects + stats)
            free.holdings = min(free.holdings, size - free.theirs - paying)
            free.aspects = min(free.aspects, size - free.theirs - free.holdings)
            free.stats = size - free.theirs - free.holdings - free.aspects
            model.burn(free, model.oppose, own, rival)
            if model.rules.roll.defence_used:
                self._use(seat, free)
        return size, pressed

    def _use(self, seat: str, edict: FundedEdict) -> None:
        """Mark as used the points that were not burned (N5.5)."""
        used = self._used[seat]
        used[edict.target or seat] += edict.theirs
        used[seat] += edict.aspects
        used[STAT] += edict.stats
        used[_HOLDING] += edict.holdings + edict.resources * self._resources_count
