"""The routes that start playtests, follow them, and open their results."""

import json
from collections.abc import Callable
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from crownlands.core.game import Game
from crownlands.core.shapes import fit
from crownlands.lab.rules.validation import seat_counts
from crownlands.lab.run.plan import SEATS
from crownlands.storage import playtest_queue
from crownlands.storage.playtest_queue import PlaytestQueue, QueuedPlaytest, QueueFull, TooManyKept
from crownlands.tables.log.notes import ago
from crownlands.web.game_pages import games
from crownlands.web.http.requests import Body, browser, read_form, service_of, visit_to, visitor
from crownlands.web.http.responses import download, json_response
from crownlands.web.routes.workshop import common
from crownlands.web.routes.workshop.common import NamedGame, keeper_of, library_of, workshop_page
from crownlands.web.routes.workshop.playtest_fields import fields_for
from crownlands.web.routes.workshop.what_if import branch_point
from crownlands.web.views.rendering import macros_of
from crownlands.workshop import playtest_form, playtest_runner
from crownlands.workshop.playtest_form import PlaytestBuilder, PlaytestForm
from crownlands.workshop.rule_library import WORKING, fairest

router = APIRouter(prefix="/workshop", route_class=common.ConfirmingRoute)

_DOWNLOADS = {"figures.json": "application/json", "games.csv": "text/csv"}


class _OwnPlaytest(NamedTuple):
    game: Game
    playtest: QueuedPlaytest


def _own(request: Request, id: str) -> _OwnPlaytest:
    for game in games():
        for playtest in _listed(request, game):
            if playtest.id == id:
                return _OwnPlaytest(game, playtest)
    raise HTTPException(404, "This browser has no such playtest. It may have been deleted.")


Own = Annotated[_OwnPlaytest, Depends(_own)]


def _listed(request: Request, game: Game) -> list[QueuedPlaytest]:
    found = PlaytestQueue(service_of(request).store, visitor(request) or "", game.name).all()
    if not all(each.ended for each in found):
        request.state.playtests.wake()
    return found


def _may_start(request: Request) -> bool:
    asker = browser(request)
    local: bool = request.state.sharing.is_local(request)
    return local or (asker is not None and asker.owner)


def _ages(found: list[QueuedPlaytest]) -> list[tuple[QueuedPlaytest, str]]:
    return [(each, ago(each.at)) for each in found]


@router.get("/playtests/{id}")
def playtest_page(request: Request, own: Own) -> Response:
    return workshop_page(
        request, "workshop/playtest.html", own.game, "playtests", playtest=own.playtest
    )


@router.get("/playtests/{id}/state")
def playtest_state(own: Own) -> Response:
    region = macros_of("workshop/progress.html").outcome(own.game, own.playtest)
    return json_response({"region": str(region)})


@router.get("/playtests/{id}/verdict")
def verdict(request: Request, own: Own) -> Response:
    """How hard a scenario is, or how far its playtest has got."""
    ready = own.playtest.has_report
    figures = json.loads(_file(request, own, "figures.json")[0]) if ready else {}
    region = macros_of("workshop/verdict.html").verdict(own.playtest, figures)
    return json_response({"region": str(region), "ended": own.playtest.ended})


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
def result_file(request: Request, own: Own, file: str) -> Response:
    if file not in _DOWNLOADS:
        raise HTTPException(404, "A playtest has no such file.")
    name = f"{own.game.name}-{own.playtest.id[:6]}-{file}"
    return download(_file(request, own, file)[0], _DOWNLOADS[file], name)


@router.get("/playtests/{id}/games/{file}")
def watch(request: Request, own: Own, file: str) -> Response:
    """The report runs no script, so this is a link. Followed again, it leads to the same table."""
    from crownlands.lab.playtest import RECORDS

    service, name = service_of(request), f"{RECORDS}/{file}"
    record, table = _file(request, own, name)
    if table is None or not service.store.entries.last([table]):
        table = service.import_record(json.loads(record), {}, keeper_of(request)).id
        playtest_queue.note_opened(service.store, own.playtest.id, name, table)
    return RedirectResponse(f"/tables/{table}?replay=1&step=0", 303)


