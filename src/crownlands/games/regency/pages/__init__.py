"""Regency in the browser, put together from the parts of Colonise's and NanoRegent's pages."""

from crownlands.games.colonise.pages.cover import cover
from crownlands.games.regency.pages import annals
from crownlands.games.regency.pages.screen import Screen, hold
from crownlands.games.regency.presentation.reference import Reference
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
    cover=cover,
    screen=Screen,
    reference=Reference.of,
    moment=lambda view: (
        "Founding" if view["phase"] in ("setup", "found") else f"Month {view['month']}"
    ),
    hold=hold,
    game_master=True,
    hint=lambda scene: Screen(scene).field.counsel,
    extras={"chronicle": annals.printable, "chronicle.md": annals.markdown},
)
