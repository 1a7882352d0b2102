"""Sharing a country's points among a month's edicts."""

from collections.abc import Sequence

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import COMMONS, FundedEdict, PlannedEdict


def fund(evaluator: Evaluator, seat: str, planned: Sequence[PlannedEdict]) -> list[FundedEdict]:
    """The edicts that the seat can pay for without burning land or a City, with their points."""
    model, countries, own = evaluator.model, evaluator.countries, evaluator.countries[seat]
    farming = any(edict.outcome == "increase" for edict in planned)
    # An Aspect that is to grow pays for that itself, so no other edict may take its last point.
    seed = min(own.aspects, farming or (evaluator.keeps_seed and own.stats > 1))
    aspects, stats, holdings = own.aspects - seed, own.stats, model.holdings(own)
    theirs = {rival: each.aspects + each.banes for rival, each in countries.items()} | {"": 0}
    funded: list[tuple[int, FundedEdict]] = []
    resources, needed = own.resources, model.city_resources
    world = evaluator.commons(seat)
    for outcome, target, points in planned:
        edict, due = FundedEdict(outcome, target), model.prices[outcome] or 1
        grown = seed if outcome == "increase" else 0
        design = model.designed(outcome)
        if design is not None:
            if design.stats_given > stats or design.resources_given > resources:
                continue
            stats, resources = stats - design.stats_given, resources - design.resources_given
            holdings = max(0, holdings - model.holdings_given(design))
            if design.helps:
                theirs[target] = 0
        if outcome == COMMONS:
            world = max(1, world)
        # A City's price is too high to stake on Aspects, which a rival may burn first.
        if not model.paid_in_stats(outcome, stats):
            if world and outcome != "increase":
                edict.world = min(due, world)
                due -= edict.world
            edict.theirs = min(due, theirs[target])
            edict.aspects = min(due - edict.theirs, aspects + grown)
        edict.stats = due - edict.theirs - edict.aspects
        if outcome == "cities":
            edict.resources = needed
        if edict.stats > stats or edict.resources > resources or edict.points > model.most:
            continue
        seed, world = seed - grown, world - edict.world
        theirs[target] -= edict.theirs
        aspects, stats = aspects + grown - edict.aspects, stats - edict.stats
        holdings, resources = max(0, holdings - edict.resources), resources - edict.resources
        funded.append((min(points, model.most), edict))
    for points, edict in funded:
        # If a rival burns the Aspects first, the price must fall on Stats and not on a Holding.
        backing = max(
            0, min(edict.world + edict.theirs + edict.aspects, stats, points - edict.points)
        )
        edict.stats += backing
        stats -= backing
    for points, edict in funded:
        if (wanted := points - edict.points) <= 0:
            continue
        if edict.target:
            # A defender may use whichever Aspects are not on the table (N4.5).
            common = min(wanted, world)
            edict.world, world, wanted = edict.world + common, world - common, wanted - common
            borrowed = min(wanted, theirs[edict.target])
            lent = min(wanted - borrowed, aspects)
            theirs[edict.target] -= borrowed
            edict.theirs, edict.aspects = edict.theirs + borrowed, edict.aspects + lent
            wanted, aspects = wanted - borrowed - lent, aspects - lent
        more = min(wanted, holdings)
        edict.holdings, holdings, wanted = edict.holdings + more, holdings - more, wanted - more
        more = min(wanted, aspects)
        edict.aspects, aspects, wanted = edict.aspects + more, aspects - more, wanted - more
        more = min(wanted, stats)
        edict.stats, stats = edict.stats + more, stats - more
    return [edict for _, edict in funded]
