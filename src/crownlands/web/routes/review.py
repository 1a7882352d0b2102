"""The review of a finished game. Its page comes at once, and then asks for the slow part."""

from fastapi import APIRouter, HTTPException, Request, Response

from crownlands.core.errors import InvalidRecord
from crownlands.core.seats import SPECTATOR
from crownlands.tables.state import TableState
from crownlands.web.game_pages import countries_of
from crownlands.web.http.requests import Visit, Visiting, greet, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.views.heraldry import arms_by_seat
from crownlands.web.views.rendering import macros_of, page
from crownlands.web.views.review import review_of, reviewed_seats, turn_card
from crownlands.web.views.rivals import bots_to_go_on
from crownlands.web.views.table.scene import PageQuery, Scene

router = APIRouter(prefix="/tables/{id}/review", include_in_schema=False)


def _checked_seats(visit: Visit, state: TableState, seat: str | None) -> list[str]:
    """The seats that have a review, the visitor's first, or an HTTP error that says why not."""
    game = visit.table.setup.game
    if game.review is None:
        raise HTTPException(404, f"{game.title} has no bot that can review a game.")
    if not state.match.over:
        raise HTTPException(409, "The game is not over, so it cannot be reviewed yet.")
    seats = reviewed_seats(state)
    if seat not in (None, *seats):
        raise HTTPException(404, "No person played that seat, so it has no review.")
    return sorted(seats, key=lambda each: each not in visit.access.places)


@router.get("")
def review_page(request: Request, visit: Visiting, seat: str | None = None) -> Response:
    table, state = visit.table, visit.table.state
    seats = _checked_seats(visit, state, seat)
    own = [each for each in seats if each in visit.access.places]
    response = page(
        "pages/review.html",
        game=table.setup.game,
        table=table.id,
        seats=seats,
        # A spectator chooses, unless there is no choice.
        seat=seat or next(iter(own or seats[: len(seats) == 1]), None),
        bearings=arms_by_seat(table.setup.seats, table.options),
        names=table.options.players | countries_of(table.setup, state.match.engine),
    )
    greet(request, response)
    return response


@router.get("/turns")
def costly_turns(request: Request, visit: Visiting, seat: str) -> Response:
    table, state, access = visit.table, visit.table.state, visit.access
    _checked_seats(visit, state, seat)
    try:
        found = review_of(table, state, access.viewer, seat)
    except InvalidRecord:
        reason = (
            "The rules have been corrected since this game, so its turns cannot be tried again."
        )
        raise HTTPException(409, reason) from None
    scene = Scene(service_of(request), table, access, PageQuery(), lambda *_: 0)
    reader = seat if seat in access.places else SPECTATOR
    html = macros_of("macros/review.html").findings(
        scene,
        found,
        [turn_card(scene, state, turn, reader) for turn in found.costly],
        None if reader == seat else scene.name(seat),
        bots_to_go_on(table, access.roles) | {seat: ""},
    )
    return json_response({"html": str(html)})
