"""How the Workshop writes NanoRegent's scenarios: countries, the world's Aspects and a timeline."""

from crownlands.core.scenario_editing import PositionEditor
from crownlands.games.nanoregent.editor.editing import NanoRegentEditor

EDITOR: PositionEditor = NanoRegentEditor()
