"""The form for a new table, and the files that it reads. These routes are internal."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from crownlands import catalog, defaults, files, setups
from crownlands.atlas import islands
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
from crownlands.core.shapes import MAX_VALUES, Json, check_format, fit
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
from crownlands.core.text import distinct_names
from crownlands.lab.rules.cautions import cautions
from crownlands.tables.lifecycle import next_table
from crownlands.tables.options import Options
from crownlands.tables.table import Table
from crownlands.web.game_pages import game_named, pages_of
from crownlands.web.http.requests import Body, Hosting, body, greet, read_form, service_of
from crownlands.web.http.responses import json_response
from crownlands.web.routes.workshop.common import designs_of
from crownlands.web.server.limits import LARGE
from crownlands.web.views import new_table_rules
from crownlands.web.views.expansions import expansions
from crownlands.web.views.heraldry import SEAT_NAMES, Arms, arms_by_seat
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.opponents import opponents
from crownlands.web.views.rendering import page
from crownlands.workshop.rule_library import WORKING

router = APIRouter(include_in_schema=False)


class FormSeat(NamedTuple):
    """One seat's row in the form."""

    name: str
    arms: Arms
    player: str
    carried: bool
    """Whether the seat comes from the last episode."""


@router.get("/games/{name}/new")
def new_table(request: Request, name: str, online: bool = False) -> Response:
    return _form(request, game_named(name), None, online=online)


@router.get("/tables/{id}/next")
def next_episode(request: Request, visit: Hosting) -> Response:
    game = visit.table.setup.game
    if pages_of(game).sequel is None or not visit.table.state.match.over:
        raise HTTPException(409, "Only a finished episode has a next one.")
    if id := next_table.existing_episode(service_of(request).store, visit.table):
        return RedirectResponse(f"/tables/{id}", 303)
    return _form(request, game, visit.table)


def _form(request: Request, game: Game, after: Table | None, *, online: bool = False) -> Response:
    boards = {slug: islands.island(slug) for slug in islands.EVERY if game.has_map}
    seats = _form_seats(game, after, online=online)
    seated = sum(seat.player != "nobody" for seat in seats)
    fairest = defaults.rules_for(game, PlayerCounts(seated)).preset
    rulesets = new_table_rules.ruleset_options(request, game, fairest, after)
    chosen = request.query_params.get("rules", "").removeprefix("preset:")
    chosen_map = request.query_params.get("map")
    maps = {
        f"saved:{name}": (name, {"saved": name})
        for name in designs_of(request, game, "map").names()
    }
    if chosen_map == WORKING:
        maps[WORKING] = "The map in progress", {}
    response = page(
        "pages/new_table.html",
        game=game,
        pages=pages_of(game),
        after=after,
        options=after.options if after else Options(assist="full"),
        places=seats,
        bots=opponents(game),
        own_maps=maps,
        chosen_map=chosen_map,
        presets=rulesets,
        roomiest=max(expansions(game), key=lambda each: each.players[-1], default=None),
        chosen=chosen if chosen in rulesets else None,
        large_island=islands.LARGE,
        islands=[(slug, board, map_svg_of(board)) for slug, board in boards.items()],
    )
    greet(request, response)
    return response


def _form_seats(game: Game, after: Table | None, *, online: bool) -> list[FormSeat]:
    pages = pages_of(game)
    seated, options = (after.setup.seats, after.options) if after else ((), Options())
    names = tuple(dict.fromkeys([*seated, *pages.names, *SEAT_NAMES]))
    names = names[: max(pages.players[-1], len(SEAT_NAMES))]
    arms = arms_by_seat(names, options)
    playing = seated or names[: pages.players[0]]
    players = {
        **dict.fromkeys(playing, "person"),
        **dict.fromkeys(playing[1:] if online else (), "guest"),
        **dict.fromkeys(options.gm_runs, "gm"),
        **{seat: catalog.bot_in_play(game, level) for seat, level in options.bots.items()},
        **dict.fromkeys([*options.guests, *options.free], "guest"),
    }
    return [FormSeat(n, arms[n], players.get(n, "nobody"), n in seated) for n in names]


@router.post("/games/{name}/scenario")
def read_scenario(name: str, data: Body) -> Response:
    game = game_named(name)
    scenario = pages_of(game).scenario
    if scenario is None:
        raise HTTPException(404, "This game has no form for a scenario.")
    given = fit(_read_with_rules(data, "scenario"), dict[str, Json], "scenario")
    return json_response(scenario(setups.ruleset(game, given.get("rules")), given.get("seats", {})))


@router.post("/games/{name}/rules")
def rules_in_force(name: str, data: Body) -> Response:
    filled = fit(_read_with_rules(data, "form"), new_table_rules.RulesForm, "form")
    return json_response(new_table_rules.in_force(game_named(name), filled))


def _read_with_rules(data: bytes, where: str) -> Json:
    """A form that holds a ruleset may have as many values as any file."""
    return slow(read_form, data, where, MAX_VALUES, keep=False, small=len(data) <= LARGE)


@router.post("/games/{name}/ruleset")
def read_ruleset(name: str, data: Annotated[bytes, Depends(body("ruleset"))]) -> Response:
    """A file's house rules, and what its user should know of them."""
    game = game_named(name)
    changes = check_format(files.parse(data, "ruleset"), "ruleset")
    rules = setups.ruleset(game, changes)
    return json_response({"changes": changes, "rules": rules, "loops": cautions(game, rules)})


@router.post("/files/map")
def read_map(data: Annotated[bytes, Depends(body("map"))]) -> Response:
    board = Board.read(files.parse(data, "map"))
    distinct_names.check_map(board)
    return json_response(board.dump())
