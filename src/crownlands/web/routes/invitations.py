"""Links to a table: making them, and following them. These routes are internal.

A link's token is its fragment, which no browser sends to a server, a log or another site.
"""

from typing import Literal, NamedTuple

import msgspec
import segno
from fastapi import APIRouter, HTTPException, Request, Response
from markupsafe import Markup

from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import fit
from crownlands.storage.rows import Grant
from crownlands.tables.access import links, officials, seating
from crownlands.tables.access.grants import REPLAY, derived_token, digest, new_token
from crownlands.web.http.requests import (
    COOKIE,
    Body,
    Visit,
    Visiting,
    address_to_charge,
    credential,
    credentials_of,
    greet,
    read_json,
    service_of,
)
from crownlands.web.http.responses import json_response, write_response
from crownlands.web.http.writes import Writing
from crownlands.web.server.listening import CannotListen
from crownlands.web.server.network_access import NetworkAccess
from crownlands.web.views.rendering import macros_of, page

router = APIRouter(include_in_schema=False)


class Link(NamedTuple):
    """A link to a table, which a page can show as a QR code."""

    url: str

    @property
    def qr(self) -> Markup:
        return Markup(segno.make(self.url, micro=False).svg_inline(omitsize=True, border=3))


class _Wanted(msgspec.Struct):
    kind: Literal["invitation", "spectator", "replay", "host", "device", "reissue"]
    place: str = SPECTATOR


class _Token(msgspec.Struct):
    token: str


class _Switch(msgspec.Struct):
    on: bool
    address: str | None = None


def sharing_of(request: Request) -> NetworkAccess:
    sharing: NetworkAccess = request.state.sharing
    return sharing


def link_for(request: Request, visit: Visit, wanted: Grant, query: str = "") -> Link:
    table = visit.table
    token = links.link_token(
        service_of(request).store, table.id, table.state, _secret(request), wanted
    )
    return _link(request, visit, token, query)


def _link(request: Request, visit: Visit, token: str, query: str = "") -> Link:
    return Link(f"{sharing_of(request).base(request)}/join/{visit.table.id}{query}#{token}")


def _secret(request: Request) -> str:
    return credential(request)[1]


@router.post("/tables/{id}/links")
def make_link(request: Request, visit: Visiting, sent: Writing) -> Response:
    wanted, table, access = fit(sent.body, _Wanted, "request"), visit.table, visit.access
    allowed = {"device": wanted.place in access.places, "replay": table.state.match.over}
    if not allowed.get(wanted.kind, access.host):
        raise HTTPException(403, "That link is not yours to give.")
    if wanted.kind == "reissue":
        token = derived_token(_secret(request), f"reissue {table.id} {sent.key or new_token()}")
        answer = table.write(visit.actor(), seating.reissue, wanted.place, token, request=sent.key)
        if answer["outcome"] != "done":
            return write_response(answer)
        link = _link(request, visit, token)
    else:
        role = {"device": wanted.place, "replay": REPLAY}.get(wanted.kind, SPECTATOR)
        grant = Grant("", role, host=wanted.kind == "host", invited=wanted.kind == "invitation")
        link = link_for(request, visit, grant, "?replay=1" if wanted.kind == "replay" else "")
    name = table.options.title_of(wanted.place)
    card = macros_of("macros/links.html").card(wanted.kind, name, link, reach(request))
    return json_response({"url": link.url, "html": str(card)})


class Reach(NamedTuple):
    """Who can follow a link, and whether this visitor can change that."""

    private: bool
    shared: bool
    switchable: bool
    others: dict[str, str]
    """The other addresses that a link could have, and their adapters' names."""


def reach(request: Request) -> Reach:
    sharing = sharing_of(request)
    local = sharing.is_local(request)
    switchable = local and request.state.settings.workers == 1
    others = sharing.other_addresses() if switchable else {}
    return Reach(sharing.private and local, bool(sharing.address), switchable, others)


@router.post("/sharing")
async def share(request: Request, data: Body) -> Response:
    sharing = sharing_of(request)
    if not reach(request).switchable:
        raise HTTPException(403, "Only someone at the computer that runs Crownlands may do that.")
    switch = fit(read_json(data), _Switch, "request")
    if not switch.on:
        await sharing.close()
    else:
        try:
            await sharing.open(request.scope["server"][1], switch.address)
        except CannotListen as error:
            raise HTTPException(409, str(error)) from None
    return json_response({"address": sharing.address})


@router.get("/join/{id}")
def join_page(request: Request, id: str) -> Response:
    """The page that redeems a link. It shows nothing itself, so a preview in a chat spends none."""
    response = page("pages/join.html", id=id)
    greet(request, response)
    return response


@router.post("/join/{id}")
def join(request: Request, id: str, data: Body) -> Response:
    service, token = service_of(request), fit(read_json(data), _Token, "request").token
    table, cookie = service.open(id, address_to_charge(request)), request.cookies.get(COOKIE)
    if not cookie:
        raise HTTPException(
            400, "Crownlands needs a cookie to keep your seat. Allow it, and reload."
        )
    browser = service.store.devices.browser(digest(cookie))
    if grant := links.redeem(service.store, id, table.state, token, browser.visitor):
        officials.review(table, taken=grant.role)
    else:
        # A link that works once is still in its guest's history and chat.
        access = table.state.access(credentials_of(request, table))
        if access is None or not access.places:
            raise HTTPException(401, "This link no longer works. Ask the host for a new one.")
    return json_response({"id": id})
