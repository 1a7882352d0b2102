"""Making a game's `Setup` from names and dicts, and starting a match from it."""

from functools import cache

from crownlands import catalog
from crownlands.atlas.importing import reading
from crownlands.atlas.terrain.fitting import with_room_to_found
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game, Setup
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource
from crownlands.core.records.record import Record
from crownlands.core.records.scenario import Scenario, check_scenario
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json, check_depth, check_format, fit, plain_copy
from crownlands.core.support.slow import slow


def arrange(
    name: str,
    seats: object,
    rules: object = None,
    board: object = None,
    position: object = None,
    scenario: Scenario | None = None,
) -> Setup:
    """A checked Setup. `rules` and `board` are dicts, names or None for the default; not paths."""
    game = catalog.game(name)
    check_depth(position, "The position")
    names, complete = tuple(fit(seats, list[str], "seats")), ruleset(game, rules)
    if scenario is not None:
        check_scenario(scenario, names)
    return Setup(
        game,
        names,
        complete,
        _board(game, board, None if rules is None else complete, len(names)),
        None if position is None else plain_copy(fit(position, Json, "position"), "position"),
        scenario,
    )


def ruleset(game: Game, rules: object) -> Json:
    """The complete ruleset, from a dict of changes, a preset's name or None."""
    if isinstance(rules, str):
        return dict(_preset_ruleset(game, rules))
    changes = {} if rules is None else check_format(rules, "ruleset")
    return merge(catalog.default_rules(game), changes)


@cache
def _preset_ruleset(game: Game, name: str) -> Json:
    """Parsing a preset would take ten times as long as starting a match."""
    return ruleset(game, catalog.preset(game, name))


def recorded(record: Record) -> Setup:
    """The Setup that a record describes."""
    board: object = record.map
    if catalog.game(record.game).has_map:
        if board is None:
            raise InvalidRecord("The record has no map.")
        # A record holds only our own kind, so that its game never depends on an importer.
        board = Board.read(board)
    return arrange(record.game, record.seats, record.rules, board, record.position, record.scenario)


def begin(setup: Setup, dice_source: DiceSource) -> Match:
    """A new match. Raises InvalidRecord if the engine refuses the setup."""
    return Match(setup, setup.game.start(setup), dice_source)


def reopen(record: Record) -> Match:
    """The record's match before its first move."""
    return begin(recorded(record), DiceSource.of(record.dice))


def _board(game: Game, board: object, rules: Json | None, seats: int) -> Board | None:
    """An island that is chosen by name is fitted to the rules. Any other map is taken as it is."""
    if not game.has_map:
        if board is not None:
            raise InvalidRecord(f"{game.title} is played without a map.")
        return None
    if isinstance(board, Board):
        return board
    if reading.is_foreign(board):
        return slow(reading.from_json, board).board
    if board is not None and not isinstance(board, str):
        return Board.read(board)
    terrains = _default_terrains(game) if rules is None else catalog.terrains(game, rules)
    island = catalog.board(board, terrains)
    return with_room_to_found(island, terrains, seats) if terrains else island


@cache
def _default_terrains(game: Game) -> Terrains:
    """Looking through a ruleset would add a third to the time that a match takes to start."""
    return catalog.terrains(game, catalog.default_rules(game))
