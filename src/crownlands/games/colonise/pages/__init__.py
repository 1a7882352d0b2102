"""Colonise in the browser. Every figure on a page is worked out by the engine."""

from crownlands.games.colonise.pages.cover import cover
from crownlands.games.colonise.pages.headline import headline
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.pages.screen import Screen, hold
from crownlands.web.game_pages import Pages

PAGES = Pages(
    blurb="Settle an island, raise castles and besiege your neighbours. Nothing is hidden, "
    "and you see how every battle ends before you fight it.",
    credit="by Chris Richardson",
    players=range(2, 4),
    names=("Rowan", "Halcyon", "Linden"),
    quick_start={
        "game": "colonise",
        "seats": [{"name": "Rowan"}, {"name": "Halcyon", "bot": "normal"}],
    },
    cover=cover,
    screen=Screen,
    reference=IllustratedReference.of,
    moment=lambda view: f"Round {view['round']}" if view["round"] else "Founding",
    hold=hold,
    headline=headline,
    picture="crownlands.games.colonise.pages.picture:picture",
    hint=lambda scene: Screen(scene).counsel,
    advice=lambda scene: Screen(scene).counsel_with_orders,
)
