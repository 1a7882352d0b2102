"""The advisor, for any game that has one. Its route is internal."""

from dataclasses import replace

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response

from crownlands import catalog
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json, fit
from crownlands.core.support.slow import slow
from crownlands.tables.options import going_with
from crownlands.tables.state import TableState
from crownlands.web.game_pages import Counsel, pages_of
from crownlands.web.http.requests import Body, Visiting, read_form, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.views.rendering import macros_of
from crownlands.web.views.table.scene import PageQuery, Scene

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)


class _AdviceRequest(msgspec.Struct, forbid_unknown_fields=True):
    choice: str = ""
    """The page's selection, which says for whom the curtain is lifted."""
    alone: str | None = None
    """The seat whose player has said that nobody else is looking."""


@router.post("/advice")
def advice(request: Request, visit: Visiting, data: Body) -> Response:
    """Gives the card to show and, if it offers a move, the question that the move answers."""
    asked = fit(read_form(data), _AdviceRequest, "request")
    service, state, cards = service_of(request), visit.table.state, macros_of("macros/advice.html")
    query = fit({"choice": asked.choice}, PageQuery, "request")
    scene = Scene(service, visit.table, visit.access, query, lambda *_: 0)
    if not (scene.setup.game.advisor and scene.options.advisor):
        raise HTTPException(403, "This table plays without the advisor.")
    if not scene.people or asked.alone not in (None, *scene.people):
        raise HTTPException(403, "The advisor speaks only to whoever plays a seat.")
    awaited = [seat for seat in scene.people if seat in state.awaited]
    if scene.lifted:  # A lifted curtain is for its own roles alone.
        awaited = [seat for seat in awaited if seat in going_with(scene.viewer, scene.options)]
    looking = asked.alone or scene.viewer
    # Whoever sits at a shared screen is nobody in particular until they lift the curtain.
    seats = [s for s in awaited if s == looking or looking not in scene.people]
    if not seats:
        return json_response({"html": str(cards.idle(dice=DICE in state.match.awaiting))})
    seat = seats[0]
    step = _hinted(scene, seat) or _advised(scene, state, seat)
    secret, goes_on = _foresee(state, seat, step.moves[0])
    trusted = looking == seat or looking in state.match.engine.officials
    if secret and not trusted:
        return json_response({"html": str(cards.curtain(scene, seats))})
    select = scene.lifting(scene.viewer) if scene.lifted and goes_on else ""
    card = cards.suggestion(scene, seat, step, select)
    return json_response({"html": str(card), "seat": seat, "question": state.question(seat)})


def _hinted(scene: Scene, seat: str) -> Counsel | None:
    """What this seat is told by a lesson or a hint, or else what its orders leave it to do."""
    if (lesson := scene.lesson) and lesson.move and lesson.move["by"] == seat:
        return Counsel([lesson.move], f"Take step {lesson.number} of the lesson", lesson.say)
    pages = pages_of(scene.setup.game)
    for source in (pages.hint if scene.choice.get("hints") == "1" else None, pages.advice):
        if source and (step := source(scene)) and step.moves[0]["by"] == seat:
            return step
    return None


def _advised(scene: Scene, state: TableState, seat: str) -> Counsel:
    """Ask the game's advisor in a worker, which is sent only what the seat may see."""
    setup = replace(state.match.setup, position=None)
    imagined = Match(setup, state.match.engine.imagine(seat, 0), DiceSource(None))
    key = (scene.id, seat, state.history.version(seat), *scene.names.items())
    return slow(_advise, imagined, seat, scene.names, key=key)


def _advise(match: Match, seat: str, names: dict[str, str]) -> Counsel:
    seen = match.seen_by(seat)
    seen.names = names
    advice = catalog.part(match.setup.game.advisor)(seen)
    return Counsel([{**advice.move, "by": seat}], advice.what, advice.why)


def _foresee(state: TableState, seat: str, move: Json) -> tuple[bool, bool]:
    """Whether the advice may tell of a secret, and whether the seat must move again after it."""
    after = state.match.seen_by(seat).imagine(0)
    after.play(move)
    secret = state.match.engine.keeps_secrets() or after.engine.keeps_secrets()
    return secret, seat in after.awaiting
