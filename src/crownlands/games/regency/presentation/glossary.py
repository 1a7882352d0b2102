"""Each value that Regency adds to the two rulesets, in plain words."""

from crownlands.core.glossary import Chapter, Glossary, Term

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

GLOSSARY = Glossary(
    (_DECREES, _CITIES), idle=["colonise.game.teams", *(f"nanoregent.{path}" for path in _IDLE)]
)
