"""How the Workshop writes Colonise's scenarios: seats, what stands on the map, and goals."""

from crownlands.core.scenario_editing import PositionEditor
from crownlands.games.colonise.editor.editing import ColoniseEditor

EDITOR: PositionEditor = ColoniseEditor()
