"""The settings on the form for a new table: those on offer, and the one that was chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request

from crownlands import setups
from crownlands.catalog import scenarios
from crownlands.core.game import Game
from crownlands.core.records.record import read_record
from crownlands.core.scenario_editing import Part
from crownlands.core.shapes import Json
from crownlands.tables.progress import is_for_groups
from crownlands.web.game_pages import countries_of
from crownlands.web.routes.workshop.common import designs_of
from crownlands.workshop.scenario_drafts import editor_of
from crownlands.workshop.scenario_editor import find_scenario
from crownlands.workshop.scenario_review import playable

SHIPPED = "shipped:"


class ChosenSetting(NamedTuple):
    """The setting in which a new table is to begin."""

    key: str
    record: Json
    """Without its bots, since the form says who plays."""
    parts: Mapping[str, Part]
    bots: Mapping[str, str]
    shipped: str | None = None
    """Its name, if it ships. The server then supplies its map, position and story."""


def shipped_settings(game: Game) -> dict[str, str]:
    """The titles of those that ship for a group, by their keys."""
    return {
        SHIPPED + each.name: each.title
        for each in scenarios.shipped()
        if each.game == game.name and is_for_groups(each.name)
    }


def saved_settings(request: Request, game: Game) -> list[str]:
    """A scenario on a map has its own seats and map, so the form has nothing to ask about it."""
    return [] if game.has_map else sorted(designs_of(request, game, "scenario").names())


def chosen_setting(request: Request, game: Game) -> ChosenSetting | None:
    """The one that the address names. Raises NoSuchDesign, or InvalidRecord for a faulty draft."""
    key = request.query_params.get("setting", "")
    if key in shipped_settings(game):
        return _shipped(key.removeprefix(SHIPPED))
    if not key or game.has_map:
        return None
    draft = find_scenario(designs_of(request, game, "scenario"), key)
    record = playable(game, draft)
    told = {name: value for name, value in record["scenario"].items() if name != "bots"}
    parts = editor_of(game).parts(draft)
    return ChosenSetting(key, record | {"scenario": told}, parts, draft["scenario"]["bots"])


def _shipped(name: str) -> ChosenSetting:
    record = scenarios.record(name)
    match, told = setups.reopen(read_record(record)), record["scenario"]
    countries = countries_of(match.setup, match.engine)
    parts = {
        seat: Part(countries[seat], seat) if seat in countries else Part(seat)
        for seat in match.seats
    }
    return ChosenSetting(SHIPPED + name, record, parts, told.get("bots", {}), name)
