"""Changing a sketch by a troop or a turn, so that it favours a seat or is smaller to search."""

from copy import deepcopy
from dataclasses import replace
from math import comb, prod
from random import Random

from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import State, add
from crownlands.games.colonise.puzzles.cropping import Sketch, clock

_SPENDING = 6
"""About how many times a stock multiplies a seat's turns."""


def breadth(state: State, seat: str) -> int:
    """A guess at how many different turns the seat has, without listing them."""
    shares = [
        comb(count + len(state.board.neighbours[at.name]), count)
        for at, army in state.armies(seat)
        for count in army.units.values()
    ]
    return prod(shares) * (_SPENDING if any(state.stocks[seat].values()) else 1)


def with_troop(sketch: Sketch, seat: str, luck: Random) -> Sketch:
    """Give the seat one more troop near the focus, of a kind that is on the map."""
    position, kinds = deepcopy(sketch.position), sketch.source.troop_kinds
    held, distances = position["provinces"], sketch.board.distances(sketch.focus)
    sites = [
        name
        for name in sketch.board.provinces
        if distances[name] <= 2
        and name not in position.get("garrisons", ())
        and _occupier(held.get(name, {})) in (seat, None)
    ]
    fielded = [
        kind for army in _armies(position).values() for kind in army["units"] if kind in kinds
    ]
    if sites and fielded:
        place = held.setdefault(luck.choice(sites), {})
        units = place.setdefault("army", {"owner": seat, "units": {}})["units"]
        add(units, {luck.choice([kind for kind in units if kind in kinds] or fielded): 1})
    return replace(sketch, position=position)


def without_unit(sketch: Sketch, seat: str, luck: Random) -> Sketch:
    """Take one unit from the seat, if it has more than one."""
    position = deepcopy(sketch.position)
    armies = _armies(position)
    units = [
        (name, kind)
        for name, army in armies.items()
        if army["owner"] == seat
        for kind, count in army["units"].items()
        for _ in range(count)
    ]
    if len(units) > 1:
        name, kind = luck.choice(units)
        add(armies[name]["units"], {kind: -1})
        if not armies[name]["units"]:
            place = position["provinces"].pop(name)
            if "owner" in place:
                left = {key: place[key] for key in place if key not in ("army", "siege")}
                position["provinces"][name] = left
    return replace(sketch, position=position)


def with_turns(sketch: Sketch, turns: int) -> Sketch:
    victories = sketch.changes["victory"] | clock(turns)
    return replace(sketch, changes=sketch.changes | {"victory": victories})


def _armies(position: Json) -> dict[str, Json]:
    return {name: at["army"] for name, at in position["provinces"].items() if "army" in at}


def _occupier(place: Json) -> object:
    return place.get("army", place).get("owner")
