"""The page on which a browser sets up its alerts, and what is done on it. These are internal."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Query, Request, Response

from crownlands.alerts.addresses import read_address
from crownlands.core.shapes import fit
from crownlands.tables.alerts.address_book import AddressBook
from crownlands.tables.errors import Forbidden
from crownlands.web.http.requests import Body, greet, read_form, service_of, visit_to, visitor
from crownlands.web.http.responses import json_response
from crownlands.web.views.alerts import AlertsView
from crownlands.web.views.rendering import macros_of, page

router = APIRouter(prefix="/alerts", include_in_schema=False)

_Text = Annotated[str, msgspec.Meta(max_length=1000)]


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    """The body of any action, each of which reads the fields that it needs."""

    id: _Text = ""
    service: _Text = ""
    address: _Text = ""
    chat: _Text = ""
    code: _Text = ""
    channel: bool = False
    muted: bool = False


def _view(request: Request, table: str) -> AlertsView:
    return AlertsView(request, visit_to(table, request) if table else None)


def _arrival(request: Request, table: str) -> AlertsView:
    view = _view(request, table)
    if browser := visitor(request):
        AddressBook(service_of(request).store, browser).seen_at(view.site)
    return view


def _regions(view: AlertsView, **more: object) -> Response:
    parts = macros_of("macros/alerts.html")
    shown = [parts.own, parts.other_channels, *[parts.channel] * view.hosts]
    html = [str(region(view)) for region in shown]
    return json_response({"regions": html, "testing": bool(view.testing), **more})


@router.get("")
def alerts_page(request: Request, table: str = "") -> Response:
    response = page("pages/alerts.html", view=_arrival(request, table))
    greet(request, response)
    return response


@router.get("/regions")
def read_regions(request: Request, table: str = "") -> Response:
    return _regions(_view(request, table))


@router.get("/offer")
def read_offer(request: Request, table: Annotated[str, Query(min_length=1)]) -> Response:
    """What a table's panel says of alerts. A page asks once, so that no move pays for it."""
    view = _arrival(request, table)
    html = str(macros_of("macros/alerts.html").offer(view))
    return json_response({"html": html, "unset": view.is_unset, "warning": view.warning})


@router.post("/{action}")
def act(request: Request, action: str, data: Body, table: str = "") -> Response:
    if (browser := visitor(request)) is None:
        raise Forbidden("Alerts belong to a browser, and need its cookie. Open the page again.")
    store, sent = service_of(request).store, fit(read_form(data), _Fields, "request")
    book, view, id = AddressBook(store, browser), _view(request, table), sent.id
    match action:
        case "add":
            id = _add(request, book, view, sent)
        case "test":
            book.test(id)
        case "confirm":
            book.confirm(id, sent.code)
        case "remove":
            book.remove(id)
        case "mute" if view.table:
            store.addresses.mute(view.table.id, browser, muted=sent.muted)
        case _:
            raise HTTPException(404, "There is no such action.")
    affected = store.addresses.tables_of(id) if action in ("add", "confirm") else set()
    request.state.alerts.reconsider(affected | ({table} if action == "mute" else set()))
    return _regions(view, id=id)


def _add(request: Request, book: AddressBook, view: AlertsView, sent: _Fields) -> str:
    values = {"address": sent.address, "chat": sent.chat}
    address = read_address(sent.service, values, request.state.settings.alerts)
    if not sent.channel:
        return book.add(address, view.site).id
    if not view.hosts:
        raise Forbidden("Only the table’s host may give it a channel.")
    return book.add(address, request.state.sharing.base(request), view.table).id
