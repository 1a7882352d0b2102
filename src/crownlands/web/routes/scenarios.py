"""Listing and starting the scenarios that ship. These routes are internal."""

from fastapi import APIRouter, HTTPException, Request, Response

from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import fit
from crownlands.tables.errors import Forbidden
from crownlands.tables.lifecycle import by_name
from crownlands.tables.options import TableOrder
from crownlands.web.game_pages import games, pages_of
from crownlands.web.http.requests import (
    COOKIE,
    Body,
    address_to_charge,
    cookie_of,
    greet,
    read_json,
    service_of,
    visitor,
)
from crownlands.web.http.responses import json_response
from crownlands.web.http.writes import CreationKey, creation_key
from crownlands.web.routes.workshop.common import designs_of
from crownlands.web.views.rendering import page
from crownlands.web.views.scenario_list import overview
from crownlands.web.views.scenario_pictures import picture

router = APIRouter(prefix="/scenarios", include_in_schema=False)


@router.get("")
def list_all(request: Request) -> Response:
    own = [
        (game, name) for game in games() for name in designs_of(request, game, "scenario").names()
    ]
    response = page(
        "pages/scenarios.html", overview=overview(service_of(request), cookie_of(request)), own=own
    )
    greet(request, response)
    return response


@router.get("/{name}/picture.svg")
def small_map(name: str) -> Response:
    if (drawn := picture(name)) is None:
        raise HTTPException(404, "That scenario has no map.")
    return Response(drawn, media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@router.post("/{name}")
def start(
    request: Request,
    name: str,
    data: Body,
    again: bool = False,
    idempotency_key: CreationKey = None,
) -> Response:
    """Make a table, for the group that the body seats if it has one.

    Played alone, a game of it that is under way is offered instead, unless it is wanted `again`.
    """
    by_name.check(name)
    service, browser, address = service_of(request), visitor(request), address_to_charge(request)
    if browser is None:
        raise Forbidden("Your games are kept by a cookie. Allow cookies, and reload the page.")
    if asked := read_json(data or b"{}"):
        group, key = fit(asked, TableOrder, "table"), creation_key(request, idempotency_key, data)
        made = service.start_scenario(name, browser, key and name + key, address, group)
        return json_response({"id": made.id}, 201)
    # Presses that arrive together, from any tabs, see the same tables and so share a key.
    key = repr((request.cookies[COOKIE], name, service.store.tables.started_from(browser, name)))
    if found := service.under_way(cookie_of(request) or "", name).get(name):
        table = service.open(found, address)
        if not table.options.online and not table.state.people_have_moved:
            return json_response({"id": found})
        if not again:
            moment = pages_of(table.setup.game).moment(table.state.match.view(SPECTATOR))
            return json_response({"id": found, "under_way": moment})
    return json_response({"id": service.start_scenario(name, browser, key, address).id}, 201)
