"""The map against which the rule editor checks its rules, and on which it plays them."""

from typing import NamedTuple

from crownlands import catalog, setups
from crownlands.atlas import islands
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import lacking_terrains
from crownlands.core.prose import listed
from crownlands.core.shapes import Json, quote
from crownlands.lab.rules.validation import named_provinces
from crownlands.workshop.rule_library import WORKING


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
    key: str = ""
    """The map on which other forms should begin, if not just any will do."""


def provinces_of(game: Game, drawn: Json | None) -> tuple[str, ...]:
    """Those that a rule may name, given the map editor's draft."""
    if not game.has_map:
        return ()
    return (Board.read(drawn) if drawn else catalog.board()).provinces


def try_on_map(game: Game, order: Json, drawn: Json | None) -> MapTrial:
    """Set out the table of `order`, whose rules are valid, given the map editor's draft."""
    if not game.has_map:
        return MapTrial(order)
    named, usual_key = named_provinces(game, order["rules"]), islands.NAMES[0]
    matters = bool(named or catalog.terrains(game, order["rules"]))
    if not (matters and drawn):
        return _tried(game, order)._replace(matters=matters, key=usual_key if named else "")
    own = _tried(game, order | {"map": drawn})
    if own.refusal and not (usual := _tried(game, order)).refusal:
        return usual._replace(matters=True, set_aside=own.refusal, key=usual_key)
    return own._replace(matters=True, key=WORKING)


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
        plainly = setup.board and _mismatch(game, order["rules"], setup.board)
        return MapTrial(order, setup.board, refusal=plainly or str(error))
    return MapTrial(order, setup.board)


def _mismatch(game: Game, rules: Json, board: Board) -> str:
    """The names that the rules and the map do not share, without an engine's paths."""
    if missing := [name for name in named_provinces(game, rules) if name not in board.neighbours]:
        return f"The rules name {listed(map(quote, missing))}, and the map has no such Province."
    terrains = catalog.terrains(game, rules)
    return lacking_terrains(board, terrains) if terrains else ""
