"""NanoRegent on paper: country sheets, Edict cards and a reference."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.web.paper.kit import Kit, Paper, Part
from crownlands.web.views.heraldry import Arms
from crownlands.web.views.rendering import part

CARDS_A_SHEET = 9
MOST_BLANKS = 4
MOST_POINTS = 6
"""In the table of odds."""


class Card(NamedTuple):
    title: str
    scene: str
    price: str
    effect: str
    blanks: Sequence[str] = ("Target",)
    """What must be written on it, besides its title and its points."""
    needs: str = ""


def kinds(book: Reference) -> list[Card]:
    """An Edict of each outcome, with one for all the Stats."""
    rules, stats = book.rules, book.rules.setup.stats
    taken = {name: " A target loses 1." * (name in rules.edicts.takes) for name in HOLDINGS}
    most = f", up to {rules.aspects.max}" if rules.aspects.max else ""
    effects = {
        stats[0]: "The Stat that you name gains 1.",
        "territory": f"You gain 1 Territory.{taken['territory']}",
        "resources": f"You gain 1 Resource.{taken['resources']}",
        "cities": "You gain a City, if you have more Territory than Cities.",
        "create": f"The target, or else you, gains a new Aspect of {rules.aspects.create}.",
        "increase": f"The target’s Aspect, or else yours, gains {rules.aspects.increase}{most}.",
        "story": "What you intend comes true. No number changes.",
    }
    named = {stats[0]: "Stat", "create": "Aspect", "increase": "Aspect", "story": "Intent"}
    return [
        Card(
            "Gain a Stat" if name == stats[0] else book.goals[name].label,
            name,
            book.goals[name].price_in_words,
            effect,
            (named[name], "Target") if name in named else ("Target",),
        )
        for name, effect in effects.items()
        if name in book.goals
    ]


def _chances(rules: Rules) -> dict[int, list[str]]:
    """By an Edict's points: its chance unopposed, then against 1 point, 2 points and so on."""
    points = range(1, min(rules.edicts.max_points or MOST_POINTS, MOST_POINTS) + 1)
    return {n: [_percent(odds(rules, n, d).chance) for d in (None, *points)] for n in points}


def _percent(chance: float) -> str:
    """Only what is certain reads 0 or 100."""
    return str(round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance))))


def _decks(kit: Kit, book: Reference, more: Sequence[Card]) -> list[tuple[Arms | None, Card]]:
    """Blank cards let a seat declare one outcome twice, and fill the last sheet."""
    stat, *others = kinds(book)
    scenes = cycle(book.rules.setup.stats)
    blank = Card("Any Edict", "", "", "", ("Outcome", "Price", "Target"))
    blanks = [blank] * min(max(1, book.rules.edicts.per_month - 1), MOST_BLANKS)
    cards: list[tuple[Arms | None, Card]] = []
    for seat in kit.seats:
        stats = [stat._replace(scene=next(scenes)) for _ in range(2)]
        cards += [(seat.arms, card) for card in (*more, *stats, *others, *blanks)]
    return cards + [(None, blank)] * (-len(cards) % CARDS_A_SHEET)


def court_parts(kit: Kit, book: Reference, more: Sequence[Card] = ()) -> list[Part]:
    """All but the reference, for any game that has NanoRegent's court, and `more` outcomes."""
    draw = part("nanoregent/paper.html")
    art = part(book.artwork)
    return [
        Part("countries", "Country sheets", lambda: draw.countries(kit, book, art)),
        Part(
            "cards",
            "Edict cards",
            lambda: draw.cards(kit, book, art, _decks(kit, book, more), CARDS_A_SHEET),
        ),
    ]


def _parts(kit: Kit) -> list[Part]:
    book = Reference.of(kit.engine)
    draw = part("nanoregent/paper.html").reference
    return [
        Part("reference", "Reference", lambda: draw(kit, book, kinds(book), _chances(book.rules))),
        *court_parts(kit, book),
    ]


PAPER = Paper(
    "NanoRegent is by T.W.Wombat, under CC BY 4.0 (creativecommons.org/licenses/by/4.0). "
    "This adaptation is from Crownlands.",
    _parts,
    ["nanoregent/paper/court.css"],
)
