"""Regency in the browser, put together from the parts of Colonise's and NanoRegent's pages."""

from crownlands.games.colonise.pages.cover import cover
from crownlands.games.nanoregent.pages import exports
from crownlands.games.nanoregent.pages.headline import headline_from
from crownlands.games.regency.pages import chronicle, pace
from crownlands.games.regency.pages.reference import Reference
from crownlands.games.regency.pages.screen import Screen
from crownlands.web.game_pages import Pages

PAGES = Pages(
    blurb="Seal secret decrees at court, then march on the map. Annex the marches, bribe an army "
    "to stand still, or stir a rival’s Province to revolt.",
    credit="our own joining of the two designers’ games",
    players=range(2, 4),
    names=("Rowan", "Halcyon", "Linden"),
    quick_start={
        "game": "regency",
        "seats": [{"name": "Rowan"}, {"name": "Halcyon", "bot": "normal"}],
        "assist": "full",
    },
    cover=lambda: cover()._replace(centre=(0.36, 0.42)),
    screen=Screen,
    reference=Reference,
    moment=lambda view: (
        "Founding" if view["phase"] in ("setup", "found") else f"Month {view['month']}"
    ),
    hold=pace.hold,
    glance=pace.glance,
    game_master=True,
    headline=headline_from(chronicle.AbridgedChronicle),
    picture="crownlands.games.colonise.pages.picture:picture",
    hint=lambda scene: Screen(scene).field.counsel,
    advice=lambda scene: Screen(scene).field.counsel_with_orders,
    extras=exports.pages_for(chronicle.AbridgedChronicle),
)
