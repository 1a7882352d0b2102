"""The icon of each resource, building, unit and faction of a ruleset."""

from typing import Literal

from crownlands.core.icon_files import has_icon
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.presentation.icons import BUILDINGS, FACTIONS, RESOURCES, UNITS

_SETS = {"start": RESOURCES, "buildings": BUILDINGS, "units": UNITS, "factions": FACTIONS}


def icons_of(
    rules: Rules, table: Literal["start", "buildings", "units", "factions"]
) -> dict[str, str]:
    """By name, for the templates' `icon`. The resources are the table `start`."""
    chosen = {name: getattr(entry, "icon", "") for name, entry in getattr(rules, table).items()}
    return _SETS[table].assign(chosen, has_icon)