def _file(request: Request, own: _OwnPlaytest, name: str) -> tuple[bytes, str | None]:
    found = name.isprintable() and playtest_queue.file(
        service_of(request).store, own.playtest.id, name
    )
    if not found:
        raise HTTPException(404, "This playtest has no such file.")
    return found


def _builder(
    request: Request,
    game: NamedGame,
    table: str | None = None,
    step: Annotated[int, Query(ge=0)] = 0,
) -> PlaytestBuilder:
    visit = None if table is None else visit_to(table, request)
    if visit and visit.table.setup.game is not game:
        raise HTTPException(404, f"That is not a table of {game.title}.")
    return PlaytestBuilder(library_of(request, game), branch_point(visit, step) if visit else None)


Builder = Annotated[PlaytestBuilder, Depends(_builder)]


@router.get("/{name}/playtests")
def form_page(
    request: Request,
    builder: Builder,
    table: str | None = None,
    map: str = playtest_form.EVERY_ISLAND,
    rules: str = WORKING,
) -> Response:
    game, start, choices = builder.game, builder.start, builder.rulesets()
    chosen = next((each for each in choices if each.key == rules), choices[0])
    fair = {seats: fairest(game, seats).key for seats in seat_counts(game, None)}
    return workshop_page(
        request,
        "workshop/playtests.html",
        game,
        "playtests",
        may_start=_may_start(request),
        rulesets=choices,
        chosen=chosen,
        fair=fair if chosen.key == fair.get(builder.library.usual_seats) else {},
        table=table,
        start=start,
        fields=fields_for(builder, chosen, choices),
        most_seats=start.seats if start else len(SEATS),
        bots=playtest_form.bot_names(game),
        maps=builder.map_names(),
        map=map,
        earlier=_ages(_listed(request, game)),
        limits={
            "games": playtest_form.MAX_GAMES,
            "minutes": playtest_runner.MAX_MINUTES,
            "waiting": playtest_queue.MAX_WAITING,
            "kept": playtest_queue.MAX_KEPT,
        },
    )


@router.get("/{name}/playtests/fields")
def fields(builder: Builder, rules: str) -> Response:
    """The parts of the form that depend on the rules chosen in it."""
    found = fields_for(builder, builder.ruleset(rules), builder.rulesets())
    return json_response(
        {"regions": list(map(str, (found.against, found.variables, found.players)))}
    )


@router.get("/{name}/playtests/state")
def list_state(request: Request, game: NamedGame) -> Response:
    found = _listed(request, game)
    region = macros_of("workshop/progress.html").playtest_list(_ages(found))
    return json_response({"region": str(region)})


@router.post("/{name}/playtests")
def start_playtest(request: Request, game: NamedGame, data: Body) -> Response:
    def enqueue(queue: PlaytestQueue) -> str:
        form = fit(read_form(data, "playtest"), PlaytestForm, "playtest")
        builder = _builder(request, game, form.table, form.step)
        return builder.enqueue(form, queue, common.tab_of(request).confirmed)

    return started(request, game, enqueue)


def started(request: Request, game: Game, enqueue: Callable[[PlaytestQueue], str]) -> Response:
    """Let `enqueue` add a playtest to the browser's queue, and answer with its address."""
    if not _may_start(request):
        raise HTTPException(403, "Only this server’s owner may start playtests.")
    try:
        id = enqueue(PlaytestQueue(service_of(request).store, keeper_of(request), game.name))
    except QueueFull as full:
        raise HTTPException(429, str(full)) from None
    except TooManyKept:
        raise HTTPException(409, "Another playtest has just ended. Run this one again.") from None
    request.state.playtests.wake()
    return json_response({"address": playtest_runner.address(id)}, 201)
