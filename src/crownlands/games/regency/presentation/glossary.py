"""Each value that Regency adds to the two rulesets, in plain words."""

from collections.abc import Iterator

from crownlands.core.glossary import Chapter, Glossary, Path, Term
from crownlands.core.maps.board import Board
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation.cautions import dead_rules
from crownlands.games.colonise.presentation.prospects import Gifts
from crownlands.games.nanoregent.presentation.timeline import timeline_chapter
from crownlands.games.regency.engine.ruleset import read_rules

_DECREES = Chapter(
    "Decrees",
    "stamp",
    {
        "stat": Term("Stat", "The Stat that pays for it.", names="nanoregent.setup.stats"),
        "price": Term("Price", "The points of that Stat that it burns, win or lose."),
        "unit": Term("Troop", "The kind that is levied.", names="colonise.units"),
        "amount": Term("Troops gained", "How many are levied, free."),
        "one_in": Term("Takes one in", "The share of the army that is lost.", words={0: "none"}),
        "turns": Term("Turns gained", "What is added to the siege’s turns held."),
        "cost": Term("Cost", "Paid for the Province, on a success.", names="colonise.start"),
    },
    kinds="decrees",
)
_CITIES = Chapter(
    "Cities",
    "landmark",
    {"cities.max": Term("Most Cities", "No more of a realm’s Castles than this pay the court.")},
)
_IDLE = (
    "table.min_seats",
    "table.max_seats",
    "setup.holding_points",
    "edicts.holdings",
    "edicts.takes",
    "price.territory",
    "price.resources",
    "price.cities",
    "price.city_resources",
    "price.city_separate",
    "end",
    "score",
)


def _dead(complete: Json, board: Board | None) -> Iterator[tuple[Path, str]]:
    """Decrees give troops, levels and land that Colonise's own rules might not (C21.3)."""
    rules = read_rules(complete)
    levy, improve, annex = rules.decrees.levy, rules.decrees.improve, rules.decrees.annex
    gifts = Gifts([levy.unit] if levy else [], upgrades=bool(improve), land=bool(annex))
    for path, why in dead_rules(rules.colonise, board, gifts):
        yield ("colonise", *path), why


GLOSSARY = Glossary(
    (_DECREES, _CITIES),
    idle=["colonise.game.teams", *(f"nanoregent.{path}" for path in _IDLE)],
    dead=_dead,
    instead=[timeline_chapter(holdings=())],
)
