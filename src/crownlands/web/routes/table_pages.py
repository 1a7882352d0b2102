"""A table's page, its regions, and the pages about it. These routes are internal."""

from functools import partial
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from jinja2.runtime import Macro

from crownlands.core.shapes import Json, fit
from crownlands.web.game_pages import pages_of, prefix_of
from crownlands.web.http.requests import Body, Visiting, read_form
from crownlands.web.http.responses import json_response
from crownlands.web.routes.players import lobby
from crownlands.web.views.rendering import macros_of, page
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
    return lobby(request, visit) or draw(request, visit, query, _table_page)


def _table_page(scene: Scene) -> Response:
    game, screen = scene.setup.game, pages_of(scene.setup.game).screen(scene)
    context = {"game": game, "scene": scene, "screen": screen, "regions": _regions(scene, screen)}
    return page(f"{prefix_of(game)}/table.html", frame=_frame(scene), **context)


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
