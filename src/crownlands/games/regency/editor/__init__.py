"""How the Workshop writes Regency's scenarios: Colonise's map, and a country for each realm."""

from crownlands.core.scenario_editing import PositionEditor
from crownlands.games.regency.editor.editing import RegencyEditor

EDITOR: PositionEditor = RegencyEditor()
