"""NanoRegent's settings: prepared countries, the world's Aspects and a timeline."""

from crownlands.core.settings import Settings
from crownlands.games.nanoregent.settings.editing import NanoRegentSettings

SETTINGS: Settings = NanoRegentSettings()
