"""The terrains that the map editor offers, from a designer's rulesets."""

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.terrain import STANDARD, TerrainKind, Terrains
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.workshop.rule_library import RuleLibrary, is_small


def terrains_under(game: Game, changes: Json) -> Terrains:
    """Those that these house rules use. Rules with errors have none."""
    return slow(_terrains_under, game, changes, small=is_small(changes))


def palette(library: RuleLibrary) -> Terrains:
    """Those of the rules in the editor, or else the five, then those of every other ruleset."""
    working, *others = (terrains_under(library.game, each.changes) for each in library.choices())
    found: dict[str, TerrainKind] = {}
    for terrains in (working or STANDARD, *others):
        for kind in terrains:
            found.setdefault(kind.name, kind)
    return tuple(found.values())


def _terrains_under(game: Game, changes: Json) -> Terrains:
    try:
        return catalog.terrains(game, setups.ruleset(game, changes))
    except InvalidRecord:
        return ()
