"""The cells of an observation for chapters 15 to 21, each kind only if the ruleset uses it."""

from collections.abc import Iterator

from crownlands.envs.encoding import Cells, relative
from crownlands.games.colonise.engine import formulas, victories
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.terrains import terrains_of

Path = tuple[str, ...]
"""A cell's name, in its parts."""


class OptionalCells:
    """Names and writes terrain, garrisons, factions, allies, upkeep and victories."""

    def __init__(self, state: State) -> None:
        self._seats = relative(state.seats)
        paths = [*_map_paths(state)]
        paths += [("realm", seat, *path) for seat in self._seats for path in _realm_paths(state)]
        paths += [("field", "victory", name) for name in state.rules.victory]
        self.features = [".".join(path) for path in paths]
        self._cells = {path: cell for cell, path in enumerate(paths)}
        terrain = [("province", at.name, "terrain", at.terrain) for at in state.places]
        self._terrain = [self._cells[path] for path in terrain if path in self._cells]

    def write(self, state: State, observer: str, cells: Cells, start: int) -> None:
        """Put what the observer sees into cells that hold zeros, from `start` on."""
        for cell in self._terrain:
            cells[start + cell] = 1
        for path, amount in self._amounts(state, observer):
            # A position may have a garrison although the rules, and so the cells, have none.
            if amount and path in self._cells:
                cells[start + self._cells[path]] = amount

    def _amounts(self, state: State, observer: str) -> Iterator[tuple[Path, int]]:
        for place in state.places:
            if place.garrison:
                for kind, count in place.garrison.items():
                    yield ("province", place.name, "garrison", kind), count
        here = state.seats.index(observer)
        for name, seat in zip(self._seats, state.seats[here:] + state.seats[:here], strict=True):
            for path, amount in _realm_amounts(state, observer, seat):
                yield ("realm", name, *path), amount
        if state.victory:
            yield ("field", "victory", state.victory), 1


def _map_paths(state: State) -> Iterator[Path]:
    terrains = terrains_of(state.rules)
    for place in state.places:
        yield from (("province", place.name, "terrain", each.name) for each in terrains)
        if any(each.guarded for each in terrains):
            yield from (("province", place.name, "garrison", kind) for kind in state.rules.units)


def _realm_paths(state: State) -> Iterator[Path]:
    rules, upkeeps = state.rules, state.tables.upkeeps.values()
    yield from (("faction", name) for name in rules.factions)
    if rules.game.teams:
        yield ("ally",)
    yield from (("upkeep", good) for good in rules.start if any(good in each for each in upkeeps))
    yield from (path for path, _ in _victory_amounts(state, state.turn))


def _realm_amounts(state: State, observer: str, seat: str) -> Iterator[tuple[Path, int]]:
    if seat in state.factions:
        yield ("faction", state.factions[seat]), 1
    yield ("ally",), state.allied(observer, seat)
    yield from ((("upkeep", good), due) for good, due in formulas.upkeep(state, seat).items())
    yield from _victory_amounts(state, seat)


def _victory_amounts(state: State, seat: str) -> Iterator[tuple[Path, int]]:
    """The same paths for any seat at any time, so a new game's give the cells their names."""
    land = victories.held(state, seat)
    for name in state.rules.victory:
        goals = victories.progress(state, seat, name, land)
        yield ("victory", name, "claim"), victories.claim(state, seat, name)
        yield ("victory", name, "met"), all(goal.met for goal in goals)
        for goal in goals:
            yield ("victory", name, *filter(None, (goal.key, goal.subject))), goal.have
