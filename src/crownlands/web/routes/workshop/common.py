"""What the Workshop's routes share: whose designs a request is for, and how it is answered."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import chain
from typing import Annotated, Any

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from fastapi.routing import APIRoute

from crownlands import defaults
from crownlands.core.game import Game
from crownlands.core.shapes import Json, fit
from crownlands.lab.rules.validation import seat_counts
from crownlands.lab.run.plan import SEATS
from crownlands.storage.designs import DesignKind, Designs, keeper_for
from crownlands.web.game_pages import game_named, games, pages_of
from crownlands.web.http.requests import greet, read_form, service_of, visitor
from crownlands.web.http.responses import json_response
from crownlands.web.views.rendering import macros_of, page
from crownlands.workshop.confirmation import ConfirmationNeeded, Confirmations
from crownlands.workshop.editor import Editor, TabState
from crownlands.workshop.rule_edits import RuleEdit
from crownlands.workshop.rule_library import RuleLibrary

NamedGame = Annotated[Game, Depends(game_named)]


class ConfirmingRoute(APIRoute):
    """A route that may answer with a question. The page repeats it with `?agreed=TOKEN`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_ask(request: Request) -> Response:
            try:
                return await handle(request)
            except ConfirmationNeeded as needed:
                return json_response(needed.asked)

        return handle_or_ask


class EditorFields(msgspec.Struct):
    """The body of a request to the editor of rules or of scenarios. A route reads what it needs."""

    edits: Annotated[list[RuleEdit], msgspec.Meta(max_length=50)] = []
    name: str = ""
    shown: str | None = None
    tray: str = ""
    """The id of the value whose choices the page has open."""
    province: str = ""
    """The one that is chosen on a scenario's map."""
    drawn: str = ""
    """The digest of the map that the page has drawn, which need not be sent again."""
    earlier: str = ""
    """What was `shown` at the point that an undo goes back to."""


def fields_for(editor: Editor, data: bytes) -> EditorFields:
    """The request's fields, once the editor knows what is on the tab's screen."""
    given = fit(read_form(data), EditorFields, "request")
    editor.show(given.shown)
    return given


def tab_of(request: Request) -> TabState:
    query = request.query_params
    return TabState(query.get("draft"), query.get("seen"), Confirmations(query.getlist("agreed")))


def keeper_of(request: Request) -> str:
    """The browser for which a request that saves something saves it."""
    browser = visitor(request)
    if browser is None:
        raise HTTPException(401, "The Workshop needs cookies. Allow them, and reload the page.")
    return browser


def designs_of(request: Request, game: Game, kind: DesignKind) -> Designs:
    """The browser's designs. One that has no cookie yet can look, and has none."""
    browser = (visitor(request) or "") if request.method == "GET" else keeper_of(request)
    store = service_of(request).store
    return Designs(store, keeper_for(store, browser), game.name, kind)


def library_of(request: Request, game: Game) -> RuleLibrary:
    """The rulesets that the browser may choose among."""
    return RuleLibrary(game, designs_of(request, game, "ruleset"), _usual_seats(game))


def _usual_seats(game: Game) -> int:
    return len(pages_of(game).quick_start["seats"])


def usual_among(game: Game, counts: Iterable[int]) -> int:
    """The number of players that is nearest to the game's usual one."""
    return min(counts, key=lambda count: abs(count - _usual_seats(game)))


def quick_table(game: Game, changes: Json) -> Json:
    """The game's usual table against the computer, with as many seats as the rules allow.

    It is a body for `POST /api/tables`. Raises InvalidRecord.
    """
    pages = pages_of(game)
    usual = pages.quick_start["seats"]
    count = usual_among(game, seat_counts(game, changes))
    taken = {seat["name"] for seat in usual}
    spare = (usual[-1] | {"name": n} for n in chain(pages.names, SEATS) if n not in taken)
    return defaults.with_rules(pages.quick_start | {"seats": [*usual, *spare][:count]}, changes)


def workshop_page(
    request: Request, template: str, game: Game, tab: str, /, **context: object
) -> Response:
    """A page that extends `workshop/shell.html`. `tab` is the last part of its address."""
    response = page(template, game=game, games=games(), tab=tab, **context)
    greet(request, response)
    return response


def regions(template: str, macros: Iterable[str], context: Json) -> list[str]:
    """The parts of a page that its script replaces, each drawn by one of a template's macros."""
    module = macros_of(template, **context)
    return [str(vars(module)[name]()) for name in macros]
