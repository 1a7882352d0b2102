"""What only pages do to a table. These routes are internal."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json, fit
from crownlands.storage.store import TableRow
from crownlands.tables.access.grants import Credentials, digest
from crownlands.tables.lifecycle import deleting, next_table
from crownlands.tables.options import Assist, Options, TableOrder, arms_of
from crownlands.tables.table import TableState
from crownlands.web.game_pages import pages_of
from crownlands.web.http.requests import Body, Hosting, Visiting, credential, read_json, service_of
from crownlands.web.routes.api import Ordered, answered, json_response, mover
from crownlands.web.views.heraldry import ARMS

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)


class _Moves(msgspec.Struct):
    moves: Annotated[list[Json], msgspec.Meta(min_length=1, max_length=50)]


class _Arms(msgspec.Struct):
    arms: Annotated[int, msgspec.Meta(ge=0, le=len(ARMS) - 1)]


class _Assist(msgspec.Struct):
    assist: Assist


@router.post("/moves")
def make_moves(visit: Visiting, order: Ordered) -> Response:
    """The moves of one press: all are made or none, and one Undo takes them back."""
    seat, moves = mover(visit.access, order.body), fit(order.body, _Moves, "request").moves
    return answered(visit.table.submit_all(seat, moves, order.question, order.request))


@router.post("/undo")
def undo(visit: Visiting, order: Ordered) -> Response:
    seat = mover(visit.access, order.body)
    return answered(visit.table.undo(seat, order.question, order.request))


@router.post("/roll")
def roll(visit: Visiting, order: Ordered) -> Response:
    """Ends the pause in which automatic dice wait for objections."""
    if visit.table.options.dice != "auto" or not (visit.access.roles or visit.access.host):
        raise HTTPException(403, "These dice are not yours to roll.")
    return answered(visit.table.submit(DICE, {"do": "roll"}, order.question, order.request))


@router.post("/arms")
def choose_arms(visit: Visiting, order: Ordered) -> Response:
    seat, wanted = mover(visit.access, order.body), fit(order.body, _Arms, "request").arms

    def swap(now: TableState) -> Options:
        options = now.history.options
        arms = arms_of(visit.table.setup.seats, options)
        bearer = next((other for other in arms if arms[other] == wanted), seat)
        if seat not in arms or now.history.made_by(seat):
            raise IllegalMove("Arms are chosen before a seat’s first move.")
        if bearer != seat and bearer not in options.bots and bearer not in now.match.awaiting:
            raise IllegalMove(f"{bearer} already bears those arms.")
        return replace(options, arms={**arms, bearer: arms[seat], seat: wanted})

    return answered(visit.table.rearrange(seat, swap))


@router.post("/assist")
def choose_assist(visit: Hosting, order: Ordered) -> Response:
    assist = fit(order.body, _Assist, "request").assist
    return answered(
        visit.table.rearrange(SPECTATOR, lambda now: replace(now.history.options, assist=assist))
    )


@router.post("/rematch")
def rematch(request: Request, visit: Hosting) -> Response:
    id = next_table.rematch(service_of(request).store, visit.table, visit.access.holder)
    return json_response({"id": id}, 201)


@router.post("/next")
def next_episode(request: Request, visit: Hosting, data: Body) -> Response:
    table, order = visit.table, fit(read_json(data), TableOrder, "table")
    sequel = pages_of(table.setup.game).sequel
    if sequel is None or not table.now.match.over:
        raise HTTPException(409, "Only a finished episode has a next one.")
    position = sequel(table.now.match.view(SPECTATOR))
    for key, written in (order.position or {}).items():
        if isinstance(written, dict) and isinstance(position.get(key), dict):
            position[key] = written | position[key]
    order = replace(order, game=table.setup.game.name, position=position, timer=table.options.timer)
    id = next_table.next_episode(service_of(request).store, table, order, visit.access.holder)
    return json_response({"id": id}, 201)


@router.delete("")
def delete(request: Request, id: str, campaign: bool = False) -> Response:
    """It does not open the table, which may be damaged."""
    service, (is_token, secret) = service_of(request), credential(request)

    def credentials_at(row: TableRow) -> Credentials:
        if is_token or not secret:
            return service.token_credentials(row, secret)
        return service.browser_credentials(row, Options(), digest(secret))

    credentials = credentials_at(service.store.table(id))
    if not (credentials.grants or deleting.hosts(credentials)):
        raise HTTPException(
            401, "Only the table’s host may do that.", {"WWW-Authenticate": "Bearer"}
        )
    service.delete(id, lambda row: deleting.hosts(credentials_at(row)), campaign=campaign)
    return json_response({})
