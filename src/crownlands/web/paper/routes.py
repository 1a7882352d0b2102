"""The kit of a game, of a designer's work, or of a table. These routes are internal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from crownlands import catalog, defaults, setups
from crownlands.atlas import islands
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game
from crownlands.core.maps.board import Board
from crownlands.core.rulesets import value_at, with_values
from crownlands.core.shapes import Json, quote, suggest
from crownlands.core.suggestions import PlayerCounts
from crownlands.lab.rules.outline import rule_changes
from crownlands.lab.rules.validation import seat_counts
from crownlands.lab.run.plan import SEATS
from crownlands.storage.designs import LATEST_DRAFT
from crownlands.web.game_pages import game_named
from crownlands.web.http.requests import Visiting
from crownlands.web.paper.kit import SIZES, Kit, Paper, Seat
from crownlands.web.routes.workshop.common import designs_of, library_of
from crownlands.web.views.heraldry import ARMS
from crownlands.web.views.rendering import page
from crownlands.web.views.table.drawing import draw
from crownlands.web.views.table.scene import PageQuery, Scene
from crownlands.workshop.map_editor import island_names
from crownlands.workshop.rule_library import WORKING

router = APIRouter(include_in_schema=False)

USUAL_PLAYERS = 4
FEWEST_FOR_TEAMS = 4


@dataclass
class KitRequest:
    """The choices that every kit's form has, read from the address."""

    paper: Literal["a4", "letter"] = "a4"
    board: Literal["tiled", "single"] = "tiled"
    part: Annotated[list[str] | None, Query()] = None
    """None for all. The form always sends an empty one, so that ticking none is a choice too."""


class KitMenu(NamedTuple):
    """A further menu in the form, such as that of the rules or the map."""

    name: str
    options: Mapping[str, str]
    chosen: str


Ordered = Annotated[KitRequest, Depends()]


@router.get("/games/{name}/paper")
def game_kit(
    request: Request,
    name: str,
    order: Ordered,
    rules: str = "",
    map: str = islands.NAMES[0],
    players: Annotated[int, Query(ge=1, le=len(ARMS))] = USUAL_PLAYERS,
    teams: Annotated[int | None, Query(ge=0, le=len(ARMS))] = None,
) -> Response:
    game = game_named(name)
    fair = defaults.rules_for(game, PlayerCounts(players)).preset
    library = library_of(request, game)
    ruleset = library.find(rules or f"preset:{fair}")
    menus = [KitMenu("rules", {each.key: each.name for each in library.choices()}, ruleset.key)]
    counts, chosen = seat_counts(game, ruleset.changes), None
    if game.has_map:
        chosen, menu = _map(request, game, map)
        menus.append(menu)
        room = len(
            (catalog.board(chosen) if isinstance(chosen, str) else Board.read(chosen)).provinces
        )
        counts = [count for count in counts if count <= room] or counts
    count = min(counts, key=lambda each: abs(each - players))
    menus.append(KitMenu("players", {str(each): str(each) for each in counts}, str(count)))
    complete = setups.ruleset(game, ruleset.changes)
    if game.teams_rule and count >= FEWEST_FOR_TEAMS:
        in_rules = value_at(complete, game.teams_rule)
        menus.append(menu := _teams(count, in_rules if isinstance(in_rules, int) else 0, teams))
        complete = with_values(complete, {game.teams_rule: int(menu.chosen)})
    setup = setups.arrange(name, SEATS[:count], complete, chosen)
    seats = [Seat("", arms) for arms in ARMS[:count]]
    book = f"/games/{name}/how-to-play" + f"?{urlencode({'rules': rules})}" * bool(rules)
    back = f"/workshop/{name}/rules" if WORKING in (rules, map) else book
    return _kit_page(game, game.start(setup), seats, setup.board, order, menus, back)


@router.get("/tables/{id}/paper")
def table_kit(request: Request, visit: Visiting, order: Ordered) -> Response:
    return draw(request, visit, PageQuery(), partial(_table_kit, order))


def _table_kit(order: KitRequest, scene: Scene) -> Response:
    setup, seats = scene.setup, [Seat(*each) for each in scene.arms.items()]
    home = f"/tables/{scene.id}"
    return _kit_page(setup.game, scene.match.engine, seats, setup.board, order, [], home)


def _teams(players: int, in_rules: int, asked: int | None) -> KitMenu:
    """The rules' own number of teams, unless another that suits the players was asked for."""
    counts = sorted({0, in_rules, *range(2, players // 2 + 1)})
    options = {str(count): str(count or "None") for count in counts}
    return KitMenu("teams", options, str(asked if asked in counts else in_rules))


def _map(request: Request, game: Game, key: str) -> tuple[str | Json, KitMenu]:
    """An island is given by name, so that it is fitted to the rules' terrain."""
    kept = designs_of(request, game, "map")
    draft = kept.get(LATEST_DRAFT)
    options = island_names() | {f"saved:{name}": name for name in kept.names()}
    if draft is not None:
        options[WORKING] = "Work in progress"
    elif key == WORKING:
        key = islands.NAMES[0]
    menu = KitMenu("map", options, key)
    if key in islands.EVERY:
        return key, menu
    found = draft if key == WORKING else key in options and kept.get(key.removeprefix("saved:"))
    if not found:
        raise HTTPException(404, "There is no such map. It may have been deleted.")
    return found, menu


def _kit_page(
    game: Game,
    engine: Engine[Any],
    seats: Sequence[Seat],
    board: Board | None,
    order: KitRequest,
    menus: Sequence[KitMenu],
    back: str,
) -> Response:
    if game.paper is None:
        raise HTTPException(404, f"{game.title} has no kit to print.")
    paper: Paper = catalog.part(game.paper)
    differences = rule_changes(game, engine.rules, seats=game.countries(engine))
    changes = [f"{each.subject}: {each.change}" for each in differences]
    tiled = order.board == "tiled"
    kit = Kit(game, engine, seats, board, SIZES[order.paper], tiled, paper.credit, changes)
    parts = {part.name: part for part in paper.parts(kit)}
    chosen = list(parts) if order.part is None else [name for name in order.part if name]
    for name in chosen:
        if name not in parts:
            raise InvalidRecord(f"The kit has no part {quote(name)}. {suggest(name, parts)}")
    form = {"parts": parts.values(), "chosen": chosen, "sizes": SIZES.values(), "menus": menus}
    return page("paper/kit.html", kit=kit, styles=paper.styles, back=back, **form)
