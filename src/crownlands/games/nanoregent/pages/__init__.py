"""NanoRegent in the browser. Every figure on a page is worked out by the engine."""

from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.pages import annals, exports, pace
from crownlands.games.nanoregent.pages.chronicle import Chronicle
from crownlands.games.nanoregent.pages.headline import headline_from
from crownlands.games.nanoregent.pages.screen import Screen
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.web.game_pages import Pages
from crownlands.web.views.heraldry import SEAT_NAMES

PAGES = Pages(
    blurb="Rule a country with two secret Edicts a month. Break the seals, turn your rivals’ "
    "flaws against them, and tell the story of what happened.",
    credit="by T.W.Wombat",
    players=range(2, 9),
    names=SEAT_NAMES,
    quick_start={
        "game": "nanoregent",
        "seats": [
            {"name": SEAT_NAMES[0]},
            *({"name": n, "bot": "normal"} for n in SEAT_NAMES[1:4]),
        ],
        "assist": "full",
    },
    cover=lambda: None,
    screen=Screen,
    reference=Reference.of,
    moment=lambda view: (
        "Founding" if view["phase"] == "setup" else f"Month {view['month'] - view['over'] or 1}"
    ),
    hold=pace.hold,
    glance=pace.glance,
    game_master=True,
    headline=headline_from(Chronicle),
    sequel=lambda view: {key: view[key] for key in ("month", "countries", "world") if key in view},
    extras=exports.pages_for(Chronicle) | {"campaign": exports.campaign},
    carried=annals.carried,
    namer=annals.holder,
    countries=lambda engine: court_of(engine).names(),
)
