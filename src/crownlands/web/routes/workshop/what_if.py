"""The routes of "What if…", which goes on from a move of a table in a new game."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from crownlands.tables.lifecycle import exporting
from crownlands.web.game_pages import countries_of, pages_of
from crownlands.web.http.requests import Visit, Visiting, greet
from crownlands.web.http.responses import json_response
from crownlands.web.views.heraldry import arms_by_seat
from crownlands.web.views.opponents import opponents
from crownlands.web.views.rendering import page
from crownlands.web.views.rivals import bots_to_go_on
from crownlands.workshop.what_if import BranchPoint, BranchPoints

router = APIRouter(prefix="/tables/{id}/moment")

Step = Annotated[int | None, Query(ge=0)]


def _points(visit: Visit) -> BranchPoints:
    return BranchPoints(visit.table, visit.access.viewer, pages_of(visit.table.setup.game).moment)


def branch_point(visit: Visit, step: int) -> BranchPoint:
    """That very step of the table, or an HTTP error that says why not."""
    points = _points(visit)
    if points.playable(step) != step:
        secret = points.latest_open() < step <= points.last
        raise HTTPException(403 if secret else 409, points.refusal(step))
    return points.at(step)


@router.get("")
def choose_how(request: Request, visit: Visiting, step: Step = None) -> Response:
    points, table = _points(visit), visit.table
    asked = points.last if step is None else min(step, points.last)
    game, start = table.setup.game, points.at(points.playable(asked))
    bots = bots_to_go_on(table, visit.access.roles)
    seats = [
        (seat, arms, bots[seat])
        for seat, arms in arms_by_seat(table.setup.seats, table.options).items()
    ]
    response = page(
        "workshop/what_if.html",
        game=game,
        table=table.id,
        start=start,
        seeded=table.seeded,
        earlier=start.step < asked and points.refusal(asked),
        seats=seats,
        players=table.options.players,
        countries=countries_of(table.setup, table.state.match.engine),
        bots=opponents(game),
    )
    greet(request, response)
    return response


@router.get("/record")
def record(visit: Visiting, step: Annotated[int, Query(ge=0)]) -> Response:
    written = branch_point(visit, step).record
    return json_response(exporting.briefed(written, visit.table.state, visit.access))
