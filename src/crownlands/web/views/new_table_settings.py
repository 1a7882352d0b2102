"""The settings on the form for a new table: those on offer, and the one that was chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request

from crownlands.core.game import Game
from crownlands.core.scenario_editing import Part
from crownlands.core.shapes import Json
from crownlands.web.routes.workshop.common import designs_of
from crownlands.workshop.scenario_drafts import editor_of
from crownlands.workshop.scenario_editor import find_scenario
from crownlands.workshop.scenario_review import playable


class ChosenSetting(NamedTuple):
    """The setting in which a new table is to begin."""

    key: str
    record: Json
    """Without its bots, since the form says who plays."""
    parts: Mapping[str, Part]
    bots: Mapping[str, str]


def saved_settings(request: Request, game: Game) -> list[str]:
    """A scenario on a map has its own seats and map, so the form has nothing to ask about it."""
    return [] if game.has_map else sorted(designs_of(request, game, "scenario").names())


def chosen_setting(request: Request, game: Game) -> ChosenSetting | None:
    """The one that the address names. Raises NoSuchDesign, or InvalidRecord for a faulty draft."""
    key = request.query_params.get("setting")
    if not key or game.has_map:
        return None
    draft = find_scenario(designs_of(request, game, "scenario"), key)
    record = playable(game, draft)
    told = {name: value for name, value in record["scenario"].items() if name != "bots"}
    parts = editor_of(game).parts(draft)
    return ChosenSetting(key, record | {"scenario": told}, parts, draft["scenario"]["bots"])
