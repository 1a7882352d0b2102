"""The shape of a draft's position, and the part of it that a record gets.

It is a Colonise position in which a number may be whatever was typed. It keeps Provinces that the
map lacks, and things that the rules lack, so that choosing another map or ruleset loses nothing.
"""

from collections.abc import Iterator
from typing import Literal

import msgspec

from crownlands.core.maps.board import Board
from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.ruleset import Rules

_Counts = dict[str, int | str]
TABLES = ("realms", "provinces", "garrisons", "factions", "claims")
MID_TURN = ("roll", "upgrades")


class _Table(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Construction(_Table):
    building: str
    turns: int | str


class _Siege(_Table):
    turns: int
    origin: str = msgspec.field(name="from")


class _Army(_Table):
    owner: str
    units: _Counts
    spent: dict[str, int] = {}
    routed: dict[str, int] = {}


class _Province(_Table):
    owner: str | None = None
    buildings: _Counts = {}
    construction: _Construction | None = None
    army: _Army | None = None
    siege: _Siege | None = None


class FieldShape(_Table, kw_only=True):
    """All of a draft's position but its round. With `founding`, the rest is set aside."""

    founding: bool
    phase: Literal["declare", "roll", "act"]
    turn: str
    realms: dict[str, _Counts]
    provinces: dict[str, _Province]
    garrisons: dict[str, _Counts]
    factions: dict[str, str]
    claims: dict[str, dict[str, int]]
    roll: int = 0
    upgrades: int = 0


def seats_named(position: Json) -> set[str]:
    places = position["provinces"].values()
    holders = (each for at in places for each in (at, at.get("army", {})))
    named = {each["owner"] for each in holders if "owner" in each}
    return {*named, position["turn"], *position["realms"], *position["factions"]}


def owners(position: Json, board: Board) -> dict[str, str]:
    """The owner of each Province of this map that has one."""
    places = position["provinces"].items()
    return {name: at["owner"] for name, at in places if "owner" in at and name in board.neighbours}


def playable(position: Json, rules: Rules, board: Board, victories: Json) -> Json:
    """The position with only what this map and these rules have, and with nothing empty."""
    on_map = board.neighbours
    places = {n: at for n, at in position["provinces"].items() if n in on_map}
    guards = {n: units for n, units in position["garrisons"].items() if n in on_map}
    tables = {
        "realms": {seat: _known(stock, rules.start) for seat, stock in position["realms"].items()},
        "provinces": {name: _province(at, rules, on_map[name]) for name, at in places.items()},
        "garrisons": {name: _known(units, rules.units) for name, units in guards.items()},
        "factions": {seat: f for seat, f in position["factions"].items() if f in rules.factions},
        "claims": {seat: _known(held, victories) for seat, held in position["claims"].items()},
    }
    rest = {key: value for key, value in position.items() if key not in (*TABLES, "founding")}
    return rest | filled({key: filled(table) for key, table in tables.items()})


def lacked_by(rules: Rules, position: Json) -> Iterator[str]:
    """What the position has and the rules lack, by name."""
    places = position["provinces"].values()
    begun = [at["construction"]["building"] for at in places if "construction" in at]
    forces = [
        *(at["army"]["units"] for at in places if "army" in at),
        *position["garrisons"].values(),
    ]
    built = [kind for at in places for kind in at.get("buildings", ())]
    for known, names in (
        (rules.buildings, (*built, *begun)),
        (rules.units, [kind for units in forces for kind in units]),
        (rules.start, [kind for stock in position["realms"].values() for kind in stock]),
        (rules.factions, position["factions"].values()),
    ):
        yield from (title(name) for name in dict.fromkeys(names) if name not in known)


def filled(table: Json) -> Json:
    return {key: value for key, value in table.items() if value}


def _known(counts: Json, kinds: Json) -> Json:
    return {kind: count for kind, count in counts.items() if kind in kinds}


def _province(given: Json, rules: Rules, neighbours: tuple[str, ...]) -> Json:
    at = given | {"buildings": _known(given.get("buildings", {}), rules.buildings)}
    if at.get("construction", {}).get("building") not in rules.buildings:
        at["construction"] = None
    if army := at.get("army"):
        parts = {
            key: _known(army.get(key, {}), rules.units) for key in ("units", "spent", "routed")
        }
        at["army"] = filled(army | parts) if parts["units"] else None
    if not at.get("army") or at.get("siege", {}).get("from") not in neighbours:
        at["siege"] = None
    return filled(at)
