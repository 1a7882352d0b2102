"""NanoRegent on paper: country sheets, Edict cards and a reference."""

from dataclasses import replace
from itertools import cycle

from crownlands.games.nanoregent.engine.declaring import most_points
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.pages import open_paper
from crownlands.games.nanoregent.presentation.reference import OutcomeText, Reference
from crownlands.games.nanoregent.presentation.words import percent
from crownlands.web.paper.kit import Kit, Paper, Part
from crownlands.web.views.heraldry import Arms
from crownlands.web.views.rendering import macros_of

CARDS_A_SHEET = 9
MOST_BLANKS = 4
MOST_CHANGES = 5
"""The most lines for changes that a card has room for."""
MOST_POINTS = 6
"""The largest Edict and defence in the table of odds."""


def _chances(rules: Rules) -> dict[int, list[str]]:
    """By an Edict's points: its chance unopposed, then against 1 point, 2 points and so on."""
    points = range(1, most_points(rules, MOST_POINTS) + 1)
    return {n: [percent(odds(rules, n, d)) for d in (None, *points)] for n in points}


def _decks(kit: Kit, book: Reference) -> list[tuple[Arms | None, OutcomeText]]:
    """Every seat's cards. Blank ones let it declare an outcome twice, and fill the last sheet."""
    scenes = cycle(book.rules.setup.stats)
    blank = OutcomeText("", "Any Edict", 0, "", "", ("Outcome", "Price", "Target"))
    blanks = [blank] * min(max(1, book.rules.edicts.per_month - 1), MOST_BLANKS)
    cards: list[tuple[Arms | None, OutcomeText]] = []
    for seat in kit.seats:
        for kind in (*book.kinds, *blanks):
            if kind.name in book.rules.setup.stats:
                cards += [(seat.arms, replace(kind, name=next(scenes))) for _ in range(2)]
            elif book.is_open(kind):
                lines = ["Change"] * min(book.rules.edicts.changes, MOST_CHANGES)
                own = OutcomeText(
                    kind.name, "Your own design", 0, "", "", ("Target", *lines, "Price")
                )
                cards += [(seat.arms, own)] * min(book.rules.edicts.per_month, MOST_BLANKS)
            elif book.rules.aspects.world and kind.name in ("create", "increase"):
                cards.append((seat.arms, replace(kind, blanks=("Aspect", "Target or world"))))
            else:
                cards.append((seat.arms, kind))
    return cards + [(None, blank)] * (-len(cards) % CARDS_A_SHEET)


def court_parts(kit: Kit, book: Reference) -> list[Part]:
    """The country sheets, the Edict cards, and whatever else the ruleset needs at court."""
    draw, art, deck = macros_of("nanoregent/paper.html"), macros_of(book.artwork), _decks(kit, book)
    return [
        Part("countries", "Country sheets", lambda: draw.countries(kit, book, art)),
        Part("cards", "Edict cards", lambda: draw.cards(kit, book, art, deck, CARDS_A_SHEET)),
        *open_paper.parts(kit, book),
    ]


def _parts(kit: Kit) -> list[Part]:
    book = Reference.of(kit.engine)
    draw = macros_of("nanoregent/paper.html").reference
    reference = Part(
        "reference",
        "Reference",
        lambda: draw(kit, book, _chances(book.rules)) + open_paper.reference(kit, book),
    )
    return [reference, *court_parts(kit, book)]


PAPER = Paper(
    "NanoRegent is by T.W.Wombat, under CC BY 4.0 (creativecommons.org/licenses/by/4.0). "
    "This adaptation is from Crownlands.",
    _parts,
    ["nanoregent/paper/court.css"],
)
