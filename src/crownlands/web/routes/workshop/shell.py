"""What the Workshop's pages share. Each extends `workshop/shell.html`."""

from typing import Literal

from fastapi import HTTPException, Request, Response

from crownlands.core.game import Game
from crownlands.storage.designs import Designs, keeper_for
from crownlands.web.game_pages import games
from crownlands.web.http.requests import greet, service_of, visitor
from crownlands.web.views.rendering import page


def workshop_page(
    request: Request, template: str, game: Game, tab: str, /, **context: object
) -> Response:
    """`tab` is `rules`, `map` or `playtests`."""
    response = page(template, game=game, games=games(), tab=tab, **context)
    greet(request, response)
    return response


def keeper_of(request: Request) -> str:
    """The browser for which a request that saves something saves it."""
    browser = visitor(request)
    if browser is None:
        raise HTTPException(401, "The Workshop needs cookies. Allow them, and reload the page.")
    return browser


def designs_of(request: Request, game: Game, kind: Literal["ruleset", "map"]) -> Designs:
    """A browser that has no cookie yet can look, and has none."""
    browser = (visitor(request) or "") if request.method == "GET" else keeper_of(request)
    store = service_of(request).store
    return Designs(store, keeper_for(store, browser), game.name, kind)
