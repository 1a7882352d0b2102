"""The scenarios that a browser has saved in the Workshop, for the list of all scenarios."""

from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request

from crownlands.web.game_pages import games
from crownlands.web.routes.workshop.common import designs_of


class OwnScenario(NamedTuple):
    """A saved scenario, and the address that opens it in its editor."""

    name: str
    game: str
    """Its game's title."""
    address: str


def own_scenarios(request: Request) -> list[OwnScenario]:
    return [
        OwnScenario(
            name, game.title, f"/workshop/{game.name}/scenarios?{urlencode({'saved': name})}"
        )
        for game in games()
        for name in designs_of(request, game, "scenario").names()
    ]
