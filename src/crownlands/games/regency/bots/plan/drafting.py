"""Writing a month's cards: the decrees, and support edicts that win points for later ones."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.model import STAT, rule_model
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.bots.plan.drafting import paid_edict
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine import declaring, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.regency.bots.plan.budget import DecreeBudget, price_of
from crownlands.games.regency.bots.style import CardWeights, Style
from crownlands.games.regency.bots.text import narrating
from crownlands.games.regency.engine.month import months_left
from crownlands.games.regency.engine.state import State


def draft(state: State, seat: str, style: Style, budget: DecreeBudget, rng: Random) -> list[Edict]:
    """The hand, in the order of revealing: supports first, before the Aspects are gone."""
    cards = sum(rng.random() >= style.idleness for _ in range(state.rules.edicts.per_month))
    chosen = budget.chosen[:cards]
    hand = [each.aim.edict("", dict(price_of(state, each.decree)), each.decree) for each in chosen]
    if len(hand) < cards and months_left(state) > 1:
        supports = _SupportEdicts(state, seat, style, budget, rng)
        while len(hand) < cards and (support := supports.best(hand)):
            hand.append(support)
    for index, edict in enumerate(hand):
        hand[index] = replace(edict, points=_padded(state, seat, style.cards, edict, hand))
    return narrating.titled(state, seat, hand[len(chosen) :] + hand[: len(chosen)], rng)


def _padded(
    state: State, seat: str, weights: CardWeights, edict: Edict, hand: list[Edict]
) -> Points:
    """The edict's price, made up with Aspects and then with Stats."""
    model, target = rule_model(state.rules), edict.target or None
    free = usable.for_edict(state, seat, target, edict.outcome, declaring.allocated(hand))
    free = {pool: count + edict.points.get(pool, 0) for pool, count in free.items()}
    order = allocator.cheapest_first(state, seat, free)
    aspects = [pool for pool in order if pools.holder_of(pool)]
    total = model.most if target else model.sure
    points = allocator.padded(state, edict.points, aspects, free, total)
    if edict.outcome not in state.regency.in_force:
        # If a rival spent the Aspects first, a support's price would fall on the Stats.
        total = model.sure - round(weights.slack)
    elif not target:
        spare = sum(free[pool] for pool in order if pool not in aspects) - round(weights.reserve)
        total = min(total, max(total - 1, sum(points.values()) + spare))
    return allocator.padded(state, points, order, free, total)


class _SupportEdicts:
    """Finds the edicts that turn Aspects into Stats, or grow the Aspects for that."""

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
        return paid_edict(self._state, outcome, price, target, aspect)

    def _ideas(self, hand: list[Edict]) -> Iterator[tuple[float, str, Points, str, str]]:
        """Each one's gain in Stat points, outcome (none for a Stat), price, target and Aspect."""
        state, seat, worth = self._state, self._seat, self._style.aspect
        rules, country, weights = state.rules, state.countries[seat], self._style.cards
        prices, months = rule_model(rules).prices, months_left(state)
        spent, raising = declaring.allocated(hand), rules.setup.stats[0]
        for rival in state.seats if self._style.poaches else ():
            if rival != seat and state.countries[rival].aspects:
                free = usable.for_edict(state, seat, rival, raising, spent)
                if price := self._paid(raising, _held_by(rival, free)):
                    yield weights.poaching + worth / (len(state.seats) - 1), "", price, rival, ""
        free = usable.for_edict(state, seat, None, raising, spent)
        own = _held_by(seat, free)
        if not own and (country.own_aspects() or (hand and hand[-1].aspect)):
            return
        # An Aspect grows at a profit, unless rivals help themselves to it.
        farming = months > weights.growing_months and not self._poached()
        if price := self._paid(raising, own):
            last = sum(own.values()) <= prices[STAT] and not any(e.aspect for e in hand)
            yield 1 - worth * prices[STAT] - farming * last, "", price, "", ""
        for pool in own:
            name, held = pool.partition(":")[2], pools.size(state, seat, pool)
            if price := self._paid("increase", {pool: own[pool]}):
                held += sum(rules.aspects.increase - 1 for edict in hand if edict.aspect == name)
                grown = pools.gain(rules, held - prices["increase"], rules.aspects.increase)
                scarce = sum(own.values()) <= rules.edicts.per_month
                share = 1 if farming and scarce else weights.idle_growth
                yield (grown - prices["increase"]) * worth * share, "increase", price, "", name
        if not own and farming and months > weights.creating_months:
            profit = rules.aspects.increase - prices["increase"]
            if rules.aspects.create and (price := self._paid("create", free)):
                yield weights.harvests * profit * worth - prices["create"], "create", price, "", ""

    def _paid(self, outcome: str, free: Points) -> Points | None:
        order = allocator.cheapest_first(self._state, self._seat, free)
        return allocator.payment(self._state, order, free, self._state.outcomes[outcome].price)

    def _poached(self) -> bool:
        """Whether a rival has lately been spending others' Aspects."""
        return any(
            entry.by != self._seat
            and entry.defender
            and entry.by in self._state.seats
            and entry.edict.outcome not in self._state.regency.in_force
            for entry in self._state.chronicle[-naming.MEMORY :]
        )


def _held_by(holder: str, free: Points) -> Points:
    return {pool: count for pool, count in free.items() if pools.holder_of(pool) == holder}
