"""The page that links a person's devices, and its buttons. These routes are internal.

The link's token is its fragment, and opening it only asks, so a preview in a chat does nothing.
"""

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response

from crownlands.core.shapes import fit
from crownlands.storage.queries.devices import Browser
from crownlands.tables.access import devices
from crownlands.tables.log.notes import ago
from crownlands.web.http.requests import COOKIE, Body, browser, greet, read_json, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.routes.invitations import Link, reach, sharing_of
from crownlands.web.views.rendering import macros_of, page

router = APIRouter(prefix="/devices", include_in_schema=False)

# Each names others too in its User-Agent, so the first that is found counts.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "Chrome": "Chrome"}
_BROWSERS |= {"CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


class _Token(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(max_length=200)]


class _Going(msgspec.Struct):
    devices: Annotated[list[str], msgspec.Meta(max_length=100)] = []


@router.get("")
def devices_page(request: Request) -> Response:
    response = page("pages/devices.html", **_context(request, browser(request)))
    greet(request, response)
    return response


@router.post("/link")
def make_link(request: Request) -> Response:
    store = service_of(request).store
    devices.make_link(store, _asker(request), request.cookies[COOKIE], _name(request))
    return json_response({})


@router.post("/unlink")
def unlink(request: Request, data: Body) -> Response:
    """Withdraw the links, and cut off any devices that are named."""
    store, asker = service_of(request).store, _asker(request)
    going = fit(read_json(data), _Going, "request").devices
    ids = store.tables.ids_for(asker.visitor) if going else []
    devices.unlink(store, asker, going)
    for id in ids:
        request.state.streams.announce(id, "game")
    return json_response({})


@router.post("/ask")
def ask(request: Request, data: Body) -> Response:
    """The question that is put before a link is followed."""
    service, asker = service_of(request), _asker(request)
    giver = devices.giver_of(service.store, asker, fit(read_json(data), _Token, "request").token)
    if giver.visitor == asker.visitor:
        return json_response({"html": ""})
    theirs, ours = (len(service.store.tables.ids_for(each.visitor)) for each in (giver, asker))
    rivals = [
        (table.setup.game.title, [table.options.title_of(place) for place in places])
        for table, places in devices.rivalries(service, asker.cookie, giver)
    ]
    question = macros_of("macros/devices.html").question(giver.name, theirs, ours, rivals)
    return json_response({"html": str(question)})


@router.post("/follow")
def follow(request: Request, data: Body) -> Response:
    token = fit(read_json(data), _Token, "request").token
    devices.follow(service_of(request), _asker(request), token, _name(request))
    request.state.alerts.reconsider_for(_asker(request).visitor)
    return json_response({})


def _asker(request: Request) -> Browser:
    if (asker := browser(request)) is None:
        raise HTTPException(400, "Your games are kept by a cookie. Allow cookies, and reload.")
    return asker


def _name(request: Request) -> str:
    """What to call a device, such as "Firefox on Android"."""
    agent = request.headers.get("user-agent", "")
    name = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    return next((f"{name} on {system}" for system in _SYSTEMS if system in agent), name)


def _context(request: Request, asker: Browser | None) -> dict[str, object]:
    found = service_of(request).store.devices.of(asker.visitor) if asker else []
    own = next((each for each in found if asker and each.cookie == asker.cookie), None)
    token = own and devices.token_of(own, request.cookies[COOKIE])
    removable = devices.removable(found, own.cookie) if own else []
    return {
        "link": token and Link(f"{sharing_of(request).base(request)}/devices#{token}"),
        "open": any(each.link for each in found),
        "network": reach(request),
        "owner": bool(asker and asker.owner),
        "devices": [
            (each.name, ago(each.at), each is own, each in removable and devices.handle_of(each))
            for each in found
        ],
    }
