"""The map in the scenario editor: a position that may be faulty, set out with the game's pieces."""

from collections.abc import Sequence

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.maps.board import Board
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Army, Construction, Counts, Siege, State
from crownlands.games.colonise.pages.pieces import Piece, piece

_MOST = 10**9


class EditorMap:
    """Shows a position whose names are all known. A count that cannot be drawn is left out."""

    def __init__(self, rules: Rules, board: Board, seats: Sequence[str], position: Json) -> None:
        self._state = state = State.blank(rules, board, tuple(seats))
        state.factions = position.get("factions", {})
        for name, units in position.get("garrisons", {}).items():
            state.provinces[name].garrison = _drawn(units) or None
        for name, given in position.get("provinces", {}).items():
            at = state.provinces[name]
            at.owner, at.buildings = given.get("owner"), _drawn(given.get("buildings", {}))
            if (work := given.get("construction")) and _drawn(work):
                at.construction = Construction(work["building"], work["turns"])
            if (army := given.get("army")) and (units := _drawn(army["units"])):
                at.army = Army(army["owner"], units)
                if at.owner not in (None, army["owner"]):
                    held = _drawn(given.get("siege", {})).get("turns", 0)
                    at.siege = Siege(held, board.neighbours[name][0])

    def pieces(self, map_svg: MapSvg) -> list[Piece]:
        return [piece(self._state, map_svg, at) for at in self._state.places]


def _drawn(counts: Json) -> Counts:
    return {kind: n for kind, n in counts.items() if isinstance(n, int) and 0 < n <= _MOST}
