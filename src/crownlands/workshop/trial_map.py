"""The map against which the rule editor checks its rules, and on which it plays them."""

from typing import NamedTuple

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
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


def provinces_of(game: Game, drawn: Json | None) -> tuple[str, ...]:
    """Those that a rule may name, given the map editor's draft."""
    if not game.has_map:
        return ()
    return (Board.read(drawn) if drawn else catalog.board()).provinces


def try_on_map(game: Game, order: Json, drawn: Json | None) -> MapTrial:
    """Set out the table of `order`, whose rules are valid, given the map editor's draft."""
    if not game.has_map:
        return MapTrial(order)
    rules, seats = order["rules"], [seat["name"] for seat in order["seats"]]
    matters = bool(catalog.terrains(game, rules) or named_provinces(game, rules))
    order = order | {"map": drawn} if matters and drawn else order
    setup = setups.arrange(game.name, seats, rules, order.get("map"))
    try:
        game.start(setup)
    except InvalidRecord as refusal:
        return MapTrial(order, setup.board, matters, str(refusal))
    return MapTrial(order, setup.board, matters)
