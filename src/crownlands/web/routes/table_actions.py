"""What only pages do to a table. These routes are internal.

The usual route for one move is `api.make_move`.
"""

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace

from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json, fit
from crownlands.tables.access.grants import Access
from crownlands.tables.change import Actor
from crownlands.tables.flow import annotating, host_actions, moves, orders, surrender
from crownlands.tables.lifecycle import deleting, next_table
from crownlands.tables.options import Assist, TableOrder
from crownlands.tables.table import Table
from crownlands.web.game_pages import pages_of
from crownlands.web.http.requests import (
    Body,
    Hosting,
    Visiting,
    credentials_of,
    read_json,
    service_of,
)
from crownlands.web.http.responses import json_response, write_response
from crownlands.web.http.writes import Writing
from crownlands.web.views.heraldry import ARMS
from crownlands.web.views.table.scene import PageQuery, Scene

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)


class _Moves(msgspec.Struct):
    moves: Annotated[list[Json], msgspec.Meta(min_length=1, max_length=50)]


class _Surrender(msgspec.Struct):
    accepts: bool


class _Arms(msgspec.Struct):
    arms: Annotated[int, msgspec.Meta(ge=0, le=len(ARMS) - 1)]


class _Assist(msgspec.Struct):
    assist: Assist


class _Annotations(msgspec.Struct):
    annotations: Annotated[dict[str, str], msgspec.Meta(max_length=200)]


@router.post("/moves")
def make_moves(visit: Visiting, sent: Writing) -> Response:
    """The moves of one press: all are made or none, and one Undo takes them back."""
    by, made = visit.actor(sent.body), fit(sent.body, _Moves, "request").moves
    return sent.write(visit.table, by, moves.press, *made)


@router.post("/orders")
def give_orders(visit: Visiting, sent: Writing) -> Response:
    """An edit to a seat's orders by itself, as `orders.give` reads it."""
    return sent.write(visit.table, visit.actor(sent.body), moves.press, sent.body | orders.GIVING)


@router.post("/surrender")
def answer_surrender(visit: Visiting, sent: Writing) -> Response:
    by, accepts = visit.actor(sent.body), fit(sent.body, _Surrender, "request").accepts
    return sent.write(visit.table, by, surrender.answer, accepts)


@router.post("/undo")
def undo(visit: Visiting, sent: Writing) -> Response:
    return sent.write(visit.table, visit.actor(sent.body), moves.undo)


@router.post("/roll")
def roll(visit: Visiting, sent: Writing) -> Response:
    """Ends the pause in which automatic dice wait for objections."""
    if visit.table.options.dice != "auto" or not (visit.access.roles or visit.access.host):
        raise HTTPException(403, "These dice are not yours to roll.")
    return sent.write(visit.table, Actor(DICE), moves.play, {"do": "roll"})


@router.post("/arms")
def choose_arms(visit: Visiting, sent: Writing) -> Response:
    by, arms = visit.actor(sent.body), fit(sent.body, _Arms, "request").arms
    return write_response(visit.table.write(by, moves.choose_arms, arms))


@router.post("/assist")
def choose_assist(visit: Hosting, sent: Writing) -> Response:
    assist = fit(sent.body, _Assist, "request").assist
    return write_response(visit.table.write(visit.actor(), host_actions.set_assist, assist))


@router.post("/annotations")
def annotate(request: Request, visit: Visiting, sent: Writing) -> Response:
    texts = fit(sent.body, _Annotations, "request").annotations
    scene, namer = _as_spectator(request, visit.table), pages_of(visit.table.setup.game).namer
    seats = {key: namer(scene, key) for key in texts}
    writing = visit.table.write(visit.actor(), annotating.annotate, texts, seats, request=sent.key)
    return write_response(writing)


@router.post("/rematch")
def rematch(request: Request, visit: Hosting) -> Response:
    id = next_table.rematch(service_of(request).store, visit.table, visit.access.holder)
    return json_response({"id": id}, 201)


@router.post("/next")
def next_episode(request: Request, visit: Hosting, data: Body) -> Response:
    table, order = visit.table, fit(read_json(data), TableOrder, "table")
    service, pages = service_of(request), pages_of(table.setup.game)
    if pages.sequel is None or not table.state.match.over:
        raise HTTPException(409, "Only a finished episode has a next one.")
    position = pages.sequel(table.state.match.view(SPECTATOR))
    for key, written in (order.position or {}).items():
        if isinstance(written, dict) and isinstance(kept := position.get(key, {}), dict):
            position[key] = written | kept
    order = replace(order, game=table.setup.game.name, position=position)
    carried = pages.carried(_as_spectator(request, table))
    id = next_table.next_episode(service.store, table, order, visit.access.holder, carried)
    return json_response({"id": id}, 201)


@router.delete("")
def delete(request: Request, id: str, campaign: bool = False) -> Response:
    """Delete a table without opening it, as it may be damaged."""
    service = service_of(request)
    credentials = credentials_of(request, service.store.tables.get(id))
    if not (credentials.grants or deleting.hosts(credentials)):
        raise HTTPException(
            401, "Only the table’s host may do that.", {"WWW-Authenticate": "Bearer"}
        )
    service.delete(id, lambda row: deleting.hosts(credentials_of(request, row)), campaign=campaign)
    return json_response({})


def _as_spectator(request: Request, table: Table) -> Scene:
    hold = pages_of(table.setup.game).hold
    return Scene(service_of(request), table, Access(), PageQuery(), hold)
