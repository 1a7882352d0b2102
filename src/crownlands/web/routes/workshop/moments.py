"""Going on from a moment of a table, which is allowed only if that gives no secret away."""

from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, HTTPException, Query, Request, Response

from crownlands import catalog
from crownlands.core.game import Engine
from crownlands.core.seats import GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.lifecycle import exporting
from crownlands.tables.options import arms_of
from crownlands.web.game_pages import pages_of
from crownlands.web.http.requests import Visit, Visiting, greet
from crownlands.web.routes.api import json_response
from crownlands.web.views.heraldry import ARMS
from crownlands.web.views.opponents import opponents
from crownlands.web.views.rendering import page

router = APIRouter(prefix="/tables/{id}/moment")

Step = Annotated[int | None, Query(ge=0)]


class Moment(NamedTuple):
    step: int
    called: str
    record: Json
    """Its moves so far, with no dice proof: what follows has dice of its own."""

    @property
    def seats(self) -> int:
        return len(self.record["seats"])


class _Steps:
    """A table's public steps, as the replay counts them."""

    def __init__(self, visit: Visit) -> None:
        self._table, self._now = visit.table, visit.table.now
        self._steps = self._now.history.steps()
        self._viewer = visit.access.viewer
        self._sees_all = self._viewer == GM or not self._now.match.engine.keeps_secrets()
        self.last = len(self._steps) - 1

    def latest_open(self) -> int:
        """The last step whose moves the visitor may know in full, and so too all before it."""
        steps = range(self.last, 0, -1)
        return next((n for n in steps if self._sees_all or not self._engine(n).keeps_secrets()), 0)

    def playable(self, step: int | None) -> int:
        """The step, or the nearest before it from which the visitor may go on."""
        step = min(self.last if step is None else step, self.latest_open())
        return step if self._engine(step).awaiting else max(0, step - 1)

    def moment(self, step: int) -> Moment:
        table, seq = self._table, self._steps[step].seq
        called = pages_of(table.setup.game).moment(self._engine(step).view(SPECTATOR))
        return Moment(step, called, exporting.branch(table, self._now, self._viewer, seq, called))

    def refusal(self, step: int) -> str:
        if step > self.last:
            return "The game has not got that far."
        if step > self.latest_open():
            return "That moment holds secrets that are still in play."
        return "The game was over by then."

    def _engine(self, step: int) -> Engine[Any]:
        [snapshot] = self._table.snapshots([self._steps[step]])
        return self._table.setup.game.restore(self._table.setup, snapshot, ())


def moment_of(visit: Visit, step: int) -> Moment:
    steps = _Steps(visit)
    if steps.playable(step) != step:
        secret = steps.latest_open() < step <= steps.last
        raise HTTPException(403 if secret else 409, steps.refusal(step))
    return steps.moment(step)


@router.get("")
def choose_how(request: Request, visit: Visiting, step: Step = None) -> Response:
    steps, table = _Steps(visit), visit.table
    asked = steps.last if step is None else min(step, steps.last)
    game, moment = table.setup.game, steps.moment(steps.playable(asked))
    rival = "normal" if "normal" in game.bots else "random"
    own = [seat for seat in table.setup.seats if seat in visit.access.roles]
    played = {seat: catalog.bot_in_play(game, bot) for seat, bot in table.options.bots.items()}
    seats = [
        (seat, ARMS[arms], played.get(seat, "" if seat in own else rival))
        for seat, arms in arms_of(table.setup.seats, table.options).items()
    ]
    response = page(
        "workshop/moment.html",
        game=game,
        table=table.id,
        moment=moment,
        earlier=moment.step < asked and steps.refusal(asked),
        seats=seats,
        bots=opponents(game),
    )
    greet(request, response)
    return response


@router.get("/record")
def record(visit: Visiting, step: Annotated[int, Query(ge=0)]) -> Response:
    return json_response(moment_of(visit, step).record)
