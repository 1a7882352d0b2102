"""The public HTTP routes. Pages and outside programs both use them."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, NamedTuple

import msgspec
from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from crownlands.core.seats import GM
from crownlands.core.shapes import Json, fit, quote
from crownlands.tables.access import Access, digest
from crownlands.tables.options import TableOrder
from crownlands.tables.table import Answer
from crownlands.web import openapi
from crownlands.web.requests import Body, Visiting, hall_of, papers_of, read_json, visitor
from crownlands.web.streams import Streams

router = APIRouter(prefix="/api/tables")

_STATUS = {"done": 200, "illegal": 422, "stale": 412}


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def answered(answer: Answer) -> Response:
    return json_response(answer["body"], _STATUS[answer["outcome"]])


class Order(NamedTuple):
    """A request to change a table."""

    body: Json
    question: str | None
    request: str | None


async def _order(
    visit: Visiting,
    data: Body,
    idempotency_key: Annotated[
        str | None, Header(description="A repeat by the same token gets the first answer.")
    ] = None,
    if_match: Annotated[
        str | None, Header(description="The `question` that this move answers.")
    ] = None,
) -> Order:
    question = None if if_match in (None, "*") else str(if_match).removeprefix("W/").strip('"')
    request = idempotency_key and digest(f"{visit.access.holder} {idempotency_key}")
    return Order(read_json(data), question, request or None)


Ordered = Annotated[Order, Depends(_order)]


def mover(access: Access, move: Json) -> str:
    if not access.roles:
        raise HTTPException(403, "This token can watch, but not move.")
    seat = move.get("by", access.roles[0])
    if seat not in access.roles:
        raise HTTPException(403, f"This token cannot move for {quote(seat)}.")
    return str(seat)


@router.post("", status_code=201, **openapi.CREATE)
def create_table(request: Request, data: Body) -> Response:
    """Start a game. Keep the tokens: they are shown only once."""
    opened = hall_of(request).create(fit(read_json(data), TableOrder, "table"), visitor(request))
    return json_response(opened._asdict(), 201)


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


@router.post("/{id}/moves", **openapi.MOVE)
def make_move(visit: Visiting, order: Ordered) -> Response:
    """Make a move. It is saved before it is answered."""
    return answered(visit.table.submit(mover(visit.access, order.body), *order))


@router.get("/{id}/events", response_class=EventSourceResponse, **openapi.EVENTS)
async def stream_events(request: Request, visit: Visiting) -> AsyncIterator[ServerSentEvent]:
    """The table's `version`, at once and then whenever it changes."""
    streams: Streams = request.state.streams
    page, papers = "page" in request.query_params, partial(papers_of, request)
    async for event in streams.events(hall_of(request), visit.table.id, papers, page=page):
        yield event


@router.get("/{id}/record", **openapi.RECORD)
def read_record(visit: Visiting) -> Response:
    """The record. While it holds live secrets, only the game master may have it."""
    table, now = visit.table, visit.table.now
    if now.match.engine.keeps_secrets() and GM not in visit.access.roles:
        raise HTTPException(403, "The record holds secrets that are still in play.")
    response = json_response(table.record(now))
    name = f"{table.setup.game.name}-{table.id}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
