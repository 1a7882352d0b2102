"""Home: the games, a browser's saved tables and its next scenario. These routes are internal."""

import hmac
from functools import cache
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from markupsafe import Markup

from crownlands import defaults, files
from crownlands.core.game import Game
from crownlands.core.shapes import fit
from crownlands.tables import progress
from crownlands.tables.access.grants import TERMINAL, digest
from crownlands.web.game_pages import games, pages_of, prefix_of
from crownlands.web.http.requests import Body, browser, cookie_of, greet, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.views.alerts import warning_for
from crownlands.web.views.expansions import expansions
from crownlands.web.views.opponents import quick_starts
from crownlands.web.views.rendering import page, templates
from crownlands.web.views.saved_games import saved_games
from crownlands.web.views.scenario_list import overview

router = APIRouter(include_in_schema=False)

GAMES_A_PAGE = 12
DECLINED = "crownlands-no-lesson"
"""The cookie of a browser that has declined the first lesson."""


@router.get("/")
def home(request: Request, skip: Annotated[int, Query(ge=0, le=10**6)] = 0) -> Response:
    service, asker = service_of(request), browser(request)
    shelf = saved_games(service, asker, skip, GAMES_A_PAGE)
    journey = overview(service, cookie_of(request))
    response = page(
        "pages/home.html",
        games=[(game, defaults.with_rules(pages_of(game).quick_start)) for game in games()],
        quick_starts=quick_starts,
        expansions=expansions,
        cover_of=_cover_of,
        saved_games=shelf.games,
        alerts_warning=asker and warning_for(service.store, asker.visitor),
        overview=journey,
        first_visit=not (shelf.games or journey.begun or DECLINED in request.cookies),
        amid_scenarios=shelf.amid_scenarios,
        declined_cookie=DECLINED,
        newer=max(0, skip - GAMES_A_PAGE) if skip else None,
        older=skip + GAMES_A_PAGE if shelf.more else None,
    )
    greet(request, response)
    return response


@cache
def _cover_of(game: Game) -> Markup:
    """The picture on a game's card. It never changes, and is most of the work of drawing Home."""
    template = templates().get_template(f"{prefix_of(game)}/cover.html")
    return Markup(template.render(game=game, pages=pages_of(game), cover=pages_of(game).cover()))


@router.post("/owner")
def become_owner(request: Request, data: Body) -> Response:
    """The link that the `crownlands` command opens shows a browser every saved game."""
    key = fit(files.parse(data, "request"), str, "key")
    if not hmac.compare_digest(digest(key), request.state.settings.owner_key or ""):
        raise HTTPException(403, "That link is from an earlier start of Crownlands.")
    store, asker = service_of(request).store, browser(request)
    known = asker is not None and asker.owner
    kept = store.tables.latest(None, 0, 1) or progress.played(store, TERMINAL)
    response = json_response({"more": not known and bool(kept)})
    store.tokens.add_owner(greet(request, response))
    return response
