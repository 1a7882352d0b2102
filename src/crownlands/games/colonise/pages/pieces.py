"""What stands on the map."""

from math import atan2, degrees, dist
from typing import NamedTuple

from crownlands.atlas.plate import Plate
from crownlands.core.prose import listed, title
from crownlands.games.colonise import words
from crownlands.games.colonise.engine import sieges, units
from crownlands.games.colonise.engine.state import Army, Province, State

_MARKER = 42, 15


class Counter(NamedTuple):
    owner: str
    troops: int
    attack: int
    others: list[tuple[str, int]]
    """Settlers and Heroes."""
    resting: bool


class Piece(NamedTuple):
    province: Province
    at: tuple[int, int]
    counter: Counter | None
    siege_turns: int
    spoken: str


class Arrow(NamedTuple):
    shaft: str
    tip: tuple[float, float]
    angle: float


def piece(state: State, plate: Plate, province: Province) -> Piece:
    needed = sieges.turns_needed(state.rules, province)
    army = province.army
    facts = [f"held by {province.owner}" if province.owner else "unclaimed"]
    if province.buildings:
        facts.append(listed(f"{title(kind)} {level}" for kind, level in province.buildings.items()))
    if province.construction:
        facts.append(f"building {title(province.construction.building)}")
    if army:
        facts.append(f"{army.owner} has {words.party(army.units)}")
    if province.siege:
        facts.append(f"siege {province.siege.turns} of {needed}")
    return Piece(
        province,
        plate.centres[province.name],
        counter(state, army) if army else None,
        needed,
        f"{province.name}, {'; '.join(facts)}",
    )


def counter(state: State, army: Army) -> Counter:
    rules, every = state.rules, army.units
    others = [(kind, count) for kind, count in every.items() if kind not in rules.troop_kinds]
    return Counter(
        army.owner, units.troops(rules, every), units.attack(rules, every), others, not army.ready
    )


def clear_spots(gates: list[tuple[int, int]], standing: list[Piece]) -> list[tuple[int, int]]:
    """For each border, a spot close by where a marker covers as little as it can."""
    boxes = [(*each.at, *_reach(each)) for each in standing]
    spots = []
    for x, y in gates:
        near = [box for box in boxes if abs(box[0] - x) < 200 and abs(box[1] - y) < 160]
        tried = [(x + dx, y + dy) for dx in range(-36, 37, 12) for dy in range(-36, 37, 12)]
        _, spot = min((_covered(at, near) + dist(at, (x, y)) ** 2 / 6, at) for at in tried)
        spots.append(spot)
        boxes.append((*spot, *_MARKER))
    return spots


def _reach(each: Piece) -> tuple[int, int]:
    """About half the width and the height of a Province's pieces."""
    rows = bool(each.counter) + bool(each.province.owner) + bool(each.province.siege)
    return 66 if each.counter else 54, 12 + 16 * rows


def _covered(spot: tuple[int, int], boxes: list[tuple[int, int, int, int]]) -> int:
    return sum(
        max(0, _MARKER[0] + wide - abs(spot[0] - x)) * max(0, _MARKER[1] + tall - abs(spot[1] - y))
        for x, y, wide, tall in boxes
    )


def bearing(plate: Plate, origin: str, target: str) -> int:
    (x, y), (u, v) = plate.centres[origin], plate.centres[target]
    return round(degrees(atan2(v - y, u - x)))


def arrow(plate: Plate, origin: str, target: str) -> Arrow:
    """From beside one Province's pieces to beside the other's, through their border."""
    gate = plate.gate(origin, target)
    start, tip = (_towards(plate.centres[name], gate) for name in (origin, target))
    (x, y), (u, v) = start, tip
    bend = (x + u) / 2 + (v - y) * 0.16, (y + v) / 2 - (u - x) * 0.16
    return Arrow(
        f"M{x:.0f} {y:.0f}Q{bend[0]:.0f} {bend[1]:.0f} {u:.0f} {v:.0f}",
        tip,
        degrees(atan2(v - bend[1], u - bend[0])),
    )


def _towards(centre: tuple[int, int], gate: tuple[int, int]) -> tuple[float, float]:
    share = min(0.62, 62 / (dist(centre, gate) or 1))
    return centre[0] + (gate[0] - centre[0]) * share, centre[1] + (gate[1] - centre[1]) * share
