"""The game master's holds and prepared moves. These routes are internal."""

import msgspec
from fastapi import APIRouter, Response

from crownlands.core.seats import GM
from crownlands.core.shapes import Json, fit
from crownlands.tables.flow import game_master
from crownlands.web.http.requests import Visiting
from crownlands.web.http.responses import write_response
from crownlands.web.http.writes import Writing

router = APIRouter(prefix="/tables/{id}/gm", include_in_schema=False)

_AS_GM = {"by": GM}


class _Hold(msgspec.Struct):
    point: str


class _Kept(msgspec.Struct):
    id: str
    move: Json | None = None


class _New(msgspec.Struct):
    move: Json
    id: str | None = None


@router.post("/hold")
def hold(visit: Visiting, sent: Writing) -> Response:
    by, point = visit.actor(_AS_GM), fit(sent.body, _Hold, "request").point
    return write_response(visit.table.write(by, game_master.hold, point, request=sent.key))


@router.post("/release")
def release(visit: Visiting, sent: Writing) -> Response:
    by, point = visit.actor(_AS_GM), fit(sent.body, _Hold, "request").point
    return write_response(visit.table.write(by, game_master.release, point, request=sent.key))


@router.post("/prepare")
def prepare(visit: Visiting, sent: Writing) -> Response:
    by, new = visit.actor(_AS_GM), fit(sent.body, _New, "request")
    writing = visit.table.write(by, game_master.prepare, new.move, new.id, request=sent.key)
    return write_response(writing)


@router.post("/drop")
def drop(visit: Visiting, sent: Writing) -> Response:
    by, id = visit.actor(_AS_GM), fit(sent.body, _Kept, "request").id
    return write_response(visit.table.write(by, game_master.drop, id, request=sent.key))


@router.post("/play")
def play(visit: Visiting, sent: Writing) -> Response:
    by, kept = visit.actor(_AS_GM), fit(sent.body, _Kept, "request")
    writing = visit.table.write(by, game_master.play_prepared, kept.id, kept.move, request=sent.key)
    return write_response(writing)
