"""The public HTTP routes. Pages and outside programs both use them."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from crownlands.core.seats import GM
from crownlands.core.shapes import Json, fit
from crownlands.tables.flow import asking, moves
from crownlands.tables.lifecycle import exporting
from crownlands.tables.options import TableOrder
from crownlands.web.http import openapi
from crownlands.web.http.requests import (
    Bearer,
    Body,
    Visit,
    Visiting,
    address_to_charge,
    credential,
    credentials_of,
    read_body,
    read_form,
    read_json,
    remembered_visit,
    service_of,
    visit_to,
    visitor,
)
from crownlands.web.http.responses import download, json_response, write_response
from crownlands.web.http.streams import EventStream, Streams
from crownlands.web.http.writes import SMALL_BODY, CreationKey, creation_key, read_write_request

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201, **openapi.CREATE)
def create_table(request: Request, data: Body, idempotency_key: CreationKey = None) -> Response:
    """Start a game. Keep the tokens: they are shown only once."""
    order = fit(read_json(data), TableOrder, "table")
    key, address = creation_key(request, idempotency_key, data), address_to_charge(request)
    created = service_of(request).create(order, visitor(request), key, address)
    return json_response(created._asdict(), 201)


@router.get("/{id}", **openapi.READ)
def read_table(visit: Visiting) -> Response:
    """The game as this token may see it."""
    table, role = visit.table, visit.access.viewer
    state = table.state
    bots, view = table.options.bots, state.match.view(role)
    if state.held:
        view = view | {"awaiting": [GM]}
    elif ready := state.ready:
        view = view | {"awaiting": [each for each in state.match.awaiting if each not in ready]}
    return json_response(
        {
            "id": table.id,
            "game": table.setup.game.name,
            "seats": [{"name": seat, "bot": bots.get(seat)} for seat in table.setup.seats],
            "seat": role,
            "dice": table.options.dice,
            "dice_hash": table.dice_hash,
            "version": state.history.version(role),
            "question": state.question(role),
            "deadline": state.history.due.get(role),
            "view": view,
        }
    )


@router.get("/{id}/setup", **openapi.SETUP)
def read_setup(visit: Visiting) -> Response:
    """The game, seats, complete ruleset and map, each as a record holds it."""
    # A table's `position` is left out, as it may hold secrets.
    setup = visit.table.laid_out_setup()
    board = None if setup.board is None else setup.board.dump()
    return json_response(
        {"game": setup.game.name, "seats": setup.seats, "rules": setup.rules, "map": board}
    )


@router.post("/{id}/ask", **openapi.ASK)
def ask_for_options(visit: Visiting, data: Body) -> Response:
    """The next open field of a part-built move and its options, or the finished move."""
    draft, state = read_form(data or b"{}", "draft"), visit.table.state
    # The table may have changed hands while the body was on its way.
    role = state.admit(visit.credentials).mover(draft)
    return json_response(asking.next_field(state, role, draft))


async def make_move(request: Request) -> Response:
    """Make a move. It is saved before it is answered."""
    id, header = request.path_params["id"], request.headers.get
    remembered = remembered_visit(id, request)
    visit = remembered or await run_in_threadpool(visit_to, id, request)
    data = await read_body(request)
    sent = await read_write_request(visit, data, header("idempotency-key"), header("if-match"))
    if remembered and not _surely_moves(request, remembered, sent.body):
        visit = await run_in_threadpool(visit_to, id, request)
    table, by = visit.table, visit.actor(sent.body)
    # Orders may take a while to work out, which the event loop cannot spare.
    if len(data) >= SMALL_BODY or table.state.history.orders_of(by.role):
        return await run_in_threadpool(sent.write, table, by, moves.play, sent.body)
    writing = table.write_async(by, moves.play, sent.body, question=sent.question, request=sent.key)
    return write_response(await writing)


def _surely_moves(request: Request, remembered: Visit, move: Json) -> bool:
    """Whether memory shows who makes the move. A browser may have gained a seat; a token cannot."""
    own = remembered.credentials.grants[0].role if credential(request)[0] else None
    return move.get("by", own) in remembered.access.roles


class _PlainRoute(APIRoute):
    """Gives its endpoint the bare request. Its dependencies only describe it for OpenAPI.

    Running them would cost each move a thread and two queries.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


router.add_api_route(
    "/{id}/moves",
    make_move,
    methods=["POST"],
    dependencies=[Depends(read_write_request)],
    route_class_override=_PlainRoute,
    **openapi.MOVE,
)


def _admitted(id: str, request: Request, _: Bearer) -> str:
    """The table's id. The whole visit would keep it in memory for as long as the stream is open."""
    return visit_to(id, request).table.id


@router.get("/{id}/events", response_class=EventStream, **openapi.EVENTS)
async def stream_events(request: Request, table_id: Annotated[str, Depends(_admitted)]) -> Response:
    """The table's `version`, at once and then whenever it changes."""
    streams: Streams = request.state.streams
    page, credentials = "page" in request.query_params, partial(credentials_of, request)
    address = address_to_charge(request)
    return EventStream(streams.events(service_of(request), table_id, credentials, page, address))


@router.get("/{id}/record", **openapi.RECORD)
def read_record(visit: Visiting) -> Response:
    """The record. While it holds live secrets, only the game master may have it.

    Cards that were never revealed are left out, except for their author and the game master.
    During play, so are other seats' own briefings, except for the host and the game master.
    """
    table, state = visit.table, visit.table.state
    if state.match.engine.keeps_secrets() and GM not in visit.access.roles:
        raise HTTPException(403, "The record holds secrets that are still in play.")
    written = exporting.record(table, state, visit.access.viewer)
    record = msgspec.json.encode(exporting.briefed(written, state, visit.access))
    return download(record, "application/json", f"{table.setup.game.name}-{table.id}.json")
