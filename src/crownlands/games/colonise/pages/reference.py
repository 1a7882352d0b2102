"""The reference, with an icon for each resource, building, unit and faction."""

from markupsafe import Markup

from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.pages.icons import icons_of
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terrains import terrains_of
from crownlands.web.views.maps import swatch


class IllustratedReference(Reference):
    """What pages and paper show of a ruleset. Their templates call it `book`."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.resource_icons = icons_of(rules, "start")
        self.building_icons = icons_of(rules, "buildings")
        self.unit_icons = icons_of(rules, "units")
        self.faction_icons = icons_of(rules, "factions")

    def swatch(self, terrain: str) -> Markup:
        return swatch(terrain, terrains_of(self.rules))
