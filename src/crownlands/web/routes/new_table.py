"""The form for a new table, and the files that it reads. These routes are internal."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from crownlands import catalog, defaults, files, setups
from crownlands.atlas import islands
from crownlands.core.game import Game
from crownlands.core.scenario_editing import Part
from crownlands.core.shapes import MAX_VALUES, Json, check_format, fit
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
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
from crownlands.web.views.new_table_settings import (
    ChosenSetting,
    chosen_setting,
    saved_settings,
    shipped_settings,
)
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
    seat: str | None = None
    """The seat's own name, if its player goes by another, as in a setting."""
    part: Part | None = None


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
    setting = chosen_setting(request, game)
    boards = {slug: islands.island(slug) for slug in islands.EVERY if game.has_map and not setting}
    seats = _form_seats(game, after, setting, online=online)
    seated = sum(seat.player != "nobody" for seat in seats)
    fairest = defaults.rules_for(game, PlayerCounts(seated)).preset
    rulesets = new_table_rules.ruleset_options(
        request, game, fairest, after, setting.record["rules"] if setting else None
    )
    chosen = request.query_params.get("rules", "").removeprefix("preset:")
    chosen = new_table_rules.OF_SETTING if setting else chosen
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
        setting=setting,
        settings=saved_settings(request, game),
        shipped={} if after else shipped_settings(game),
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


def _form_seats(
    game: Game, after: Table | None, setting: ChosenSetting | None, *, online: bool
) -> list[FormSeat]:
    """The seats of the last episode, then those of a setting, then spare ones."""
    pages, parts = pages_of(game), setting.parts if setting else {}
    seated, options = (after.setup.seats, after.options) if after else ((), Options())
    called = {seat: options.name_of(seat) for seat in seated}
    offered = dict.fromkeys([*pages.names, *SEAT_NAMES])
    spare = [name for name in offered if name not in (*seated, *called.values(), *parts)]
    called |= dict(zip([seat for seat in parts if seat not in seated], spare, strict=False))
    called |= {name: name for name in spare if name not in called.values()}
    # A setting's map has no room left for a newcomer.
    most = len(parts) if parts and game.has_map else max(pages.players[-1], len(SEAT_NAMES))
    seats = tuple(called)[:most]
    arms = arms_by_seat(seats, options)
    playing = seated or seats[: max(pages.players[0], len(parts))]
    rival = "guest" if online else "normal" if parts and not after else "person"
    bots = setting.bots if setting and not after else {}
    players = {
        **dict.fromkeys(playing, rival),
        playing[0]: "person",
        **{seat: bots.get(seat, "person") for seat in parts if bots and not online},
        **dict.fromkeys(options.gm_runs, "gm"),
        **{seat: catalog.bot_in_play(game, level) for seat, level in options.bots.items()},
        **dict.fromkeys([*options.guests, *options.free], "guest"),
    }
    return [
        FormSeat(
            called[seat],
            arms[seat],
            players.get(seat, "nobody"),
            seat in seated,
            None if called[seat] == seat else seat,
            None if seat in seated else parts.get(seat),
        )
        for seat in seats
    ]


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
