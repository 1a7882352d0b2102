"""Putting points behind an edict or a defence."""

from collections.abc import Callable, Iterable

from crownlands.games.nanoregent.engine import burning, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.terminal.court import Court
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped

_HOLDINGS_SPENT = ("resources", "territory", "cities")


def own(court: Court, free: Points) -> list[str]:
    """The seat's Aspects, then its Stats from the largest: what is cheapest to burn first."""
    stats = sorted((s for s in court.rules.setup.stats if s in free), key=lambda s: -free[s])
    return [*(pool for pool in free if pools.holder_of(pool) == court.seat), *stats]


def usual(court: Court, free: Points, price: Price, wanted: int) -> Points:
    """Enough to pay the price, made up to `wanted` without Holdings. Empty if there is none."""
    cheap, points = own(court, free), Points()
    for pool in (*cheap, *(holding for holding in _HOLDINGS_SPENT if holding in free)):
        short = burning.lacking(points, price)
        if helps := short - burning.lacking({**points, pool: free[pool]}, price):
            points[pool] = helps
    if burning.lacking(points, price):
        return {}
    return topped_up(court, points, free, cheap, wanted)


def topped_up(
    court: Court, points: Points, free: Points, sources: Iterable[str], wanted: int
) -> Points:
    wanted, points = min(wanted, court.rules.edicts.max_points or wanted), dict(points)
    for pool in sources:
        if (more := min(wanted - sum(points.values()), free[pool] - points.get(pool, 0))) > 0:
            points[pool] = points.get(pool, 0) + more
    return points


def ask(
    court: Court,
    free: Points,
    odds: list[str],
    default: Points,
    check: Callable[[Points], object],
) -> Points:
    names = {pool: court.pool(pool) for pool in free}

    def preface() -> None:
        theirs = [pool for pool in free if pools.holder_of(pool) not in (None, court.seat)]
        groups = {"Free": [p for p in free if p not in theirs], "Rivals’ Aspects": theirs}
        for heading, group in groups.items():
            if group:
                held = ", ".join(court.points({pool: free[pool]}) for pool in group)
                court.screen.say((f"{heading}: ", "dim"), f"{held}.", indent=2)
        for line in odds:
            court.screen.say(line, indent=2)

    limit = court.rules.edicts.max_points
    example = ", ".join(court.points({pool: 1}) for pool in list(free)[:2])
    question = f"Which points? As in {example}." + f" At most {limit}." * bool(limit)

    def read(typed: str) -> Points:
        if (total := answers.whole(typed)) is not None:
            points = topped_up(court, {}, free, (*default, *own(court, free)), total)
            if sum(points.values()) < total:
                raise Mistyped(f"Your Stats and Aspects can give only {sum(points.values())}.")
        else:
            points = answers.amounts(typed, names, free) if typed else default
        check(points)
        return points

    return court.prompter.ask(
        question, read, court.points(default) if default else "", preface=preface
    )


def ask_burn(court: Court, points: Points) -> list[str]:
    names = {pool: court.pool(pool) for pool in points}

    def read(typed: str) -> list[str]:
        first = answers.amounts(typed, names, points)
        return [pool for pool, count in first.items() for _ in range(min(count, 100))]

    question = f"Which of {court.points(points)} should burn first?"
    return court.prompter.ask(question, read, "Aspects, then Stats")
