"""A table's page, its regions, and the pages about it. These routes are internal."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from jinja2.runtime import Macro

from crownlands.core.shapes import Json, fit
from crownlands.storage.errors import WriteConflict
from crownlands.web.game_pages import pages_of, prefix_of
from crownlands.web.http.requests import Body, Visiting, read_form, read_json, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.routes.players import lobby
from crownlands.web.views.rendering import macros_of, page
from crownlands.web.views.table.catch_up import catch_up, entry_seen
from crownlands.web.views.table.drawing import draw
from crownlands.web.views.table.scene import PageQuery, Scene

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)

Step = Annotated[int | None, Query(ge=0)]
Count = Annotated[int, Query(ge=0)]

SINCE = 200
"""The most lines that tell what happened since a player last looked."""


async def _query_in_address(choice: str = "", step: Step = None, replay: bool = False) -> PageQuery:
    return PageQuery(choice, step, replay=replay)


AddressQuery = Annotated[PageQuery, Depends(_query_in_address)]


def _frame(scene: Scene) -> Json:
    """What the page's script needs to know about what it shows."""
    return {
        "version": scene.version,
        "step": scene.step,
        "last": scene.last,
        "notes": scene.log.note_count,
        "over": scene.match.over,
        "questions": scene.questions,
        "hold": scene.hold,
        "held": scene.held is not None,
        "lifted": scene.lifted,
    }


def _regions(scene: Scene, screen: object) -> Any:
    """Each public macro of a game's `regions.html` gives one element, which has an id."""
    return macros_of(f"{prefix_of(scene.setup.game)}/regions.html", scene=scene, screen=screen)


@router.get("")
def table_page(request: Request, visit: Visiting, query: AddressQuery) -> Response:
    if gathering := lobby(request, visit):
        return gathering
    extra: Json = {}
    if visit.table.options.expects_absence and not query.replay and query.step is None:
        seen = service_of(request).store.looks.get(visit.table.id, visit.access.holder)
        missed = None if seen is None else catch_up(visit.table.state, visit.access, seen)
        # The page opens where its visitor left off, so that no result is shown before its time.
        if missed and missed.stops:
            query = PageQuery(query.choice, missed.step)
        extra["missed"] = missed and missed._asdict()
    return draw(request, visit, query, partial(_table_page, extra))


def _table_page(extra: Json, scene: Scene) -> Response:
    game, screen = scene.setup.game, pages_of(scene.setup.game).screen(scene)
    context = {"game": game, "scene": scene, "screen": screen, "regions": _regions(scene, screen)}
    return page(f"{prefix_of(game)}/table.html", frame=_frame(scene) | extra, **context)


class _Looked(msgspec.Struct):
    step: Annotated[int, msgspec.Meta(ge=0)]
    notes: Annotated[int, msgspec.Meta(ge=0)]


@router.post("/looked")
def looked(request: Request, visit: Visiting, data: Body) -> Response:
    """Keep how far the visitor has watched, and say what remains for any of their devices."""
    shown, state = fit(read_json(data), _Looked, "page"), visit.table.state
    looks, whose = service_of(request).store.looks, (visit.table.id, visit.access.holder)
    seen, before = entry_seen(state.history, shown.step, shown.notes), looks.get(*whose)
    if before is None or before < seen:
        with suppress(WriteConflict):  # The table has just been deleted.
            looks.advance(*whose, seen)
    return json_response(catch_up(state, visit.access, max(seen, before or 0))._asdict())


@router.post("/regions")
def table_regions(request: Request, visit: Visiting, data: Body) -> Response:
    """The parts of the page that change. It is a POST, as drafts are long and secret."""
    query = fit(read_form(data, "page"), PageQuery, "page")
    return draw(request, visit, query, _regions_response)


@router.get("/regions")
def addressed_regions(request: Request, visit: Visiting, query: AddressQuery) -> Response:
    return draw(request, visit, query, _regions_response)


def _regions_response(scene: Scene) -> Response:
    module = _regions(scene, pages_of(scene.setup.game).screen(scene))
    regions = [str(each()) for _, each in sorted(vars(module).items()) if isinstance(each, Macro)]
    regions.append(str(macros_of("macros/advice.html").button(scene)))
    if scene.scenario:
        parts = macros_of("macros/scenario.html")
        regions += [str(parts.strip(scene)), str(parts.briefing(scene))]
    elif scene.setup.game.hopeless:
        regions.append(str(macros_of("macros/surrender.html").strip(scene)))
    return json_response({**_frame(scene), "regions": regions})


@router.get("/log")
def whole_log(request: Request, visit: Visiting, query: AddressQuery) -> Response:
    return draw(request, visit, query, _whole_log)


def _whole_log(scene: Scene) -> Response:
    lines = list(scene.log.since())[::-1]
    return page("pages/log.html", game=scene.setup.game, scene=scene, lines=lines)


@router.get("/since")
def since(request: Request, visit: Visiting, step: Count, notes: Count) -> Response:
    return draw(request, visit, PageQuery(), partial(_since, step, notes))


def _since(step: int, notes: int, scene: Scene) -> Response:
    lines = list(islice(scene.log.since(step, notes), SINCE))[::-1]
    html = str(macros_of("macros/common.html").log_lines(scene, lines)) if lines else ""
    return json_response({"html": html, "step": scene.log.last_standing(step, notes)})


@router.get("/pages/{name}")
def extra_page(request: Request, visit: Visiting, query: AddressQuery, name: str) -> Response:
    extra = pages_of(visit.table.setup.game).extras.get(name)
    if extra is None:
        raise HTTPException(404, "There is no such page.")
    return draw(request, visit, query, extra, whole_campaign=True)
