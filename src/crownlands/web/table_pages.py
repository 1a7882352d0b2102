"""A table's page, its regions, and what only pages do to it. These routes are internal."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from jinja2.runtime import Macro
from starlette.datastructures import QueryParams

from crownlands import catalog
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json
from crownlands.web.api import Ordered, answered, json_response
from crownlands.web.game_pages import pages_of
from crownlands.web.rendering import page, templates
from crownlands.web.requests import Visit, Visiting, hall_of
from crownlands.web.scene import Scene

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)

Step = Annotated[int | None, Query(ge=0)]


def _scene(
    visit: Visiting, choice: str = "", step: Step = None, after: Step = None, replay: bool = False
) -> Scene:
    return Scene(*visit, QueryParams(choice), step=step, after=after, replay=replay)


Shown = Annotated[Scene, Depends(_scene)]


def _frame(scene: Scene) -> Json:
    """What the page's script needs to know about what it shows."""
    return {
        "version": scene.version,
        "step": scene.step,
        "last": scene.last,
        "over": scene.match.over,
        "questions": scene.questions,
        "hold": pages_of(scene.setup.game).hold(scene),
    }


def _regions(scene: Scene, screen: object) -> Any:
    """Each public macro of a game's `regions.html` gives one element, which has an id."""
    template = templates().get_template(f"{scene.setup.game.name}/regions.html")
    return template.make_module({"scene": scene, "screen": screen})


@router.get("")
def table_page(scene: Shown) -> Response:
    game = scene.setup.game
    screen = pages_of(game).screen(scene)
    return page(
        f"{game.name}/table.html",
        game=game,
        scene=scene,
        screen=screen,
        regions=_regions(scene, screen),
        frame=_frame(scene),
    )


@router.get("/regions")
def table_regions(scene: Shown) -> Response:
    module = _regions(scene, pages_of(scene.setup.game).screen(scene))
    regions = [str(macro()) for macro in vars(module).values() if isinstance(macro, Macro)]
    return json_response({**_frame(scene), "regions": regions})


@router.get("/log")
def whole_log(scene: Shown) -> Response:
    lines = [line for entry in scene.steps for line in scene.lines(entry)]
    return page("log.html", game=scene.setup.game, scene=scene, lines=lines)


@router.get("/rulebook")
def rulebook(visit: Visiting) -> Response:
    return _reference(visit, "rulebook")


@router.get("/how-to-play")
def how_to_play(visit: Visiting) -> Response:
    return _reference(visit, "how_to_play")


def _reference(visit: Visit, template: str) -> Response:
    table = visit.table
    game = table.setup.game
    engine = table.now.match.seen_by(visit.access.viewer).imagine(0).engine
    return page(
        f"{game.name}/{template}.html",
        game=game,
        book=pages_of(game).reference(engine),
        home=f"/tables/{table.id}",
        house_rules=differences(catalog.default_rules(game), table.setup.rules),
    )


@router.post("/undo")
def undo(visit: Visiting, order: Ordered) -> Response:
    return answered(visit.table.undo(order.seat, order.question, order.request))


@router.post("/rematch")
def rematch(request: Request, visit: Visiting) -> Response:
    table = _hosted(visit).table
    opened = hall_of(request).start(table.setup, table.options, visit.access.holder)
    return json_response({"id": opened.id}, 201)


@router.delete("")
def delete(request: Request, visit: Visiting) -> Response:
    hall_of(request).delete(_hosted(visit).table.id)
    return json_response({})


def _hosted(visit: Visit) -> Visit:
    if not visit.access.host:
        raise HTTPException(403, "Only the table’s host may do that.")
    return visit
