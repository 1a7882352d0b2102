"""The settings on the form for a new table: those on offer, and the one that was chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request

from crownlands.core.game import Game
from crownlands.core.settings import Part
from crownlands.core.shapes import Json
from crownlands.web.routes.workshop.common import designs_of
from crownlands.workshop.setting_drafts import settings_of
from crownlands.workshop.setting_editor import check, find_setting


class ChosenSetting(NamedTuple):
    """The setting in which a new table is to begin."""

    key: str
    record: Json
    parts: Mapping[str, Part]


def saved_settings(request: Request, game: Game) -> list[str]:
    return sorted(designs_of(request, game, "setting").names()) if game.settings else []


def chosen_setting(request: Request, game: Game) -> ChosenSetting | None:
    """The one that the address names. Raises NoSuchDesign, or InvalidRecord for a faulty draft."""
    key = request.query_params.get("setting")
    if not key:
        return None
    settings, record = settings_of(game), find_setting(designs_of(request, game, "setting"), key)
    check(game, record)
    return ChosenSetting(key, record, settings.parts(record))
