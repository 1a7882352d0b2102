"""Ordering playtests, following them, and opening their results."""

import json
import time
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from crownlands.core.game import Game
from crownlands.core.prose import listed, quoted
from crownlands.core.shapes import fit
from crownlands.lab.rules.soundness import seat_counts
from crownlands.lab.run.plan import SEATS
from crownlands.storage import playtest_queue
from crownlands.storage.playtest_queue import Playtest, Playtests, QueueFull, TooManyKept
from crownlands.tables.notes import duration
from crownlands.web.game_pages import game_named, games
from crownlands.web.http.forms import read_form
from crownlands.web.http.requests import Body, service_of, visitor
from crownlands.web.routes.api import json_response
from crownlands.web.routes.workshop import consent, library, playtest_form
from crownlands.web.routes.workshop.moments import Moment
from crownlands.web.routes.workshop.playtest_fields import fields_for
from crownlands.web.routes.workshop.shell import keeper_of, workshop_page
from crownlands.web.views.rendering import part
from crownlands.workshop import runner

router = APIRouter(prefix="/workshop", route_class=consent.AskingRoute)

Named = Annotated[Game, Depends(game_named)]

_DOWNLOADS = {"figures.json": "application/json", "games.csv": "text/csv"}


class FoundPlaytest(NamedTuple):
    game: Game
    playtest: Playtest


def _own(request: Request, id: str) -> FoundPlaytest:
    for game in games():
        for playtest in _listed(request, game):
            if playtest.id == id:
                return FoundPlaytest(game, playtest)
    raise HTTPException(404, "This browser has no such playtest. It may have been deleted.")


Own = Annotated[FoundPlaytest, Depends(_own)]


def _listed(request: Request, game: Game) -> list[Playtest]:
    found = Playtests(service_of(request).store, visitor(request) or "", game.name).all()
    if not all(each.ended for each in found):
        request.state.playtests.wake()
    return found


def _may_start(request: Request) -> bool:
    browser = visitor(request)
    local: bool = request.state.sharing.is_local(request)
    return local or (browser is not None and service_of(request).store.is_owner(browser))


def _ages(found: list[Playtest]) -> list[tuple[Playtest, str]]:
    ages = [time.time() - each.at for each in found]
    told = ("just now" if age < 60 else f"{duration(age)} ago" for age in ages)
    return list(zip(found, told, strict=True))


@router.get("/playtests/{id}")
def playtest_page(request: Request, own: Own) -> Response:
    return workshop_page(
        request, "workshop/playtest.html", own.game, "playtests", playtest=own.playtest
    )


@router.get("/playtests/{id}/state")
def playtest_state(own: Own) -> Response:
    region = part("workshop/progress.html").outcome(own.game, own.playtest)
    return json_response({"region": str(region)})


@router.post("/playtests/{id}/cancel")
def cancel(request: Request, own: Own) -> Response:
    playtest_queue.cancel(service_of(request).store, own.playtest.id)
    return json_response({})


@router.post("/playtests/{id}/delete")
def delete(request: Request, own: Own) -> Response:
    if not own.playtest.ended:
        raise HTTPException(409, "That playtest has not ended. Cancel it first.")
    playtest_queue.discard(service_of(request).store, own.playtest.id)
    return json_response({})


@router.get("/playtests/{id}/report")
def report(request: Request, own: Own) -> Response:
    from crownlands.lab.playtest import REPORT
    from crownlands.lab.report.html_report import policy

    text = _file(request, own, REPORT)[0].decode()
    framed = policy(text).replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return HTMLResponse(text, headers={"Content-Security-Policy": framed})


