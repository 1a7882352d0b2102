"""The map against which the rule editor checks its rules, and on which it plays them."""

from typing import NamedTuple

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import lacking_terrains
from crownlands.core.shapes import Json
from crownlands.lab.rules.validation import named_provinces


class MapTrial(NamedTuple):
    """How a new table fares on the map last in the map editor, or else on the usual island."""

    order: Json
    """The body for `POST /api/tables`."""
    board: Board | None = None
    """None if the game has no map."""
    matters: bool = False
    """Whether the rules name terrain or Provinces. Other rules are played on the usual island."""
    refusal: str = ""
    """Why the game cannot begin there."""
    set_aside: str = ""
    """Why the editor's map is refused, if the usual island stands in for it."""


def provinces_of(game: Game, drawn: Json | None) -> tuple[str, ...]:
    """Those that a rule may name, given the map editor's draft."""
    if not game.has_map:
        return ()
    return (Board.read(drawn) if drawn else catalog.board()).provinces


def try_on_map(game: Game, order: Json, drawn: Json | None) -> MapTrial:
    """Set out the table of `order`, whose rules are valid, given the map editor's draft."""
    if not game.has_map:
        return MapTrial(order)
    matters = bool(catalog.terrains(game, order["rules"]) or named_provinces(game, order["rules"]))
    if not (matters and drawn):
        return _tried(game, order)._replace(matters=matters)
    own = _tried(game, order | {"map": drawn})
    if own.refusal and not (usual := _tried(game, order)).refusal:
        return usual._replace(matters=True, set_aside=own.refusal)
    return own._replace(matters=True)


def refusal(game: Game, order: Json, board: Board) -> str:
    """Why the table of `order` cannot begin on a map, or nothing."""
    undrawn = Board(board.borders, terrain=board.terrain)
    return _tried(game, order | {"map": undrawn.dump()}).refusal


def _tried(game: Game, order: Json) -> MapTrial:
    seats = [seat["name"] for seat in order["seats"]]
    setup = setups.arrange(game.name, seats, order["rules"], order.get("map"))
    try:
        game.start(setup)
    except InvalidRecord as error:
        why = str(error)
        if setup.board and why.startswith("map.terrain."):
            why = lacking_terrains(setup.board, catalog.terrains(game, order["rules"])) or why
        return MapTrial(order, setup.board, refusal=why)
    return MapTrial(order, setup.board)
