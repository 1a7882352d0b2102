"""Asking which points go behind an edict or a defence, and which of them burn first."""

from collections.abc import Callable

from crownlands.games.nanoregent.engine import declaring, pools
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.nanoregent.presentation.allocation import MOST_CHOSEN, Allocation
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped

LIKELY, FORCEFUL = 2, 5
"""The points that are suggested for an Edict that nobody has cause to oppose, and for others."""


def ask_points(
    ui: Dialogue,
    allocation: Allocation,
    odds: list[str],
    default: Points,
    check: Callable[[Points], object],
) -> Points:
    """Ask for points by pool, or for a bare total. The lines of `odds` are shown first."""
    free = allocation.available

    def preface() -> None:
        worlds = [*filter(pools.is_worlds, free)]
        theirs = [pool for pool in free if pool not in (*allocation.own, *worlds)]
        groups = {"Free": allocation.own, "Open to all": worlds, "Rivals’ Aspects": theirs}
        for heading, group in groups.items():
            if group:
                held = ", ".join(ui.points({pool: free[pool]}) for pool in group)
                ui.screen.say((f"{heading}: ", "dim"), f"{held}.", indent=2)
        for line in odds:
            ui.screen.say(line, indent=2)

    def read(typed: str) -> Points:
        if (total := answers.whole(typed)) is not None:
            cheap = {pool: free[pool] for pool in allocation.own if pool not in ui.state.holdings}
            order = (*default, *allocator.cheapest_first(ui.state, ui.seat, cheap))
            points = allocation.taken_from(order, total)
            if sum(points.values()) < total:
                raise Mistyped(f"Your Stats and Aspects can give only {sum(points.values())}.")
        else:
            names = {pool: ui.pool(pool) for pool in free}
            points = answers.amounts(typed, names, free) if typed else default
        check(points)
        return points

    limit = declaring.most_points(ui.rules)
    example = ", ".join(ui.points({pool: 1}) for pool in list(free)[:2])
    question = f"Which points? As in {example}." + f" At most {limit}." * (limit != NO_LIMIT)
    return ui.prompter.ask(question, read, ui.points(default) if default else "", preface=preface)


def ask_burn(ui: Dialogue, points: Points) -> list[str]:
    """Ask for the `burn` field of an edict or a defence with these points."""
    names = {pool: ui.pool(pool) for pool in points}

    def read(typed: str) -> list[str]:
        first = answers.amounts(typed, names, points)
        return allocator.burn_list({pool: min(n, MOST_CHOSEN) for pool, n in first.items()})

    question = f"Which of {ui.points(points)} should burn first?"
    return ui.prompter.ask(question, read, "Aspects, then Stats")
