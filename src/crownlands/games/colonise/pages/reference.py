"""The reference, with an icon for each resource, building and unit."""

from collections.abc import Iterable
from itertools import cycle

from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.presentation.glossary import ICONS
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.web.views.icons import has_icon

_SPARE_RESOURCES = ("gem", "package", "droplet", "leaf", "flame", "shell")
_SPARE_BUILDINGS = ("landmark", "church", "warehouse", "school", "factory", "house", "lamp")
_SPARE_UNITS = ("shield-half", "swords", "hammer", "star", "feather", "footprints")


class IllustratedReference(Reference):
    """What pages and paper show of a ruleset. Their templates call it `book`."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.resource_icons = _icons(rules.start, _SPARE_RESOURCES)
        self.building_icons = _icons(rules.buildings, _SPARE_BUILDINGS)
        self.unit_icons = _icons(rules.units, _SPARE_UNITS)


def _icons(names: Iterable[str], spares: tuple[str, ...]) -> dict[str, str]:
    """What a designer adds gets the icon of that name, if there is one, or else a spare."""
    spare = cycle(spares)
    return {n: ICONS.get(n) or (n if has_icon(n) else next(spare)) for n in names}