@router.get("/playtests/{id}/files/{file}")
def download(request: Request, own: Own, file: str) -> Response:
    if file not in _DOWNLOADS:
        raise HTTPException(404, "A playtest has no such file.")
    name = f"{own.game.name}-{own.playtest.id[:6]}-{file}"
    return Response(
        _file(request, own, file)[0],
        media_type=_DOWNLOADS[file],
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.get("/playtests/{id}/games/{file}")
def watch(request: Request, own: Own, file: str) -> Response:
    """The report runs no script, so this is a link. Followed again, it leads to the same table."""
    from crownlands.lab.playtest import RECORDS

    service, name = service_of(request), f"{RECORDS}/{file}"
    record, table = _file(request, own, name)
    if table is None or not service.store.last_entries([table]):
        table = service.import_record(json.loads(record), {}, keeper_of(request)).id
        playtest_queue.note_opened(service.store, own.playtest.id, name, table)
    return RedirectResponse(f"/tables/{table}?replay=1&step=0", 303)


def _file(request: Request, own: FoundPlaytest, name: str) -> tuple[bytes, str | None]:
    found = name.isprintable() and playtest_queue.file(
        service_of(request).store, own.playtest.id, name
    )
    if not found:
        raise HTTPException(404, "This playtest has no such file.")
    return found


@router.get("/{name}/playtests")
def form(
    request: Request,
    game: Named,
    table: str | None = None,
    step: Annotated[int, Query(ge=0)] = 0,
    map: str = playtest_form.EVERY_ISLAND,
    rules: str = library.WORKING,
) -> Response:
    moment = None if table is None else playtest_form.moment_for(request, game, table, step)
    choices, usual = _choices(request, game, moment), library.usual_seats(game)
    chosen = next((each for each in choices if each.key == rules), choices[0])
    fair = {seats: library.fairest(game, seats).key for seats in seat_counts(game, None)}
    return workshop_page(
        request,
        "workshop/playtests.html",
        game,
        "playtests",
        may_start=_may_start(request),
        rulesets=choices,
        chosen=chosen,
        fair=fair if chosen.key == fair.get(usual) else {},
        table=table,
        moment=moment,
        fields=fields_for(game, chosen, choices, moment.seats if moment else None),
        most_seats=moment.seats if moment else len(SEATS),
        bots=playtest_form.bot_names(game),
        maps={} if moment else playtest_form.map_names(request, game),
        map=map,
        earlier=_ages(_listed(request, game)),
        limits={
            "games": playtest_form.MAX_GAMES,
            "minutes": runner.MAX_MINUTES,
            "waiting": playtest_queue.MAX_WAITING,
            "kept": playtest_queue.MAX_KEPT,
        },
    )


@router.get("/{name}/playtests/fields")
def fields(
    request: Request,
    game: Named,
    rules: str,
    table: str | None = None,
    step: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The parts of the form that depend on the rules chosen in it."""
    moment = None if table is None else playtest_form.moment_for(request, game, table, step)
    chosen, choices = (
        playtest_form.chosen(request, game, rules, moment),
        _choices(request, game, moment),
    )
    found = fields_for(game, chosen, choices, moment.seats if moment else None)
    return json_response(
        {"regions": list(map(str, (found.against, found.variables, found.players)))}
    )


def _choices(request: Request, game: Game, moment: Moment | None) -> list[library.Ruleset]:
    own = [playtest_form.at_the_table(game, moment)] if moment else []
    return [*own, *library.rulesets(request, game)]


@router.get("/{name}/playtests/state")
def list_state(request: Request, game: Named) -> Response:
    found = _listed(request, game)
    region = part("workshop/progress.html").shelf(_ages(found))
    return json_response({"region": str(region)})


@router.post("/{name}/playtests")
def start(request: Request, game: Named, data: Body) -> Response:
    if not _may_start(request):
        raise HTTPException(403, "Only this server’s owner may start playtests.")
    mine = Playtests(service_of(request).store, keeper_of(request), game.name)
    order = fit(read_form(data, "playtest"), playtest_form.PlaytestForm, "playtest")
    described = playtest_form.described(request, game, order)
    try:
        try:
            id = mine.add(*described)
        except TooManyKept as full:
            text = (
                f"Only your last {playtest_queue.MAX_KEPT} playtests are kept. To make room, "
                f"{listed(map(quoted, full.oldest.values()))} will be deleted."
            )
            consent.require(request, text, "Delete and run", full.oldest)
            id = mine.add(*described, expendable=full.oldest)
    except QueueFull as full:
        raise HTTPException(429, str(full)) from None
    except TooManyKept:
        raise HTTPException(409, "Another playtest has just ended. Run this one again.") from None
    request.state.playtests.wake()
    return json_response({"address": runner.address(id)}, 201)
