"""The public HTTP routes. Pages and outside programs both use them."""

import hashlib
import re
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec
from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute

from crownlands.core.errors import InvalidRecord
from crownlands.core.seats import GM
from crownlands.core.shapes import Json, fit, quote
from crownlands.tables.access.grants import Access, digest
from crownlands.tables.options import TableOrder
from crownlands.tables.table import WriteResult
from crownlands.web.http import openapi
from crownlands.web.http.requests import (
    COOKIE,
    Bearer,
    Body,
    Visiting,
    credential,
    credentials_of,
    known_credentials,
    read_json,
    service_of,
    visit_to,
    visitor,
)
from crownlands.web.http.streams import Streams
from crownlands.web.server.limits import address_of

router = APIRouter(prefix="/api/tables")

_STATUS = {"done": 200, "illegal": 422, "stale": 412}
_SMALL = re.compile("[0-9]{1,4}")
"""The length of a move that may be read without leaving the event loop."""
SHORTEST_KEY = 20
"""A shorter key may be a counter, which two programs at one address could both send."""


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def answered(answer: WriteResult) -> Response:
    return json_response(answer["body"], _STATUS[answer["outcome"]])


class WriteRequest(NamedTuple):
    """A request to change a table."""

    body: Json
    question: str | None
    request: str | None


_Key = Annotated[
    str | None, Header(description="A repeat by the same token gets the first answer.")
]
_Question = Annotated[str | None, Header(description="The `question` that this move answers.")]


def _read_order(access: Access, data: bytes, key: str | None, if_match: str | None) -> WriteRequest:
    question = None if if_match in (None, "*") else str(if_match).removeprefix("W/").strip('"')
    return WriteRequest(
        read_json(data), question, digest(f"{access.holder} {key}") if key else None
    )


async def _order(
    visit: Visiting, data: Body, idempotency_key: _Key = None, if_match: _Question = None
) -> WriteRequest:
    read = partial(_read_order, visit.access, data, idempotency_key, if_match)
    return read() if _SMALL.fullmatch(str(len(data))) else await run_in_threadpool(read)


Ordered = Annotated[WriteRequest, Depends(_order)]


def mover(access: Access, move: Json) -> str:
    if not access.roles:
        raise HTTPException(403, "This token can watch, but not move.")
    seat = move.get("by", access.roles[0])
    if seat not in access.roles:
        raise HTTPException(403, f"This token cannot move for {quote(seat)}.")
    return str(seat)


def creating(request: Request, key: str | None, data: bytes) -> str | None:
    """Names a request for a new table, so that only its own sender's repeat can match it."""
    if not key or len(key) < SHORTEST_KEY:
        return None
    sender = request.cookies.get(COOKIE) or address_of(
        request.client.host if request.client else ""
    )
    return repr((sender, key, request.url.query, hashlib.sha256(data).hexdigest()))


CreationKey = Annotated[
    str | None,
    Header(
        description=f"A random string of {SHORTEST_KEY} characters or more. "
        "A repeat gets the same table and tokens."
    ),
]


@router.post("", status_code=201, **openapi.CREATE)
def create_table(request: Request, data: Body, idempotency_key: CreationKey = None) -> Response:
    """Start a game. Keep the tokens: they are shown only once."""
    order, asked = (
        fit(read_json(data), TableOrder, "table"),
        creating(request, idempotency_key, data),
    )
    return json_response(service_of(request).create(order, visitor(request), asked)._asdict(), 201)


@router.get("/{id}", **openapi.READ)
def read_table(visit: Visiting) -> Response:
    """The game as this token may see it."""
    table, role = visit.table, visit.access.viewer
    now = table.now
    bots = table.options.bots
    return json_response(
        {
            "id": table.id,
            "game": table.setup.game.name,
            "seats": [{"name": seat, "bot": bots.get(seat)} for seat in table.setup.seats],
            "seat": role,
            "dice": table.options.dice,
            "dice_hash": table.dice_hash,
            "version": now.history.version(role),
            "question": now.question(role),
            "view": now.match.view(role),
        }
    )


def make_move(visit: Visiting, order: Ordered) -> Response:
    """Make a move. It is saved before it is answered."""
    return answered(visit.table.submit(mover(visit.access, order.body), *order))


async def _venture(request: Request) -> WriteResult | None:
    """The usual move, which is legal, new and by a known visitor. Any other gives None."""
    service, headers = service_of(request), request.headers
    table, size = service.at_hand(request.path_params["id"]), headers.get("content-length", "")
    if table is None or not _SMALL.fullmatch(size) or "transfer-encoding" in headers:
        return None
    data = await request.body()
    now, credentials = table.now, known_credentials(request, table)
    if credentials is None or (access := now.access(credentials)) is None:
        return None
    try:
        order = _read_order(access, data, headers.get("idempotency-key"), headers.get("if-match"))
        seat = mover(access, order.body)
    except (InvalidRecord, HTTPException):
        return None
    if "by" not in order.body and not credential(request)[0]:
        return None  # The browser may since have gained a seat that comes first.
    return await table.venture(service.commits, now, seat, *order)


class _Venturing(APIRoute):
    """Spares the usual move the route's dependencies, with their threads and queries."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        carefully = super().get_route_handler()

        async def handle(request: Request) -> Response:
            answer = await _venture(request)
            return await carefully(request) if answer is None else answered(answer)

        return handle


router.add_api_route(
    "/{id}/moves", make_move, methods=["POST"], route_class_override=_Venturing, **openapi.MOVE
)


class _Events(StreamingResponse):
    """FastAPI's own would cost two more tasks and two queues for each stream."""

    media_type = "text/event-stream"


def _admitted(id: str, request: Request, _: Bearer) -> str:
    """Not the visit, which would keep its table in memory for as long as the stream is open."""
    return visit_to(id, request).table.id


@router.get("/{id}/events", response_class=_Events, **openapi.EVENTS)
async def stream_events(request: Request, table_id: Annotated[str, Depends(_admitted)]) -> Response:
    """The table's `version`, at once and then whenever it changes."""
    streams: Streams = request.state.streams
    page, credentials = "page" in request.query_params, partial(credentials_of, request)
    events = streams.events(service_of(request), table_id, credentials, page=page)
    return _Events(events, headers={"X-Accel-Buffering": "no"})


@router.get("/{id}/record", **openapi.RECORD)
def read_record(visit: Visiting) -> Response:
    """The record. While it holds live secrets, only the game master may have it.

    Cards that were never revealed are left out, except for their author and the game master.
    """
    table, now = visit.table, visit.table.now
    if now.match.engine.keeps_secrets() and GM not in visit.access.roles:
        raise HTTPException(403, "The record holds secrets that are still in play.")
    response = json_response(table.record(now, visit.access.viewer))
    name = f"{table.setup.game.name}-{table.id}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
