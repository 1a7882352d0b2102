"""Sharing a country's points among a month's edicts."""

from collections.abc import Sequence

from msgspec import Struct

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict


class FundedEdict(Struct, gc=False):
    """An edict, with its points by kind of pool. They burn in this order."""

    outcome: str
    target: str
    theirs: int = 0
    """Of the target's Aspects."""
    aspects: int = 0
    stats: int = 0
    holdings: int = 0

    @property
    def points(self) -> int:
        return self.theirs + self.aspects + self.stats + self.holdings


def fund(evaluator: Evaluator, seat: str, edicts: Sequence[PlannedEdict]) -> list[FundedEdict]:
    """Orders for the edicts that the seat can pay for without burning land or a City."""
    model, countries, own = evaluator.model, evaluator.countries, evaluator.countries[seat]
    farming = any(edict.outcome == "increase" for edict in edicts)
    # An Aspect that is to grow pays for that itself, so no other edict may take its last point.
    seed = min(own.aspects, farming or (evaluator.keeps_seed and own.stats > 1))
    aspects, stats, holdings = own.aspects - seed, own.stats, model.holdings(own)
    theirs = {
        w.target: countries[w.target].aspects + countries[w.target].banes for w in edicts if w[1]
    }
    theirs[""] = 0
    funded: list[tuple[int, FundedEdict]] = []
    resources, needed = own.resources, model.rules.price.city_resources
    for outcome, target, points in edicts:
        order, due = FundedEdict(outcome, target), model.prices[outcome] or 1
        grown = seed if outcome == "increase" else 0
        # A City's price is too high to stake on Aspects, which a rival may burn first.
        if outcome != "create" and (outcome != "cities" or stats < due):
            order.theirs = min(due, theirs[target])
            order.aspects = min(due - order.theirs, aspects + grown)
        order.stats = due - order.theirs - order.aspects
        if outcome == "cities":
            order.holdings = needed
        if order.stats > stats or order.holdings > resources or order.points > model.most:
            continue
        seed -= grown
        theirs[target] -= order.theirs
        aspects, stats = aspects + grown - order.aspects, stats - order.stats
        holdings, resources = max(0, holdings - order.holdings), resources - order.holdings
        funded.append((min(points, model.most), order))
    for points, order in funded:
        # If a rival burns the Aspects first, the price must fall on Stats and not on a Holding.
        backing = max(0, min(order.theirs + order.aspects, stats, points - order.points))
        order.stats += backing
        stats -= backing
    for points, order in funded:
        if (wanted := points - order.points) <= 0:
            continue
        if order.target:
            # A defender may use whichever Aspects are not on the table (N4.5).
            borrowed = min(wanted, theirs[order.target])
            lent = min(wanted - borrowed, aspects)
            theirs[order.target] -= borrowed
            order.theirs, order.aspects = order.theirs + borrowed, order.aspects + lent
            wanted, aspects = wanted - borrowed - lent, aspects - lent
        more = min(wanted, holdings)
        order.holdings, holdings, wanted = order.holdings + more, holdings - more, wanted - more
        more = min(wanted, aspects)
        order.aspects, aspects, wanted = order.aspects + more, aspects - more, wanted - more
        more = min(wanted, stats)
        order.stats, stats = order.stats + more, stats - more
    return [order for _, order in funded]
