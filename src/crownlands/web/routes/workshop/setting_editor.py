"""The setting editor's routes. Each answer redraws the setting and the side that saves it."""

import json
import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from crownlands.core.game import Game
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import split
from crownlands.tables.access.grants import Access
from crownlands.web.game_pages import game_named, pages_of, prefix_of
from crownlands.web.http.requests import Body, Visiting, body, service_of
from crownlands.web.http.responses import download, json_response
from crownlands.web.routes.workshop import common
from crownlands.web.views.table.scene import PageQuery, Scene
from crownlands.workshop import setting_drafts as drafts
from crownlands.workshop.editor import TabState
from crownlands.workshop.rule_library import SMALL, RulesetChoice, presets
from crownlands.workshop.setting_editor import SettingEditor, check, find_setting

router = APIRouter(route_class=common.ConfirmingRoute)
HOME = "/workshop/{name}/settings"


def _game(name: str) -> Game:
    game = game_named(name)
    if game.settings is None:
        raise HTTPException(404, f"The Workshop does not write settings for {game.title}.")
    return game


WithSettings = Annotated[Game, Depends(_game)]


def _editor(request: Request, game: WithSettings) -> SettingEditor:
    return SettingEditor(common.library_of(request, game), common.tab_of(request))


Editing = Annotated[SettingEditor, Depends(_editor)]


def _fields(editor: Editing, data: Body) -> common.EditorFields:
    return common.fields_for(editor, data)


Given = Annotated[common.EditorFields, Depends(_fields)]


@router.get(HOME)
def editor_page(request: Request, game: WithSettings, editor: Editing) -> Response:
    return common.workshop_page(
        request, "workshop/setting.html", game, "settings", answer=_answer(editor)
    )


@router.post(f"{HOME}/edits")
def edit(editor: Editing, given: Given) -> Response:
    editor.edit(given.edits)
    return json_response(_answer(editor))


@router.post(f"{HOME}/open")
def open_setting(editor: Editing, given: Given) -> Response:
    editor.open(given.name)
    return json_response(_answer(editor))


@router.post(f"{HOME}/save")
def save(editor: Editing, given: Given) -> Response:
    editor.save_as_titled()
    return json_response(_answer(editor))


@router.post(f"{HOME}/delete")
def delete(editor: Editing, given: Given) -> Response:
    editor.delete(given.name)
    return json_response(_answer(editor))


@router.post(f"{HOME}/discard")
def discard(editor: Editing, given: Given) -> Response:
    editor.discard(given.name)
    return json_response(_answer(editor))


@router.post(f"{HOME}/import")
def import_file(editor: Editing, data: Annotated[bytes, Depends(body("record"))]) -> Response:
    editor.import_file(data)
    return json_response(_answer(editor))


@router.get(f"{HOME}/export")
def export_file(request: Request, game: WithSettings, setting: str) -> Response:
    found = find_setting(common.designs_of(request, game, "setting"), setting)
    check(game, found)
    words = re.findall("[a-z0-9]+", drafts.title_of(found).lower()) or ["setting"]
    text = json.dumps(found, ensure_ascii=False, indent=2) + "\n"
    return download(text, "application/json", f"{'-'.join(words)}.json")


@router.post("/tables/{id}/setting")
def from_table(request: Request, visit: Visiting) -> Response:
    """Open the editor on the table as it stands, in a draft of its own."""
    game = _game(visit.table.setup.game.name)
    pages = pages_of(game)
    scene = Scene(service_of(request), visit.table, Access(), PageQuery(), pages.hold)
    title = scene.setup.scenario.title if scene.setup.scenario else ""
    setting = drafts.setting_at(scene.setup, scene.match.engine, title, pages.carried(scene))
    # A tab that has seen none of the drafts leaves them all as they are.
    editor = SettingEditor(common.library_of(request, game), TabState(seen="nothing"))
    editor.replace(setting, "", ask=False)
    query = urlencode({"draft": editor.draft.id})
    return RedirectResponse(f"{HOME.format(name=game.name)}?{query}", 303)


def _answer(editor: SettingEditor) -> Json:
    game, setting = editor.game, editor.draft.body
    # As text, since JavaScript would round the largest numbers.
    shown = json.dumps(setting)
    own = editor.library.designs.saved().items()
    rulesets = [*presets(game), *(RulesetChoice(f"saved:{n}", n, rules, True) for n, rules in own)]
    saved = {name: body == setting for name, body in editor.designs.saved().items()}
    listed = {
        "key": next((f"saved:{name}" for name in saved if saved[name]), f"draft:{editor.draft.id}"),
        "saved": saved,
        "others": [(each.id, f"Unsaved: {drafts.title_of(each.body)}") for each in editor.others()],
    }
    small = len(shown) < 4 * SMALL
    regions = slow(_regions, game, setting, rulesets, listed, keep=False, small=small)
    return {"regions": regions, "address": editor.address(), "shown": shown}


def _regions(game: Game, setting: Json, rulesets: list[RulesetChoice], listed: Json) -> list[str]:
    settings, (outline, problems, cautions) = drafts.settings_of(game), drafts.review(game, setting)
    length = split(length_path(game))
    rules = drafts.rules_besides(game, setting["rules"])
    same = (each.key for each in rulesets if drafts.rules_besides(game, each.changes) == rules)
    context = listed | {
        "game": game,
        "prefix": prefix_of(game),
        "scenario": setting["scenario"],
        "title": drafts.title_of(setting),
        "sheets": settings.sheets(setting, outline.rules),
        "length": next(value for value in outline.values() if value.path == length),
        "sections": [each for each in outline.sections if each.path[0] in settings.tables],
        "outline": outline,
        "problems": problems,
        "cautions": cautions,
        "rulesets": rulesets,
        "chosen": next(same, ""),
        "changed": list(Outline(game, rules).differences()),
        "open_tray": "",
    }
    return common.regions("workshop/setting_regions.html", ("chapters", "sidebar"), context)
