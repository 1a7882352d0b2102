"""The ruleset editor's routes. Each answer redraws the chapters and the list of changes."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from crownlands.core.game import Game
from crownlands.core.icon_files import has_icon
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.lab.rules.cautions import unused_changes
from crownlands.lab.rules.outline import Outline, rule_changes
from crownlands.lab.rules.validation import in_force
from crownlands.storage.designs import LATEST_DRAFT
from crownlands.web.http.requests import Body, body
from crownlands.web.http.responses import download, json_response
from crownlands.web.routes.workshop import common
from crownlands.web.routes.workshop.common import NamedGame
from crownlands.web.views.maps import SMALL_BORDERS
from crownlands.workshop.diagnostics import mark_cautions, mark_errors
from crownlands.workshop.rule_editor import RuleEditor, ruleset_file
from crownlands.workshop.rule_library import SMALL, WORKING, RulesetChoice, own_first
from crownlands.workshop.trial_map import provinces_of, try_on_map

router = APIRouter(prefix="/workshop/{name}/rules", route_class=common.ConfirmingRoute)


def _editor(request: Request, game: NamedGame) -> RuleEditor:
    return RuleEditor(common.library_of(request, game), common.tab_of(request))


Editing = Annotated[RuleEditor, Depends(_editor)]


def _fields(editor: Editing, data: Body) -> common.EditorFields:
    return common.fields_for(editor, data)


Given = Annotated[common.EditorFields, Depends(_fields)]


@router.get("")
def editor_page(request: Request, game: NamedGame, editor: Editing) -> Response:
    context = {"answer": _answer(editor), "sections": Outline(game, {}).sections}
    return common.workshop_page(request, "workshop/rules.html", game, "rules", **context)


@router.post("/edits")
def edit(editor: Editing, given: Given) -> Response:
    editor.edit(given.edits)
    return json_response(_answer(editor, given.tray))


@router.post("/open")
def open_ruleset(editor: Editing, given: Given) -> Response:
    editor.open(given.name)
    return json_response(_answer(editor))


@router.post("/save")
def save(editor: Editing, given: Given) -> Response:
    editor.save_as(given.name)
    return json_response(_answer(editor))


@router.post("/delete")
def delete(editor: Editing, given: Given) -> Response:
    editor.delete(given.name)
    return json_response(_answer(editor))


@router.post("/discard")
def discard(editor: Editing, given: Given) -> Response:
    editor.discard(given.name)
    return json_response(_answer(editor))


@router.post("/import")
def import_file(editor: Editing, data: Annotated[bytes, Depends(body("ruleset"))]) -> Response:
    editor.import_file(data)
    return json_response(_answer(editor))


@router.get("/export")
def export_file(request: Request, game: NamedGame, rules: str = WORKING) -> Response:
    text = ruleset_file(game, common.library_of(request, game).find(rules).changes)
    return download(text, "application/toml", f"{game.name}-rules.toml")


def _answer(editor: RuleEditor, tray: str = "") -> Json:
    # As text, since JavaScript would round the largest numbers.
    shown, found = json.dumps(editor.draft.body), editor.library.choices(editor.draft)
    drawn = editor.designs._replace(kind="map").get(LATEST_DRAFT) if editor.game.has_map else None
    small = len(shown) < SMALL and len(drawn["borders"] if drawn else ()) <= SMALL_BORDERS
    regions = slow(_regions, editor.game, found, drawn, tray, keep=False, small=small)
    return {"regions": regions, "address": editor.address(), "shown": shown}


def _regions(game: Game, found: list[RulesetChoice], drawn: Json | None, tray: str) -> list[str]:
    working = found[0]
    outline = Outline(game, working.changes, has_icon=has_icon, provinces=provinces_of(game, drawn))
    problems = mark_errors(outline)
    new_table = None if problems else common.quick_table(game, outline.changes)
    trial = try_on_map(game, new_table, drawn) if new_table else None
    context = {
        "game": game,
        "outline": outline,
        "problems": problems,
        "cautions": mark_cautions(outline, trial.board) if trial else [],
        "open_tray": tray,
        "has_icon": has_icon,
        "unused": unused_changes(game, outline.standard, outline.rules),
        "differences": own_first(outline),
        "working": working,
        "rulesets": sorted(
            (each for each in found if not each.unsaved),
            key=lambda each: (each.saved, bool(each.changes), each.name.casefold()),
        ),
        "others": [(e.key.partition(":")[2], e.name) for e in found[1:] if e.unsaved],
        "trial": trial,
        "adjusted": new_table
        and rule_changes(game, *(in_force(game, r) for r in (new_table["rules"], outline.changes))),
    }
    return common.regions("workshop/rule_regions.html", ("chapters", "sidebar"), context)
