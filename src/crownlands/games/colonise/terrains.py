"""Says which terrains a ruleset uses, for the maps that place and draw them."""

from crownlands.core.maps.board import PLAINS, TERRAINS
from crownlands.core.maps.terrain import TerrainKind, Terrains
from crownlands.core.shapes import Json
from crownlands.core.support.memo import cached_by_value
from crownlands.games.colonise.engine.ruleset import Rules, Terrain, read_rules


@cached_by_value
def terrains(complete: Json) -> Terrains:
    """Those of a merged ruleset. Raises InvalidRecord."""
    return terrains_of(read_rules(complete))


def terrains_of(rules: Rules) -> Terrains:
    """None, unless the ruleset describes a terrain or has a condition that names one."""
    conditions = [
        *(bonus.when for bonus in rules.bonuses.values()),
        *(building.only for building in rules.buildings.values()),
        *(unit.only for unit in rules.units.values()),
    ]
    if not rules.terrain and not any("terrain" in condition for condition in conditions):
        return ()
    return tuple(_kind(name, rules.terrain.get(name, Terrain())) for name in rules.terrains)


def _kind(name: str, terrain: Terrain) -> TerrainKind:
    usual = name if name in TERRAINS else PLAINS
    return TerrainKind(name, terrain.look or usual, bool(terrain.garrison))
