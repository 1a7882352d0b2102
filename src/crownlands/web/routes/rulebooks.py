"""A game's rulebook and How to play, with a table's numbers or with Home's. They are internal."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from crownlands import defaults, setups
from crownlands.core.game import Engine, Game
from crownlands.lab.rules.outline import rule_changes
from crownlands.web.game_pages import game_named, pages_of, prefix_of
from crownlands.web.http.requests import Visiting
from crownlands.web.views.rendering import page
from crownlands.web.views.table.drawing import draw
from crownlands.web.views.table.scene import PageQuery, Scene

router = APIRouter(include_in_schema=False)


@router.get("/games/{name}/rulebook")
@router.get("/games/{name}/how-to-play")
def game_rules(request: Request, name: str) -> Response:
    game = game_named(name)
    order = defaults.with_rules(pages_of(game).quick_start)
    setup = setups.arrange(name, [seat["name"] for seat in order["seats"]], order["rules"])
    return _rules_page(request.url.path, game, game.start(setup), None)


@router.get("/tables/{id}/rulebook")
@router.get("/tables/{id}/how-to-play")
def table_rules(request: Request, visit: Visiting) -> Response:
    return draw(request, visit, PageQuery(), partial(_table_rules, request.url.path))


def _table_rules(path: str, scene: Scene) -> Response:
    return _rules_page(path, scene.setup.game, scene.match.engine, f"/tables/{scene.id}")


def _rules_page(path: str, game: Game, engine: Engine[Any], home: str | None) -> Response:
    name = "rulebook" if path.endswith("/rulebook") else "how_to_play"
    book, changes = pages_of(game).reference(engine), rule_changes(game, engine.rules)
    return page(
        f"{prefix_of(game)}/{name}.html", game=game, book=book, home=home, house_rules=changes
    )
