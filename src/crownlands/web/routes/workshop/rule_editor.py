"""The ruleset editor. The server keeps each tab's draft, and words every change to it."""

import json
from typing import Annotated

import msgspec
import tomli_w
from fastapi import APIRouter, Depends, Request, Response

from crownlands import files
from crownlands.core.game import Game
from crownlands.core.shapes import FORMAT, Json, check_format, fit
from crownlands.core.slow import slow
from crownlands.lab.rules.outline import Outline, told
from crownlands.lab.rules.soundness import house_rules, in_force
from crownlands.lab.rules.unused import unused_changes
from crownlands.web.game_pages import game_named
from crownlands.web.http.forms import read_form
from crownlands.web.http.requests import Body, body
from crownlands.web.routes.api import json_response
from crownlands.web.routes.workshop import library
from crownlands.web.routes.workshop.consent import AskingRoute
from crownlands.web.routes.workshop.library import SMALL, WORKING, Ruleset, ruleset_called, rulesets
from crownlands.web.routes.workshop.shell import designs_of, workshop_page
from crownlands.web.routes.workshop.tabs import Tab
from crownlands.web.views.icons import has_icon
from crownlands.web.views.rendering import templates
from crownlands.workshop.diagnostics import mark_errors, mark_loops
from crownlands.workshop.editing import RuleEdit, check_size, edited, unfinished

router = APIRouter(prefix="/workshop/{name}/rules", route_class=AskingRoute)

Named = Annotated[Game, Depends(game_named)]

_LABELS = ("Standard", "Default", "House rules", "Your rules", "The table’s rules", "Unchanged")
"""What forms and reports call other rules, besides the presets."""


class _Asked(msgspec.Struct):
    """Each route reads the fields that it needs."""

    edits: Annotated[list[RuleEdit], msgspec.Meta(max_length=50)] = []
    name: str = ""
    shown: str | None = None


class _RulesTab(Tab):
    noun = "preset"

    def __init__(self, request: Request, game: Named) -> None:
        super().__init__(request, game, designs_of(request, game, "ruleset"))

    def starting(self) -> Json:
        return library.fairest(self.game, library.usual_seats(self.game)).changes

    def built_in(self) -> dict[str, Json]:
        return {each.name: each.changes for each in library.presets(self.game)}

    def read(self, shown: str) -> Json:
        return unfinished(self.game, files.parse(shown.encode(), "ruleset"))


InTab = Annotated[_RulesTab, Depends(_RulesTab)]


def _asked(data: Body) -> _Asked:
    return fit(read_form(data), _Asked, "request")


Asked = Annotated[_Asked, Depends(_asked)]


@router.get("")
def editor(request: Request, game: Named, tab: InTab) -> Response:
    context = {"answer": _answer(tab), "sections": Outline(game, {}).sections}
    return workshop_page(request, "workshop/rules.html", game, "rules", **context)


@router.post("/edits")
def edit(game: Named, tab: InTab, asked: Asked) -> Response:
    changes = tab.show(asked.shown)
    small = len(json.dumps(changes)) * len(asked.edits) < 5 * SMALL
    tab.keep(slow(_edited, game, changes, asked.edits, keep=False, small=small))
    return json_response(_answer(tab))


@router.post("/open")
def open_ruleset(request: Request, game: Named, tab: InTab, asked: Asked) -> Response:
    tab.replace(ruleset_called(request, game, asked.name).changes, "Open anyway")
    return json_response(_answer(tab))


@router.post("/save")
def save(game: Named, tab: InTab, asked: Asked) -> Response:
    changes = tab.show(asked.shown)
    in_force(game, changes)
    tab.save(asked.name.strip(), changes, _LABELS)
    return json_response(_answer(tab))


@router.post("/delete")
def delete(tab: InTab, asked: Asked) -> Response:
    tab.show(asked.shown)
    tab.delete(asked.name)
    return json_response(_answer(tab))


@router.post("/discard")
def discard(tab: InTab, asked: Asked) -> Response:
    tab.show(asked.shown)
    tab.discard(asked.name)
    return json_response(_answer(tab))


@router.post("/import")
def import_file(
    game: Named, tab: InTab, data: Annotated[bytes, Depends(body("ruleset"))]
) -> Response:
    changes = slow(_house_rules_in, game, data, keep=False, small=len(data) < SMALL)
    tab.replace(changes, "Import anyway")
    return json_response(_answer(tab))


@router.get("/export")
def export_file(request: Request, game: Named, rules: str = WORKING) -> Response:
    changes = ruleset_called(request, game, rules).changes
    heading = f"# House rules for {game.title}: only what differs from the standard rules.\n\n"
    return Response(
        heading + tomli_w.dumps({"format": FORMAT, **changes}),
        media_type="application/toml",
        headers={"Content-Disposition": f'attachment; filename="{game.name}-rules.toml"'},
    )


def _house_rules_in(game: Game, data: bytes) -> Json:
    changes = house_rules(game, check_format(files.parse(data, "ruleset"), "ruleset"))
    check_size(Outline(game, changes))
    return changes


def _edited(game: Game, changes: Json, edits: list[RuleEdit]) -> Json:
    for each in edits:
        changes = edited(Outline(game, changes), each)
    return changes


def _answer(tab: _RulesTab) -> Json:
    # As text, since JavaScript would round the largest numbers.
    shown, found = json.dumps(tab.draft.body), rulesets(tab.request, tab.game, tab.draft)
    regions = slow(_regions, tab.game, found, keep=False, small=len(shown) < SMALL)
    return {"regions": regions, "address": tab.address(), "shown": shown}


def _regions(game: Game, found: list[Ruleset]) -> list[str]:
    working = found[0]
    outline = Outline(game, working.changes, has_icon=has_icon)
    problems = mark_errors(outline)
    order = None if problems else library.quick_table(game, outline.changes)
    context = {
        "game": game,
        "outline": outline,
        "problems": problems,
        "loops": [] if problems else mark_loops(outline),
        "idle": unused_changes(game, outline.standard, outline.rules),
        "differences": library.own_first(outline),
        "working": working,
        "rulesets": sorted(
            (each for each in found if not each.unsaved),
            key=lambda each: (each.saved, bool(each.changes), each.name.casefold()),
        ),
        "others": [(e.key.partition(":")[2], e.name) for e in found[1:] if e.unsaved],
        "order": order,
        "adjusted": order
        and told(game, *(in_force(game, r) for r in (order["rules"], outline.changes))),
    }
    module = templates().get_template("workshop/regions.html").make_module(context)
    return [str(vars(module)[name]()) for name in ("chapters", "ledger")]
