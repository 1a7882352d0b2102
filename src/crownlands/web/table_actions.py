"""What only pages do to a table. These routes are internal."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import fit
from crownlands.tables.access import digest
from crownlands.tables.errors import Clash
from crownlands.tables.hall import Hall, Opened
from crownlands.tables.options import Assist, Options, TableOrder, arms_of
from crownlands.tables.store import Change
from crownlands.tables.table import Standing
from crownlands.web.api import Ordered, answered, json_response, mover
from crownlands.web.game_pages import pages_of
from crownlands.web.heraldry import ARMS
from crownlands.web.requests import Body, Hosting, Visit, Visiting, hall_of, read_json

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)

_following = threading.Lock()


class _Arms(msgspec.Struct):
    arms: Annotated[int, msgspec.Meta(ge=0, le=len(ARMS) - 1)]


class _Assist(msgspec.Struct):
    assist: Assist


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

    def swap(now: Standing) -> Options:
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
    return _follow(request, visit, lambda hall: hall.rematch(visit.table, visit.access.holder))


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
    return _follow(request, visit, lambda hall: hall.create(order, visit.access.holder, table))


def _follow(request: Request, visit: Visit, open_next: Callable[[Hall], Opened]) -> Response:
    """A repeated request gets the same table, so that the host and the guests go to one."""
    hall, table, key = hall_of(request), visit.table, request.headers.get("idempotency-key")
    if not key:
        return json_response({"id": open_next(hall).id}, 201)
    asked = digest(f"{visit.access.holder} next {key}")
    with _following:
        if (first := hall.store.answer(table.id, asked)) is None:
            first = {"id": open_next(hall).id}
            # If another worker got there first, both tables stay, and neither is harmed.
            with suppress(Clash):
                hall.store.append(table.id, Change((), (), None, asked, first))
    return json_response(first, 201)


@router.delete("")
def delete(request: Request, visit: Hosting) -> Response:
    hall_of(request).delete(visit.table.id)
    return json_response({})
