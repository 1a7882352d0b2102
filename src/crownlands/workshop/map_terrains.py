"""Brings the terrains of a designer's rulesets to the map editor."""

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import STANDARD, TerrainKind, Terrains
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.storage.designs import Designs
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


def repaint(maps: Designs, old: str, new: str) -> None:
    """Give a terrain its new name on the latest map in progress. Saved maps stay as they are."""
    for draft in maps.drafts()[:1]:
        board = Board.read(draft.body)
        if renamed := {name: new for name, kind in board.terrain.items() if kind == old}:
            maps.put_draft(board.with_terrain(board.terrain | renamed).dump(), draft.id, [draft])


def _terrains_under(game: Game, changes: Json) -> Terrains:
    try:
        return catalog.terrains(game, setups.ruleset(game, changes))
    except InvalidRecord:
        return ()
