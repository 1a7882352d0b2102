"""A game's rulebook and How to play, for a table, a ruleset or Home's game. They are internal."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from crownlands import defaults, setups
from crownlands.core.game import Engine, Game
from crownlands.lab.rules.outline import rule_changes
from crownlands.lab.rules.validation import stand_in
from crownlands.web.game_pages import game_named, pages_of, prefix_of
from crownlands.web.http.requests import Visiting
from crownlands.web.routes.workshop.common import library_of, quick_table
from crownlands.web.views.rendering import page
from crownlands.web.views.table.drawing import draw
from crownlands.web.views.table.scene import PageQuery, Scene
from crownlands.workshop.rule_library import RulesetChoice

router = APIRouter(include_in_schema=False)


@router.get("/games/{name}/rulebook")
@router.get("/games/{name}/how-to-play")
def game_rules(request: Request, name: str, rules: str = "", whole: bool = False) -> Response:
    """`rules` is a key of the browser's library. `whole` adds the rules that are not in use."""
    game = game_named(name)
    chosen = library_of(request, game).find(rules) if rules else None
    usual = pages_of(game).quick_start
    order = quick_table(game, chosen.changes) if chosen else defaults.with_rules(usual)
    seats, board = [seat["name"] for seat in order["seats"]], stand_in(game, order["rules"])
    setup = setups.arrange(name, seats, order["rules"], board)
    return _rules_page(request.url.path, game, game.start(setup), None, chosen, whole=whole)


@router.get("/tables/{id}/rulebook")
@router.get("/tables/{id}/how-to-play")
def table_rules(request: Request, visit: Visiting, whole: bool = False) -> Response:
    return draw(request, visit, PageQuery(), partial(_table_rules, request.url.path, whole=whole))


def _table_rules(path: str, scene: Scene, *, whole: bool) -> Response:
    game, engine = scene.setup.game, scene.match.engine
    return _rules_page(path, game, engine, f"/tables/{scene.id}", None, whole=whole)


def _rules_page(
    path: str,
    game: Game,
    engine: Engine[Any],
    home: str | None,
    chosen: RulesetChoice | None,
    *,
    whole: bool,
) -> Response:
    name = "rulebook" if path.endswith("/rulebook") else "how_to_play"
    return page(
        f"{prefix_of(game)}/{name}.html",
        game=game,
        book=pages_of(game).reference(engine),
        home=home,
        house_rules=rule_changes(game, engine.rules, seats=game.countries(engine)),
        ruleset=chosen.name if chosen else "",
        query=f"?{urlencode({'rules': chosen.key})}" if chosen else "",
        whole=whole,
    )
