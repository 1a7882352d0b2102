"""Chapters 14 to 17 on paper: prices of changes and deeds, pledge letters, the world and events."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from crownlands.core.prose import title
from crownlands.games.nanoregent.engine import custom
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.ruleset import PlannedEvent
from crownlands.games.nanoregent.presentation import deeds
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.presentation.timeline import Consequences
from crownlands.web.paper.kit import Kit, Part
from crownlands.web.views.rendering import macros_of

_TEMPLATE = "nanoregent/open_paper.html"
_YOU, _THEM = "you", "them"
"""Stand for any two seats. A price depends on no position."""


class DeedPrice(NamedTuple):
    """A row of the table of deeds."""

    deed: deeds.Deed
    changes: str
    price: int


def reference(kit: Kit, book: Reference) -> Markup:
    """The reference's further sheet, or nothing if the ruleset uses none of these chapters."""
    rules = book.rules
    if not (rules.edicts.changes or rules.edicts.pledges or rules.aspects.world):
        return Markup()
    drawn: Markup = macros_of(_TEMPLATE).reference(kit, book, _prices(book), [*_deeds(book)])
    return drawn


def parts(kit: Kit, book: Reference) -> list[Part]:
    """Those that the ruleset needs."""
    draw, art, rules = macros_of(_TEMPLATE), macros_of(book.artwork), book.rules
    pairs = [*permutations(kit.seats, 2)]
    needed = {
        Part("pledges", "Pledge letters", lambda: draw.letters(kit, book, pairs)): (
            rules.edicts.pledges
        ),
        Part("world", "The world", lambda: draw.world(kit, book, art)): rules.aspects.world,
        Part("timeline", "Timeline", lambda: draw.timeline(kit, _timeline(kit, book))): (
            rules.timeline
        ),
        Part("events", "Event cards", lambda: draw.events(kit, art)): rules.table.gm,
    }
    return [part for part, used in needed.items() if used]


def _prices(book: Reference) -> dict[str, list[int | None]]:
    """By kind of pool: the price of raising it, lowering one's own, and lowering the target's."""
    kinds = {"A Stat": book.rules.setup.stats[0]}
    kinds |= {title(each): each for each in book.state.holdings if each != "cities"}

    def price(change: EdictChange) -> int | None:
        barred = custom.why_not(book.state, _THEM, [], change)
        return None if barred else custom.price_of(book.rules, change, _THEM)

    return {
        kind: [
            price(EdictChange(_YOU, pool, 1)),
            price(EdictChange(_YOU, pool, -1)),
            price(EdictChange(_THEM, pool, -1)),
        ]
        for kind, pool in (kinds | {"An Aspect": ":"}).items()
    }


def _deeds(book: Reference) -> Iterator[DeedPrice]:
    state, stats = book.state, book.rules.setup.stats
    stat, landed = stats[0], bool(state.holdings)
    examples = [(deeds.SABOTAGE, [stat]), (deeds.STEAL, [":", ":"]), (deeds.GIFT, [stat])]
    examples += [(deeds.GIFT, ["resources"]), (deeds.CEDE, [])] * landed
    examples += [(deeds.SHAKE_OFF, [":"])]
    examples += [(deeds.REFORM, [*stats[:2]])] * (len(stats) > 1)

    def told(change: EdictChange) -> str:
        pool = "Aspect" if ":" in change.pool else "Stat" if change.pool in stats else change.pool
        whose = "your" if change.country == _YOU else "their"
        return f"{whose} {title(pool)} {'+' if change.amount > 0 else '−'}1"

    for deed, picked in examples:
        changes = deeds.changes(state, deed, _YOU, _THEM, picked)
        price = deeds.price(state, changes, _THEM)
        # Simply gaining the Stat might cost no more.
        idle = deed is deeds.REFORM and price >= book.outcomes[stat].price
        if len(changes) <= book.rules.edicts.changes and not idle:
            yield DeedPrice(deed, ", ".join(map(told, changes)), price)


def _timeline(kit: Kit, book: Reference) -> list[tuple[PlannedEvent, list[str]]]:
    """Each event in the order in which it happens, with its consequences in words."""
    words, names = Consequences(book.state.holdings).words, kit.game.countries(kit.engine)
    planned = sorted(book.rules.timeline.items(), key=lambda each: (each[1].month, each[0]))
    return [
        (event, [words(row, names) for row in msgspec.to_builtins(event.changes or [])])
        for _, event in planned
    ]
