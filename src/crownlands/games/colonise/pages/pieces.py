"""What stands on the map."""

from collections.abc import Callable
from math import atan2, degrees, dist
from typing import NamedTuple

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.prose import listed, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Army, Province, State
from crownlands.games.colonise.presentation import words

_CLEARING = 70, 50
"""About half the width and the height of a Province's pieces, with room for an arrow's tip."""


class ArmyCounter(NamedTuple):
    """An army as its counter on the map shows it."""

    owner: str
    troops: int
    attack: int
    others: list[tuple[str, int]]
    """Settlers and Heroes."""
    resting: bool


class Piece(NamedTuple):
    """All that is drawn on one Province, and its words for a screen reader."""

    province: Province
    at: tuple[int, int]
    counter: ArmyCounter | None
    siege_turns: int
    spoken: str


class Arrow(NamedTuple):
    """A march's arrow: the SVG path of its shaft, and where its head points."""

    shaft: str
    tip: tuple[float, float]
    angle: float


def piece(
    state: State, map_svg: MapSvg, province: Province, name: Callable[[str], str] = str
) -> Piece:
    needed = formulas.siege_turns(state, province)
    army = province.army
    facts = [f"held by {name(province.owner)}" if province.owner else "unclaimed"]
    if province.buildings:
        facts.append(listed(f"{title(kind)} {level}" for kind, level in province.buildings.items()))
    if province.construction:
        facts.append(f"building {title(province.construction.building)}")
    if army:
        facts.append(f"{name(army.owner)} has {words.party(army.units)}")
    if province.siege:
        facts.append(f"siege {province.siege.turns} of {needed}")
    return Piece(
        province,
        map_svg.centres[province.name],
        counter(state, army) if army else None,
        needed,
        f"{province.name}, {'; '.join(facts)}",
    )


def counter(state: State, army: Army) -> ArmyCounter:
    rules, every = state.rules, army.units
    others = [(kind, count) for kind, count in every.items() if kind not in rules.troop_kinds]
    return ArmyCounter(
        army.owner,
        formulas.troops(state, every),
        formulas.attack(state, every),
        others,
        not army.ready,
    )


def signpost(map_svg: MapSvg, origin: str, target: str) -> tuple[tuple[int, int], int]:
    """A marker's place, just over the border that it leads across, and its bearing in degrees."""
    (x, y), (u, v) = gate, centre = map_svg.border_middle(origin, target), map_svg.centres[target]
    share, (left, top) = min(0.3, 18 / (dist(gate, centre) or 1)), map_svg.centres[origin]
    place = round(x + (u - x) * share), round(y + (v - y) * share)
    return place, round(degrees(atan2(v - top, u - left)))


def arrow(map_svg: MapSvg, origin: str, target: str) -> Arrow:
    """From beside one Province's pieces to beside the other's, through their border."""
    gate = map_svg.border_middle(origin, target)
    start = _towards(map_svg.centres[origin], gate, 0.75)
    tip = _towards(map_svg.centres[target], gate, 1)
    (x, y), (u, v) = start, tip
    bend = (x + u) / 2 + (v - y) * 0.16, (y + v) / 2 - (u - x) * 0.16
    return Arrow(
        f"M{x:.0f} {y:.0f}Q{bend[0]:.0f} {bend[1]:.0f} {u:.0f} {v:.0f}",
        tip,
        degrees(atan2(v - bend[1], u - bend[0])),
    )


def _towards(centre: tuple[int, int], gate: tuple[int, int], reach: float) -> tuple[float, float]:
    across, down = gate[0] - centre[0], gate[1] - centre[1]
    share = reach * min(0.8, _CLEARING[0] / (abs(across) or 1), _CLEARING[1] / (abs(down) or 1))
    return centre[0] + across * share, centre[1] + down * share
