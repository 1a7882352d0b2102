"""What stands on the map."""

from collections.abc import Callable
from itertools import pairwise
from math import atan2, degrees, dist
from typing import NamedTuple

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.prose import listed, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.presentation import teams, words

_CLEARING = 70, 50
"""About half the width and the height of a Province's pieces, with room for an arrow's tip."""
_TAIL = 32
"""How far a way goes on beyond its last border, so that its tip is clear of the number there."""


class ArmyCounter(NamedTuple):
    """An army as its counter on the map shows it."""

    owner: str | None
    """None for a garrison."""
    troops: int
    attack: int | None
    """None where it counts for nothing."""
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
    deserting: int
    """The troops that will desert as their next turn begins."""
    team: int
    """The number of its owner's team, or else of its army's; 0 for none, or the reader's own."""
    allied: bool


class Marker(NamedTuple):
    """The gold marker of one Province that the chosen army can reach."""

    target: str
    at: tuple[int, int]
    bearing: int
    """In degrees."""
    leader: tuple[int, int]
    """Where its dotted line begins."""
    far: bool
    """Whether the way leads through another Province."""


class Arrow(NamedTuple):
    """A march's arrow: the SVG path of its shaft, and where its head points."""

    shaft: str
    tip: tuple[float, float]
    angle: float


class Way(NamedTuple):
    """The way of a party under orders, and where the move of each turn crosses its last border."""

    arrow: Arrow
    halts: list[tuple[float, float]]


def piece(
    state: State,
    map_svg: MapSvg,
    province: Province,
    name: Callable[[str], str] = str,
    *,
    reader: str = "",
    terrain: bool = False,
    deserters: Counts | None = None,
) -> Piece:
    """With `terrain`, the rules give it a meaning, so it is spoken."""
    needed = formulas.siege_turns(state, province)
    army = province.army
    facts = [f"held by {name(province.owner)}" if province.owner else "unclaimed"]
    if terrain:
        facts.append(title(province.terrain))
    if province.buildings:
        facts.append(listed(f"{title(kind)} {level}" for kind, level in province.buildings.items()))
    if province.construction:
        facts.append(f"building {title(province.construction.building)}")
    counter = None
    if army:
        facts.append(f"{name(army.owner)} has {words.party(army.units)}")
        counter = _counter(state, army.owner, army.units, resting=not army.ready)
    elif province.garrison:
        facts.append(f"guarded by {words.party(province.garrison)}")
        counter = _counter(state, None, province.garrison, resting=False)
    if deserters:
        facts.append(f"{words.party(deserters)} will desert")
    holder = province.owner or (army and army.owner)
    team = teams.number(state, holder) if holder and holder != reader else 0
    if team:
        facts.append(f"Team {team}")
    if province.siege:
        facts.append(f"siege {province.siege.turns} of {needed}")
    return Piece(
        province,
        map_svg.centres[province.name],
        counter,
        needed,
        f"{province.name}, {'; '.join(facts)}",
        sum(deserters.values()) if deserters else 0,
        team,
        bool(team) and reader in state.team(str(holder)),
    )


def _counter(state: State, owner: str | None, units: Counts, *, resting: bool) -> ArmyCounter:
    others = [(kind, count) for kind, count in units.items() if kind not in state.rules.troop_kinds]
    troops, attack = formulas.troops(state, units), formulas.attack(state, units)
    # A garrison lays no siege, so its attack matters only where battles compare attack.
    counts = owner is not None or state.rules.battle.compare == "attack"
    return ArmyCounter(owner, troops, attack if counts else None, others, resting)


def marker(map_svg: MapSvg, route: list[str]) -> Marker:
    """Just over the last border of a route through these Provinces."""
    origin, target = route[-2:]
    (x, y), (u, v) = gate, centre = map_svg.border_middle(origin, target), map_svg.centres[target]
    share, (left, top) = min(0.3, 18 / (dist(gate, centre) or 1)), map_svg.centres[origin]
    place = round(x + (u - x) * share), round(y + (v - y) * share)
    bearing = round(degrees(atan2(v - top, u - left)))
    leader = (left + place[0]) // 2, (top + place[1]) // 2
    return Marker(target, place, bearing, leader, far=len(route) > 2)


def arrow(map_svg: MapSvg, route: list[str]) -> Arrow:
    """From beside the first Province's pieces to beside the last's, bending through the others."""
    gates = [map_svg.border_middle(*border) for border in pairwise(route)]
    start = _towards(map_svg.centres[route[0]], gates[0], 0.75)
    tip = _towards(map_svg.centres[route[-1]], gates[-1], 1)
    (x, y), (u, v) = start, tip
    bends: list[tuple[float, float]] = [map_svg.centres[name] for name in route[1:-1]]
    bends = bends or [((x + u) / 2 + (v - y) * 0.16, (y + v) / 2 - (u - x) * 0.16)]
    legs = zip(bends, [*gates[1:-1], tip], strict=True)
    bend = bends[-1]
    return Arrow(
        f"M{x:.0f} {y:.0f}"
        + "".join(f"Q{a:.0f} {b:.0f} {c:.0f} {d:.0f}" for (a, b), (c, d) in legs),
        tip,
        degrees(atan2(v - bend[1], u - bend[0])),
    )


def way(map_svg: MapSvg, origin: str, legs: list[list[str]]) -> Way:
    """`legs` are the Provinces that are entered in each turn."""
    route = [origin]
    halts: list[tuple[float, float]] = []
    for leg in legs:
        route += leg
        halts.append(map_svg.border_middle(*route[-2:]))
    gates = [map_svg.border_middle(*border) for border in pairwise(route)]
    start = _towards(map_svg.centres[origin], gates[0], 0.75)
    shaft = "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*start, *gates[0])
    for name, gate in zip(route[1:], gates[1:], strict=False):
        shaft += "Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*map_svg.centres[name], *gate)
    (x, y), (u, v) = gates[-1], map_svg.centres[route[-1]]
    share = min(0.6, _TAIL / (dist((x, y), (u, v)) or 1))
    tip = x + (u - x) * share, y + (v - y) * share
    shaft += "L{:.0f} {:.0f}".format(*tip)
    return Way(Arrow(shaft, tip, degrees(atan2(v - y, u - x))), halts)


def _towards(centre: tuple[int, int], gate: tuple[int, int], reach: float) -> tuple[float, float]:
    across, down = gate[0] - centre[0], gate[1] - centre[1]
    share = reach * min(0.8, _CLEARING[0] / (abs(across) or 1), _CLEARING[1] / (abs(down) or 1))
    return centre[0] + across * share, centre[1] + down * share
