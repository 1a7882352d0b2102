"""The scenario editor's routes. Each answer redraws the scenario and the side that saves it."""

import json
import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from crownlands.core.game import Game
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.lab.run.plan import SEATS
from crownlands.tables.access.grants import Access
from crownlands.web.game_pages import game_named, pages_of
from crownlands.web.http.requests import Body, Visiting, body, service_of
from crownlands.web.http.responses import download, json_response
from crownlands.web.routes.workshop import common, playtests
from crownlands.web.routes.workshop.scenario_page import regions_of
from crownlands.web.routes.workshop.what_if import Step
from crownlands.web.views.table.scene import PageQuery, Scene
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop import scenario_playtests, scenario_starts
from crownlands.workshop.editor import TabState
from crownlands.workshop.scenario_editor import ScenarioEditor, find_scenario
from crownlands.workshop.scenario_review import playable
from crownlands.workshop.what_if import BranchPoints

router = APIRouter(route_class=common.ConfirmingRoute)
HOME = "/workshop/{name}/scenarios"


def _game(name: str) -> Game:
    game = game_named(name)
    if game.scenario_editor is None:
        raise HTTPException(404, f"The Workshop does not write scenarios for {game.title}.")
    return game


WithScenarios = Annotated[Game, Depends(_game)]


def _editor_for(request: Request, game: Game, tab: TabState) -> ScenarioEditor:
    return ScenarioEditor(common.library_of(request, game), tab, (*pages_of(game).names, *SEATS))


def _editor(request: Request, game: WithScenarios) -> ScenarioEditor:
    return _editor_for(request, game, common.tab_of(request))


Editing = Annotated[ScenarioEditor, Depends(_editor)]


def _fields(editor: Editing, data: Body) -> common.EditorFields:
    return common.fields_for(editor, data)


Given = Annotated[common.EditorFields, Depends(_fields)]


@router.get(HOME)
def editor_page(
    request: Request, game: WithScenarios, editor: Editing, map: str = "", saved: str = ""
) -> Response:
    """The page chooses the `map`, or opens the `saved` scenario, since a GET changes nothing."""
    regions = regions_of(editor, common.EditorFields())
    context = {"answer": _state(editor), "regions": regions, "wanted_map": map, "wanted": saved}
    return common.workshop_page(request, "workshop/scenario.html", game, "scenarios", **context)


@router.post(f"{HOME}/edits")
def edit(editor: Editing, given: Given) -> Response:
    editor.edit(given.edits)
    return _redrawn(editor, given)


@router.post(f"{HOME}/restore")
def restore(editor: Editing, given: Given) -> Response:
    editor.restore(given.earlier)
    return _redrawn(editor, given)


@router.post(f"{HOME}/open")
def open_scenario(editor: Editing, given: Given) -> Response:
    editor.open(given.name)
    return _redrawn(editor, given)


@router.post(f"{HOME}/save")
def save(editor: Editing, given: Given) -> Response:
    editor.save_as_titled()
    return _redrawn(editor, given)


@router.post(f"{HOME}/delete")
def delete(editor: Editing, given: Given) -> Response:
    editor.delete(given.name)
    return _redrawn(editor, given)


@router.post(f"{HOME}/discard")
def discard(editor: Editing, given: Given) -> Response:
    editor.discard(given.name)
    return _redrawn(editor, given)


@router.post(f"{HOME}/import")
def import_file(editor: Editing, data: Annotated[bytes, Depends(body("record"))]) -> Response:
    editor.import_file(data)
    return _redrawn(editor, common.EditorFields())


@router.get(f"{HOME}/export")
def export_file(request: Request, game: WithScenarios, scenario: str) -> Response:
    draft = find_scenario(common.designs_of(request, game, "scenario"), scenario)
    words = re.findall("[a-z0-9]+", drafts.title_of(draft).lower()) or ["scenario"]
    text = slow(_file, playable(game, draft), keep=False, small=drafts.is_small(draft))
    return download(text, "application/json", f"{'-'.join(words)}.json")


@router.post(f"{HOME}/playtest")
def playtest(request: Request, game: WithScenarios, scenario: str) -> Response:
    draft = find_scenario(common.designs_of(request, game, "scenario"), scenario)
    confirmed = common.tab_of(request).confirmed
    return playtests.started(
        request, game, lambda queue: scenario_playtests.enqueue(game, draft, queue, confirmed)
    )


@router.post("/tables/{id}/scenario")
def from_table(request: Request, visit: Visiting, step: Step = None) -> Response:
    """Open the editor on a moment of the table, as a spectator sees it, in a draft of its own."""
    game = _game(visit.table.setup.game.name)
    pages = pages_of(game)
    points = BranchPoints(visit.table, visit.access.viewer, pages.moment)
    asked = points.last if step is None else min(step, points.last)
    found = points.latest_where(drafts.editor_of(game).can_begin_at, asked)
    scene = Scene(service_of(request), visit.table, Access(), PageQuery(step=found), pages.hold)
    title = scene.setup.scenario.title if scene.setup.scenario else ""
    # Seats' own briefings and the seed of the dice are not for everyone at a table.
    told = drafts.Told(title, bots=dict(scene.options.bots))
    note = scenario_starts.stepped_back(found) if found < asked else ""
    given = scene.setup, scene.match.engine, told, dict(pages.carried(scene)), note
    # A tab that has seen none of the drafts leaves them all as they are.
    editor = _editor_for(request, game, TabState(seen="nothing"))
    editor.replace(slow(scenario_starts.draft_at, *given, keep=False), "", ask=False)
    query = urlencode({"draft": editor.draft.id})
    return RedirectResponse(f"{HOME.format(name=game.name)}?{query}", 303)


def _file(record: Json) -> str:
    """It can be read and edited by hand. The map, which is mostly coordinates, takes one line."""
    lines = (
        f'"{key}": {json.dumps(value, ensure_ascii=False, indent=None if key == "map" else 1)}'
        for key, value in record.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _state(editor: ScenarioEditor) -> Json:
    # As text, since JavaScript would round the largest numbers.
    return {"address": editor.address(), "shown": json.dumps(editor.draft.body)}


def _redrawn(editor: ScenarioEditor, given: common.EditorFields) -> Response:
    return json_response(_state(editor) | {"regions": list(regions_of(editor, given).values())})
