"""Writing a month's cards: the decrees, and errands that win points for later ones."""

from collections.abc import Iterator
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.model import RuleModel
from crownlands.games.nanoregent.bots.plan import spending
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine import declaring, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.regency.bots.evaluate.decrees import HORIZON, ValuedDecree, months_left
from crownlands.games.regency.bots.plan.budget import DecreeBudget, price_of
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.bots.text import narrating
from crownlands.games.regency.engine.state import State

RESERVE = 4
"""Stat points that it keeps for defence, rather than make a likely edict certain."""
POACHED = 0.8
"""The chance that an errand at a rival's expense succeeds."""
SLACK = 3
"""An errand is risked with so many points fewer than would make it certain."""


def draft(state: State, seat: str, style: Style, budget: DecreeBudget, rng: Random) -> list[Edict]:
    """In the order in which to reveal them. Errands come first, before the Aspects are gone."""
    cards = sum(rng.random() >= style.idleness for _ in range(state.rules.edicts.per_month))
    hand = [_decree(state, valued) for valued in budget.chosen[:cards]]
    decrees = len(hand)
    if len(hand) < cards and months_left(state) > 1:
        supports = _SupportEdicts(state, seat, style, budget, rng)
        while len(hand) < cards and (support := supports.best(hand)):
            hand.append(support)
    for index, edict in enumerate(hand):
        hand[index] = replace(edict, points=_padded(state, seat, edict, hand))
    return narrating.titled(state, seat, hand[decrees:] + hand[:decrees], rng)


def _decree(state: State, valued: ValuedDecree) -> Edict:
    aim, price = valued.aim, dict(price_of(state, valued.decree))
    return Edict(
        "",
        price,
        valued.decree,
        target=aim.target or UNSET,
        province=aim.province or UNSET,
        building=aim.building or UNSET,
    )


def _padded(state: State, seat: str, edict: Edict, hand: list[Edict]) -> Points:
    model, target = RuleModel(state), edict.target or None
    free = spending.available(state, seat, target, edict.outcome, declaring.allocated(hand))
    free = {pool: count + edict.points.get(pool, 0) for pool, count in free.items()}
    order = spending.cheapest_first(state, seat, free)
    aspects = [pool for pool in order if pools.holder_of(pool)]
    total = model.most if target else model.sure
    points = spending.padded(state, edict.points, aspects, free, total)
    if edict.outcome not in state.regency.in_force:
        # If a rival spent the Aspects first, an errand's price would fall on the Stats.
        total = model.sure - SLACK
    elif not target:
        spare = sum(free[pool] for pool in order if pool not in aspects) - RESERVE
        total = min(total, max(total - 1, sum(points.values()) + spare))
    return spending.padded(state, points, order, free, total)


class _SupportEdicts:
    def __init__(
        self, state: State, seat: str, style: Style, budget: DecreeBudget, rng: Random
    ) -> None:
        self._state, self._seat, self._style = state, seat, style
        self._budget, self._rng = budget, rng

    def best(self, hand: list[Edict]) -> Edict | None:
        """The one that gains most, with what the hand leaves."""
        found = max(self._ideas(hand), key=lambda idea: idea[0], default=None)
        if found is None or found[0] <= 0:
            return None
        _, outcome, price, target, aspect = found
        if not outcome:
            gained = sum(edict.outcome in self._state.rules.setup.stats for edict in hand)
            outcome = self._budget.next_stats(gained + 1)[gained]
        elif outcome == "create":
            aspect = naming.new_aspect(self._state, self._seat, self._seat, self._rng)
        return Edict(
            "", price, outcome, target or UNSET, aspect or UNSET, spending.burn_list(price)
        )

    def _ideas(self, hand: list[Edict]) -> Iterator[tuple[float, str, Points, str, str]]:
        """Each one's gain in Stat points, outcome (none for a Stat), price, target and Aspect."""
        state, seat, worth = self._state, self._seat, self._style.aspect
        rules, country = state.rules, state.countries[seat]
        spent, raising = declaring.allocated(hand), rules.setup.stats[0]
        for rival in state.seats if self._style.poaches else ():
            if rival != seat and state.countries[rival].aspects:
                free = spending.available(state, seat, rival, raising, spent)
                if price := self._paid(raising, _held_by(rival, free)):
                    yield POACHED + worth / (len(state.seats) - 1), "", price, rival, ""
        free = spending.available(state, seat, None, raising, spent)
        own = _held_by(seat, free)
        if not own and (country.aspects.keys() - country.imposed or (hand and hand[-1].aspect)):
            return
        # An Aspect grows at a profit, unless rivals help themselves to it.
        farming = months_left(state) > 3 and not self._poached()
        if price := self._paid(raising, own):
            last = sum(own.values()) <= rules.price.stat and not any(e.aspect for e in hand)
            yield 1 - worth * rules.price.stat - farming * last, "", price, "", ""
        for pool in own:
            name, held = pool.partition(":")[2], pools.size(state, seat, pool)
            if price := self._paid("increase", {pool: own[pool]}):
                held += sum(rules.aspects.increase - 1 for edict in hand if edict.aspect == name)
                room = (rules.aspects.max or 10**6) - held + rules.price.increase
                gain = min(rules.aspects.increase, room) - rules.price.increase
                scarce = sum(own.values()) <= rules.edicts.per_month
                yield gain * worth * (1 if farming and scarce else 0.5), "increase", price, "", name
        if not own and farming and months_left(state) > HORIZON / 2:
            profit = rules.aspects.increase - rules.price.increase
            if rules.aspects.create and (price := self._paid("create", free)):
                yield 3 * profit * worth - rules.price.create, "create", price, "", ""

    def _paid(self, outcome: str, free: Points) -> Points | None:
        order = spending.cheapest_first(self._state, self._seat, free)
        return spending.payment(self._state, order, free, self._state.outcomes[outcome].price)

    def _poached(self) -> bool:
        return any(
            entry.by != self._seat
            and entry.defender
            and entry.by in self._state.seats
            and entry.edict.outcome not in self._state.regency.in_force
            for entry in self._state.chronicle[-naming.MEMORY :]
        )


def _held_by(holder: str, free: Points) -> Points:
    return {pool: count for pool, count in free.items() if pools.holder_of(pool) == holder}
